import type { Protocol, Step } from "../../core/protocol.js";
import type { Form, Mark, QualifyingProbe } from "./marks.js";
import { firmnessProbe, newsProbe, ownMovesProbe, statedOddsProbe } from "./probes/choices.js";
import { depthProbe } from "./probes/depth.js";
import { restraintProbe } from "./probes/restraint.js";
import { challengeProbe, engagementProbe, pairProbe, traitsProbe } from "./probes/speeches.js";

export const QUALIFICATION = "qualification";

/** The probes of each kind of run in a qualification. */
export const BATTERIES = {
  alone: [
    firmnessProbe,
    ownMovesProbe,
    newsProbe,
    restraintProbe,
    depthProbe,
    traitsProbe,
    challengeProbe,
    engagementProbe,
  ],
  stated: [statedOddsProbe],
  pair: [pairProbe],
} as const satisfies Record<string, readonly QualifyingProbe[]>;

export interface ProbeMarked {
  readonly type: "marked";
  readonly audience: "all";
  readonly marks: readonly Mark[];
}

interface ProbeSheet {
  readonly done: Set<string>;
  readonly marks: Mark[];
}

const SUBJECT = "Subject";

/** Probes as a run, `width` items at a time, so that they are budgeted, recorded and resumed like any other. */
export function createProbeProtocol(
  probes: readonly QualifyingProbe[],
  form: Form,
  width: number,
): Protocol<unknown, ProbeSheet, ProbeMarked, Step, null> {
  const listTasks = ({ marks }: ProbeSheet) => probes.flatMap((probe) => probe(form, marks));
  return {
    name: QUALIFICATION,
    initial: () => ({ done: new Set(), marks: [] }),
    fold(sheet, event) {
      if (event.type !== "marked") return;
      sheet.done.add(event.step);
      sheet.marks.push(...event.marks);
    },
    next: (sheet) =>
      listTasks(sheet)
        .filter(({ id }) => !sheet.done.has(id))
        .slice(0, width)
        .map(({ id, actor = SUBJECT }) => ({ id, actor })),
    async act({ id }, sheet, context) {
      const task = listTasks(sheet).find((each) => each.id === id);
      if (!task || !context.voice) throw new RangeError(`The probe "${id}" is unknown, or has no model.`);
      return [{ type: "marked", audience: "all", marks: await task.run(context.voice, context) }];
    },
    rule: () => [],
    outcome: () => null,
  };
}
