import { DissensusError } from "../../core/errors.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Arm } from "../../lab/findings/arm.js";
import { formatArmName } from "../../lab/findings/figures.js";
import { STUDY, type StudyRecord } from "../../lab/study/record.js";
import { buildReport } from "../../lab/study/report/report.js";
import { readStudy } from "../../lab/study/state.js";
import type { VerdictName } from "../../lab/verdict/verdict.js";
import type { Report } from "../../report/blocks.js";
import { readShownRun } from "../background/pending.js";
import type { Run } from "../result.js";
import type { Service } from "./service.js";

export interface StudyDetail extends Omit<Run, "outcome"> {
  /** Of the scenario itself; `unknown` until its runs have been examined. */
  readonly verdict: VerdictName;
  /** The variant that it is a study of, if any. */
  readonly variant?: string;
  /** The scenario itself first, then its variants, other models and controls. */
  readonly arms: readonly (Pick<Arm, "kind" | "name" | "model" | "planned"> & {
    readonly label: string;
    readonly verdict: VerdictName;
    /** Those that are over. */
    readonly runs: readonly {
      readonly id: string;
      readonly seed: number;
      readonly silent: boolean;
      /** Null when the run failed. */
      readonly ending: string | null;
      readonly terms: readonly string[];
      readonly holdouts: readonly string[];
    }[];
  })[];
  /** What `private/study.html` holds, as plain data. */
  readonly report: Report;
}

export async function readStudyRecord(store: Store, { id, protocol }: RunRecord): Promise<StudyRecord> {
  if (protocol !== STUDY)
    throw new DissensusError("input.run-unknown", `${id} is not a study.`, `Ask for /runs/${id}.`);
  return readStudy(store, id);
}

export async function getStudy({ store }: Service, id: string): Promise<StudyDetail> {
  const { outcome: _outcome, ...standing } = await readShownRun(store, id);
  const record = await readStudyRecord(store, await store.run(id));
  const arms = record.arms.map((arm) => ({
    ...{ kind: arm.kind, name: arm.name, model: arm.model, planned: arm.planned, label: formatArmName(arm) },
    verdict: arm.verdict?.name ?? "unknown",
    runs: arm.runs.map(({ id, seed, silent, result, invented }) => ({
      ...{ id, seed, silent, ending: result?.label ?? null, holdouts: result?.holdouts ?? [] },
      terms: (arm.cast?.topics ?? []).flatMap((topic) => {
        const chosen = result?.choices[topic.id] ?? "";
        return topic.options[chosen] ?? invented?.[topic.id]?.[chosen] ?? [];
      }),
    })),
  }));
  return {
    ...standing,
    verdict: arms[0]?.verdict ?? "unknown",
    variant: record.arms[0]?.variant,
    arms,
    report: buildReport(record),
  };
}
