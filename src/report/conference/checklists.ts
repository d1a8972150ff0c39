import type { Checklist } from "./checks/check.js";
import { completeness } from "./checks/completeness.js";
import { convergence } from "./checks/convergence.js";
import { type Differentiation, differentiation } from "./checks/differentiation.js";
import { fidelity } from "./checks/fidelity.js";
import type { ConferenceLog } from "./log.js";
import { type Proceedings, proceedingsOf } from "./proceedings.js";

export interface Checklists {
  readonly differentiation: Differentiation;
  readonly fidelity: Checklist;
  readonly completeness: Checklist;
  readonly convergence: Checklist;
}

/** The summary and the deliverables both need them, and the shuffles of a long log take seconds. */
const CHECKED = new WeakMap<ConferenceLog, Checklists>();

/** The four checklists as plain data, from a log that may end anywhere. */
export function checklistsOf(log: ConferenceLog): Checklists {
  const checklists = CHECKED.get(log) ?? checkProceedings(proceedingsOf(log));
  CHECKED.set(log, checklists);
  return checklists;
}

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
