import type { Deliverable } from "../../core/descriptor.js";
import type { Lens } from "../../core/lens.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Arm, ArmRecord } from "../../lab/findings/arm.js";
import { countDistinctPositions } from "../../lab/findings/positions.js";
import { computeVitals, type Vitals } from "../../lab/findings/vitals.js";
import type { Sensitivity, StudyRecord } from "../../lab/study/record.js";
import { buildStudyFiles, summariseStudy } from "../../lab/study/report/report.js";
import { getPartName, getPlan, loadStudy, readStudy, type Study, type StudyPlan } from "../../lab/study/state.js";
import type { VerdictName } from "../../lab/verdict/verdict.js";
import { getDescriptor, getSubject } from "../descriptors.js";
import { writeSoFar } from "../group.js";
import { writeDeliverables } from "../out-folder.js";
import { type Run, type RunResult, toRun } from "../result.js";

export interface StudyResult extends Omit<RunResult, "outcome"> {
  /** Of the scenario itself; `unknown` until its runs have been examined. */
  readonly verdict: VerdictName;
  /** Those runs of the scenario itself that have begun, in the order of their seeds. */
  readonly runs: readonly Run[];
  /** What the report sets side by side: positions left, speeches on their own side, near-repeats, tokens and time. */
  readonly figures: Vitals & { readonly distinctHeld: Vitals["distinct"] };
  /** The variants, models and controls beside it. */
  readonly beside: readonly (Pick<Arm, "kind" | "name"> & Pick<StudyResult, "verdict" | "runs" | "figures">)[];
  readonly sensitivity: Sensitivity | null;
  /** Multiple-choice questions in those runs: the distinct ones put to a model, and those answered from the cache. */
  readonly questions: StudyRecord["questions"];
  /** Time spent on the whole study, over every sitting. */
  readonly milliseconds: number;
}

function describeQuestions({ questions }: StudyRecord): string[] {
  const [asked, cached] = [questions.asked, questions.cached].map((count) => count.toLocaleString("en-US"));
  const line = `Questions in the runs: ${asked} distinct ones put to a model, and ${cached} answered from the cache.`;
  return questions.asked + questions.cached > 0 ? ["", line] : [];
}

/** What a model derived, as a file to correct and study again. */
function buildSavedScenario(study: Study, { premises }: Lens): Deliverable[] {
  const { arms } = getPlan(study);
  const prepared = study.prepared.get(arms[0].id);
  return prepared?.derived ? (premises?.saved(prepared.scenario) ?? []) : [];
}

/** A variant may have documents of its own. */
async function listUnread({ protocol, scenario, arms }: StudyPlan): Promise<string[]> {
  const entry = await getDescriptor(protocol);
  const scenarios = [scenario, ...arms.flatMap((arm) => arm.scenario ?? [])];
  return [...new Set(scenarios.flatMap((each) => entry.unread?.(each, "private") ?? []))];
}

/** Writes the study's deliverables. With `onlyIfPlayed` an empty report is not written, as it could replace other files. */
export async function buildStudyResult(
  store: Store,
  run: RunRecord,
  folder: string,
  onlyIfPlayed = false,
): Promise<StudyResult> {
  const study = await loadStudy(store, run.id);
  const all = await store.parts(run.id);
  const unread = await listUnread(getPlan(study));
  const { lens } = await getSubject(getPlan(study).protocol);
  const record = { ...(await readStudy(store, run.id)), unread };
  const parts = new Map(all.map((part) => [part.part?.name, toRun(part)]));
  const [first, ...others] = record.arms;
  if (!first) throw new RangeError("The study has no arm.");
  const shown = (arm: ArmRecord): Pick<StudyResult, "verdict" | "runs" | "figures"> => ({
    verdict: arm.verdict?.name ?? "unknown",
    runs: Array.from(
      { length: arm.planned },
      (_, index) => parts.get(getPartName(arm, record.plan.seed + index)) ?? [],
    ).flat(),
    figures: { ...computeVitals(arm), distinctHeld: countDistinctPositions(arm, "held") },
  });

  const empty = onlyIfPlayed && !record.arms.some(({ runs }) => runs.some(({ result }) => result));
  const build = (): Deliverable[] => [...buildStudyFiles(record, lens), ...buildSavedScenario(study, lens)];
  const write = () => (onlyIfPlayed ? writeSoFar(run, folder, build()) : writeDeliverables(run.id, folder, build()));
  const files = empty ? [] : await write();
  const { outcome: _outcome, ...standing } = toRun(run);
  return {
    ...standing,
    ...(unread.length > 0 && { warnings: unread }),
    ...shown(first),
    beside: others.map((arm) => ({ kind: arm.kind, name: arm.name, ...shown(arm) })),
    sensitivity: record.sensitivity,
    questions: record.questions,
    milliseconds: record.milliseconds,
    baseline: record.arms.every(({ latitude }) => latitude === null),
    summary: empty ? [] : [...summariseStudy(record), ...describeQuestions(record)],
    files,
  };
}
