import type { RunDigest } from "../findings/arm.js";
import { finishPart } from "../group/parts.js";
import type { ExaminationFindings } from "../verdict/evidence.js";
import { createExamination, EXAMINATION, EXAMINED_RUNS, planExamination } from "../verdict/examination.js";
import { reachVerdict, type Verdict } from "../verdict/verdict.js";
import type { PlannedArm } from "./plan.js";
import { prepareArm } from "./prepare.js";
import type { StudySession } from "./session.js";
import { listDigests } from "./state.js";

/** Probes the actors and reads their speeches blind. Its failure is the study's, so that resuming tries it again. */
async function examine(
  session: StudySession,
  arm: PlannedArm,
  runs: readonly RunDigest[],
): Promise<ExaminationFindings | null> {
  // The spoken runs have the first seeds.
  const chosen = runs.filter(({ result }) => result).slice(0, EXAMINED_RUNS);
  if (arm.latitude === null || chosen.length === 0) return null;
  const { protocol, lens } = await session.subject(arm.protocol);
  session.report({ task: `Examining the ${arm.kind === "scenario" ? arm.kind : `${arm.kind} ${arm.name}`}` });
  const run = await finishPart(session, {
    name: `${EXAMINATION}/${arm.id}/${chosen.map(({ seed }) => seed).join()}`,
    protocol: createExamination(protocol, lens),
    scenario: planExamination(lens, await Promise.all(chosen.map(({ id }) => session.store.log(id)))),
    settings: arm.settings,
  });
  return run.outcome as ExaminationFindings;
}

export async function judgeArm(session: StudySession, arm: PlannedArm): Promise<Verdict> {
  const { cast } = await prepareArm(session, arm);
  const runs = listDigests(session.state, arm.id);
  return reachVerdict({ cast, runs, findings: await examine(session, arm, runs) });
}
