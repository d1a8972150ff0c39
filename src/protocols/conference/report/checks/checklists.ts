import { type ConferenceLog, cachePerLog } from "../record/log.js";
import { readProceedings } from "../record/proceedings.js";
import type { Checklist } from "./check.js";
import { checkCompleteness } from "./completeness.js";
import { checkConvergence } from "./convergence.js";
import { checkDifferentiation } from "./differentiation.js";
import { checkFidelity } from "./fidelity.js";

/** The four checklists as plain data, from a log that may end anywhere. */
export const computeChecklists: (log: ConferenceLog) => readonly Checklist[] = cachePerLog((log) =>
  [checkDifferentiation, checkFidelity, checkCompleteness, checkConvergence].map((check) =>
    check(readProceedings(log)),
  ),
);

/** The checks whose evidence comes from public events alone. A new check is private until it is listed here. */
const PUBLIC_CHECKS = new Set([
  ...["voices", "terms", "ways", "tics", "repeats", "drift"],
  ...["topics", "actors", "labels", "resolution", "seating", "conflict", "compromise", "capitulation"],
]);

/** For a file that may be shared: every result, and only the evidence that the room had. */
export function hidePrivateEvidence(checklists: readonly Checklist[]): Checklist[] {
  const evidence = [{ text: "The evidence is private." }];
  return checklists.map((list) => ({
    ...list,
    checks: list.checks.map((check) => (PUBLIC_CHECKS.has(check.id) ? check : { ...check, evidence })),
  }));
}
