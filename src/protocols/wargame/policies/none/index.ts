import { guidedPolicy } from "../guided/index.js";
import type { WargamePolicy } from "../policy.js";

/** The baseline: the guided rules on the author's numbers. With no model to speak, every speech is its template. */
export const nonePolicy: WargamePolicy = { ...guidedPolicy, asksLeans: false };
