import type { Host } from "../../core/descriptor.js";
import { parseName } from "../../models/name.js";
import { checkNoKeys } from "./options.js";
import { workshop } from "./workshop.js";

/** What this machine lends to a protocol that runs commands. */
export const host: Host = { openSandbox: workshop, checkNoKeys, getProvider: (model) => parseName(model).kind };
