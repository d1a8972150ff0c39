import type { RunDigest } from "../findings/arm.js";
import { buildError, playPart } from "../group/parts.js";
import type { ExaminationFindings } from "../verdict/evidence.js";
import { createExamination, EXAMINATION, EXAMINED_RUNS, planExamination } from "../verdict/examination.js";
import { reachVerdict, type Verdict } from "../verdict/verdict.js";
import type { PlannedArm } from "./plan.js";
import { prepare } from "./prepare.js";
import type { StudySession } from "./session.js";
import { listDigests } from "./state.js";

/** Probes the actors and reads their speeches blind. Its failure is the study's, so that resuming tries it again. */
async function examine(
  sitting: StudySession,
  arm: PlannedArm,
  runs: readonly RunDigest[],
): Promise<ExaminationFindings | null> {
  // The spoken runs have the first seeds.
  const chosen = runs.filter(({ result }) => result).slice(0, EXAMINED_RUNS);
  if (arm.latitude === null || chosen.length === 0) return null;
  const { protocol, lens } = await sitting.subject(arm.protocol);
  sitting.report({ task: `Examining the ${arm.kind === "scenario" ? arm.kind : `${arm.kind} ${arm.name}`}` });
  const run = await playPart(sitting, {
    name: `${EXAMINATION}/${arm.id}/${chosen.map(({ seed }) => seed).join()}`,
    protocol: createExamination(protocol, lens),
    scenario: planExamination(lens, await Promise.all(chosen.map(({ id }) => sitting.store.log(id)))),
    settings: arm.settings,
  });
  if (run.failure) throw buildError(run.failure);
  return run.outcome as ExaminationFindings;
}

export async function judge(sitting: StudySession, arm: PlannedArm): Promise<Verdict> {
  const { cast } = await prepare(sitting, arm);
  const runs = listDigests(sitting.state, arm.id);
  return reachVerdict({ cast, runs, findings: await examine(sitting, arm, runs) });
}
