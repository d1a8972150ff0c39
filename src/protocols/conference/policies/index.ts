import type { PolicyName } from "../../../core/policy.js";
import { free } from "./free/index.js";
import { guided } from "./guided/index.js";
import { none } from "./none/index.js";
import { person } from "./person/index.js";
import type { ConferencePolicy } from "./policy.js";

export const POLICIES: Readonly<Record<PolicyName, ConferencePolicy>> = { free, guided, none, person };
