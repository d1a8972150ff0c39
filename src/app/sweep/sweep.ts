import type { RunRecord, Store } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import { getSettings } from "../../engine/journal.js";
import { inParallel } from "../../lab/group/in-parallel.js";
import { finishPart } from "../../lab/group/parts.js";
import { buildSweep, type Sweep } from "../../lab/sweep/findings.js";
import { buildSweepFiles, SWEEP_FILES, summariseSweep } from "../../lab/sweep/report.js";
import { findTrial, listTrialPlaces, SWEEP, type SweepContext, type SweepPlan } from "../../lab/sweep/trials.js";
import { type GroupSession, playGroup, type RunGroupJob, readPlan, startGroup, writeSoFar } from "../group.js";
import { measureWidth, warn } from "../models.js";
import { type Run, type RunResult, toRun } from "../result.js";
import { isBaseline, listModels } from "../settings.js";
import { getRunSettings, getTeam, planSweep, type SweepOptions } from "./plan.js";

export type { Sweep, SweepOptions };

export interface SweepResult extends RunResult<Sweep> {
  /** Each run that has begun, by its level, task and seed. */
  readonly parts: readonly ({ readonly name: string } & Pick<Run, "id" | "status">)[];
}

/** Plays tasks with teams that differ in one way, and with one actor at each team's budget. */
export async function sweep(
  files: readonly string[],
  options: SweepOptions = {},
  watcher?: Watcher,
): Promise<SweepResult> {
  return startGroup(sweepJob, { ...(await planSweep(files, options)), options, watcher });
}

export const sweepJob: RunGroupJob<SweepResult> = { kind: SWEEP, files: SWEEP_FILES, play, report: buildResult };

async function play(session: GroupSession): Promise<RunRecord> {
  const { store, run, settings, watcher } = session;
  const plan = await readPlan<SweepPlan>(store, run.id);
  const { protocol, lens, team } = await getTeam(plan.protocol);
  return playGroup(session, async (group) => {
    warn([settings], watcher?.progress);
    const played: SweepContext["findRun"] = (entrant) =>
      finishPart(group, { ...entrant, protocol, settings: getRunSettings(settings, entrant) });
    const places = listTrialPlaces(plan);
    let done = 0;
    const trials = await inParallel(places, measureWidth(listModels(settings)), async (place) => {
      const trial = await findTrial({ store, plan, lens, team, findRun: played }, place);
      watcher?.progress({ task: "Playing", done: ++done, total: places.length });
      watcher?.event([], `Playing: ${done} of ${places.length} trials`);
      return trial ?? [];
    });
    return buildSweep(plan, trials.flat());
  });
}

/** An unfinished sweep is reported on the trials that are whole. With none, the folder is left alone. */
async function buildResult(store: Store, run: RunRecord, folder: string): Promise<SweepResult> {
  const plan = await readPlan<SweepPlan>(store, run.id);
  const { lens, team } = await getTeam(plan.protocol);
  const settings = getSettings(await store.log(run.id));
  const all = await store.parts(run.id);
  const finished = new Map(all.filter(({ status }) => status === "finished").map((each) => [each.part?.name, each]));
  const field: SweepContext = { store, plan, lens, team, findRun: async ({ name }) => finished.get(name) };
  // Where a run has no score, the sweep's failure already says so.
  const soFar = () => inParallel(listTrialPlaces(plan), 1, async (place) => (await findTrial(field, place)) ?? []);
  const outcome = run.outcome as Sweep | null;
  const found = outcome ?? (run.failure?.code === "sweep.unscored" ? null : buildSweep(plan, (await soFar()).flat()));

  const parts = all.map(({ part, id, status }) => ({ name: part?.name ?? "", id, status }));
  const result = { ...toRun(run), outcome, baseline: isBaseline(settings), parts };
  if (!found) return { ...result, summary: [], files: [] };
  const { model, warnings = [] } = settings;
  const record = { run, plan, sweep: found, model, warnings, verified: team.verified ?? false };
  return { ...result, summary: summariseSweep(record), files: await writeSoFar(run, folder, buildSweepFiles(record)) };
}
