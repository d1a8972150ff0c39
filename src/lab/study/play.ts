import { Pause } from "../../core/errors.js";
import type { Settings } from "../../core/settings.js";
import type { RunRecord } from "../../core/store.js";
import { openJournal } from "../../engine/journal.js";
import type { RunDigest } from "../findings/arm.js";
import { inParallel } from "../group/in-parallel.js";
import type { GroupLease, RunGroup } from "../group/parts.js";
import { finishPart, needsModel, playPart, playUnderLease, toError } from "../group/parts.js";
import type { ExaminationFindings } from "../verdict/evidence.js";
import { createExamination, EXAMINATION, EXAMINED_RUNS, planExamination } from "../verdict/examination.js";
import { reachVerdict, type Verdict } from "../verdict/verdict.js";
import { buildDigest } from "./digest.js";
import { prepareArm } from "./prepare.js";
import { trySensitivity } from "./sensitivity-runs.js";
import type { StudySession } from "./session.js";
import type { PlannedArm, StudyEvent } from "./state.js";
import { getPartName, getPlan, getRunSettings, listDigests, studyFolding } from "./state.js";

export interface StudySetup
  extends RunGroup,
    Pick<StudySession, "models" | "subject" | "width" | "workers" | "report"> {
  /** The server's new address. */
  readonly baseUrl?: string;
  /** The new profile of each model that has changed. */
  readonly profiles?: Settings["profiles"];
  readonly onEvent?: (event: StudyEvent) => void;
}

/** This many failures in a row point to a bad set-up or an outage, so more runs would only fail too. */
const FAILURES_IN_A_ROW = 3;

/** The time spent is written down this often, so that a study that was killed still knows how long it took. */
const MILLISECONDS_A_KILL_LOSES = 5000;

/** Starts or resumes a study, and works until it finishes, pauses or fails. A finished one is left as it is. */
export function playStudy(conducting: StudySetup): Promise<RunRecord> {
  return playUnderLease(conducting, "study", (leased) =>
    playSession(leased, conducting).catch((error: unknown) => Promise.reject(rewordInterruption(error))),
  );
}

function rewordInterruption(error: unknown): unknown {
  const interrupted = error instanceof Pause && error.code === "run.interrupted";
  return interrupted ? new Pause(error.code, "The study was interrupted.", error.remedy) : error;
}

async function playSession(
  { lease, ledger, signal }: GroupLease,
  conducting: StudySetup,
): Promise<{ verdict: string }> {
  let clocked = performance.now();
  const { store, baseUrl, profiles, onEvent } = conducting;
  const journal = await openJournal(store, lease, studyFolding);

  // Runs end in any order, and a journal takes one batch at a time.
  let noting: Promise<unknown> = Promise.resolve();
  function note(event: StudyEvent): Promise<void> {
    const noted = noting.then(() => journal.append([{ step: "@study", events: [event] }]));
    noting = noted.catch(() => undefined);
    return noted.then(() => onEvent?.(event));
  }

  function noteTime(): Promise<void> {
    const milliseconds = Math.round(performance.now() - clocked);
    clocked += milliseconds;
    return note({ type: "sat", milliseconds });
  }

  const { state } = journal;
  if (baseUrl !== undefined) await note({ type: "readdressed", baseUrl });
  if (profiles) await note({ type: "reprofiled", profiles });
  const session: StudySession = { ...conducting, study: lease.run, plan: getPlan(state), state, signal, ledger, note };
  const { arms, sensitivity } = session.plan;
  // A failure here is ignored, because the next write fails in the same way and reports it.
  const clock = setInterval(() => noteTime().catch(() => undefined), MILLISECONDS_A_KILL_LOSES);
  try {
    for (const arm of arms) await prepareArm(session, arm);
    await playArms(session);
    for (const arm of arms) {
      if (!state.verdicts.has(arm.id))
        await note({ type: "judged", arm: arm.id, verdict: await judgeArm(session, arm) });
    }
    if (sensitivity && !state.sensitivity) await note({ type: "doubted", sensitivity: await trySensitivity(session) });
    return { verdict: state.verdicts.get(arms[0].id)?.name ?? "unknown" };
  } finally {
    clearInterval(clock);
    await noteTime();
  }
}

async function playRun(session: StudySession, arm: PlannedArm, index: number): Promise<RunDigest> {
  const { store, plan, workers } = session;
  const { protocol, lens } = await session.subject(arm.protocol);
  const { scenario, cast } = await prepareArm(session, arm);
  const settings = getRunSettings(plan, arm, index);
  // Models are opened first, so that a download does not count in the first run's time. If a model does not open, the run fails and says why.
  if (!workers) await Promise.allSettled(Object.keys(settings.profiles).map((name) => session.models(name, settings)));
  const began = performance.now();
  const run = await playPart(
    session,
    { name: getPartName(arm, settings.seed), protocol, scenario, settings, needsWorkingModel: true },
    workers,
  );
  // Waiting in a queue must not count, so a remote run's time is taken from its calls.
  const milliseconds = workers && needsModel(settings) ? 0 : performance.now() - began;
  const observation = lens.observe(await store.log(run.id));
  return buildDigest({ run, settings, observation, calls: await store.calls(run.id), milliseconds }, cast);
}

/** Plays seed by seed, so that a study that pauses has pairs to compare. Runs that failed in an earlier session go again. */
async function playArms(session: StudySession): Promise<void> {
  const { plan, state } = session;
  const [first] = plan.arms;
  const all = Array.from({ length: plan.runs }, (_, index) =>
    plan.arms.filter(({ planned }) => index < planned).map((arm) => ({ arm, index })),
  ).flat();
  const left = all.filter(({ arm, index }) => state.digests.get(arm.id)?.get(plan.seed + index)?.status !== "finished");
  const failures = new Map<string, number>();
  let done = all.length - left.length;
  const report = (): void => session.report({ task: "Playing", done, total: all.length });

  report();
  await inParallel(left, session.width, async ({ arm, index }) => {
    if ((failures.get(arm.id) ?? 0) >= FAILURES_IN_A_ROW) return;
    const digest = await playRun(session, arm, index);
    await session.note({ type: "digested", arm: arm.id, digest });
    const failed = digest.failure ? (failures.get(arm.id) ?? 0) + 1 : 0;
    failures.set(arm.id, failed);
    done += 1;
    report();
    // Only the first arm stops the study. Any other that keeps failing is given up, and shown with its failed runs.
    if (digest.failure && arm === first && failed >= FAILURES_IN_A_ROW) throw toError(digest.failure);
  });
  const own = listDigests(state, first.id);
  if (own[0]?.failure && own.every(({ failure }) => failure)) throw toError(own[0].failure);
}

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

async function judgeArm(session: StudySession, arm: PlannedArm): Promise<Verdict> {
  const { cast } = await prepareArm(session, arm);
  const runs = listDigests(session.state, arm.id);
  return reachVerdict({ cast, runs, findings: await examine(session, arm, runs) });
}
