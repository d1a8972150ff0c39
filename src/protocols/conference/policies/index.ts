import type { PolicyName } from "../../../core/policy.js";
import { free } from "./free/index.js";
import { guided } from "./guided/index.js";
import { person } from "./person/index.js";
import type { ConferencePolicy } from "./policy.js";

/** `none` is the baseline: with no model to call, the guided acts use the authored numbers and speak their templates. */
export const POLICIES: Readonly<Record<PolicyName, ConferencePolicy>> = { free, guided, none: guided, person };
