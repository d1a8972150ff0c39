import type { Findings } from "../verdict/evidence.js";
import { EXAMINATION, EXAMINED_RUNS, examinationOf, planExamination } from "../verdict/examination.js";
import { type Verdict, verdictOf } from "../verdict/verdict.js";
import { errorOf, playPart } from "./parts.js";
import type { PlannedArm } from "./plan.js";
import { prepare } from "./prepare.js";
import type { RunDigest } from "./record.js";
import type { Sitting } from "./sitting.js";
import { digestsOf } from "./state.js";

/** Probes the actors and reads their speeches blind. Its failure is the study's, so that resuming tries it again. */
async function examine(sitting: Sitting, arm: PlannedArm, runs: readonly RunDigest[]): Promise<Findings | null> {
  // The spoken runs have the first seeds.
  const chosen = runs.filter(({ result }) => result).slice(0, EXAMINED_RUNS);
  if (arm.latitude === null || chosen.length === 0) return null;
  const { protocol, lens } = await sitting.subject(arm.protocol);
  sitting.report({ task: `Examining the ${arm.kind === "scenario" ? arm.kind : `${arm.kind} ${arm.name}`}` });
  const run = await playPart(sitting, {
    name: `${EXAMINATION}/${arm.id}/${chosen.map(({ seed }) => seed).join()}`,
    protocol: examinationOf(protocol, lens),
    scenario: planExamination(lens, await Promise.all(chosen.map(({ id }) => sitting.store.log(id)))),
    settings: arm.settings,
  });
  if (run.failure) throw errorOf(run.failure);
  return run.outcome as Findings;
}

export async function judge(sitting: Sitting, arm: PlannedArm): Promise<Verdict> {
  const { cast } = await prepare(sitting, arm);
  const runs = digestsOf(sitting.state, arm.id);
  return verdictOf({ cast, runs, findings: await examine(sitting, arm, runs) });
}
