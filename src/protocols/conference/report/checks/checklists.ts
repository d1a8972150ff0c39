import { type ConferenceLog, oncePerLog } from "../record/log.js";
import { type Proceedings, readProceedings } from "../record/proceedings.js";
import type { Checklist } from "./check.js";
import { completeness } from "./completeness.js";
import { convergence } from "./convergence.js";
import { type Differentiation, differentiation } from "./differentiation.js";
import { fidelity } from "./fidelity.js";

export interface Checklists {
  readonly differentiation: Differentiation;
  readonly fidelity: Checklist;
  readonly completeness: Checklist;
  readonly convergence: Checklist;
}

/** The four checklists as plain data, from a log that may end anywhere. */
export const computeChecklists: (log: ConferenceLog) => Checklists = oncePerLog((log) =>
  checkProceedings(readProceedings(log)),
);

function checkProceedings(proceedings: Proceedings): Checklists {
  return {
    differentiation: differentiation(proceedings),
    fidelity: fidelity(proceedings),
    completeness: completeness(proceedings),
    convergence: convergence(proceedings),
  };
}

/** The checks whose evidence comes from public events alone. A new check is private until it is listed here. */
const PUBLIC_CHECKS = new Set([
  ...["voices", "terms", "ways", "tics", "repeats", "drift"],
  ...["topics", "actors", "labels", "resolution", "seating", "conflict", "compromise", "capitulation"],
]);

/** For a file that may be shared: every result, and only the evidence that the room had. */
export function withPublicEvidence({ differentiation, fidelity, completeness, convergence }: Checklists): Checklists {
  const shown = <List extends Checklist>(list: List): List => ({
    ...list,
    checks: list.checks.map((check) =>
      PUBLIC_CHECKS.has(check.id) ? check : { ...check, evidence: [{ text: "The evidence is private." }] },
    ),
  });
  return {
    differentiation: shown(differentiation),
    fidelity: shown(fidelity),
    completeness: shown(completeness),
    convergence: shown(convergence),
  };
}

export function inOrder(checklists: Checklists): Checklist[] {
  return [checklists.differentiation, checklists.fidelity, checklists.completeness, checklists.convergence];
}
