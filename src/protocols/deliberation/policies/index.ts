import { freePolicy } from "./free/index.js";
import { guidedPolicy } from "./guided/index.js";

export const POLICIES = { free: freePolicy, guided: guidedPolicy, none: null, person: null };
