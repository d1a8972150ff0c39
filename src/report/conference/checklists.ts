import type { Checklist } from "./checks/check.js";
import { completeness } from "./checks/completeness.js";
import { convergence } from "./checks/convergence.js";
import { type Differentiation, differentiation } from "./checks/differentiation.js";
import { fidelity } from "./checks/fidelity.js";
import { type ConferenceLog, oncePerLog } from "./log.js";
import { type Proceedings, proceedingsOf } from "./proceedings.js";

export interface Checklists {
  readonly differentiation: Differentiation;
  readonly fidelity: Checklist;
  readonly completeness: Checklist;
  readonly convergence: Checklist;
}

/** The four checklists as plain data, from a log that may end anywhere. */
export const checklistsOf: (log: ConferenceLog) => Checklists = oncePerLog((log) =>
  checkProceedings(proceedingsOf(log)),
);

function checkProceedings(proceedings: Proceedings): Checklists {
  return {
    differentiation: differentiation(proceedings),
    fidelity: fidelity(proceedings),
    completeness: completeness(proceedings),
    convergence: convergence(proceedings),
  };
}

export function inOrder(checklists: Checklists): Checklist[] {
  return [checklists.differentiation, checklists.fidelity, checklists.completeness, checklists.convergence];
}
