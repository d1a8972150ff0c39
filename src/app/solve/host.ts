import type { Host } from "../../core/descriptor.js";
import { parseName } from "../../models/name.js";
import { checkNoKeys } from "./options.js";
import { getWorkshop } from "./workshop.js";

/** What a protocol that runs commands is given of this machine. */
export const host: Host = { openSandbox: getWorkshop, checkNoKeys, getProvider: (model) => parseName(model).kind };
