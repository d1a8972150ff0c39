import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { DissensusError } from "../../core/errors.js";
import type { Watcher } from "../../core/watcher.js";
import { getSettings } from "../../engine/journal.js";
import { checkSandbox, FILES, type StoredTask, toPlayable, toSolved } from "../../protocols/swarm/index.js";
import type { Costs } from "../../protocols/swarm/report/cost.js";
import { computeRunCosts, listSent, type Solved } from "../../protocols/swarm/report/report.js";
import type { SwarmEvent } from "../../protocols/swarm/rules/events.js";
import type { SwarmOutcome } from "../../protocols/swarm/rules/outcome.js";
import { getTask } from "../../protocols/swarm/rules/rulings.js";
import { readConfig } from "../../protocols/swarm/scenario/config.js";
import type { Config } from "../../protocols/swarm/scenario/format.js";
import { LONGEST_GOAL } from "../../protocols/swarm/scenario/schema.js";
import { list } from "../../report/prose.js";
import type { Captured } from "../../sandbox/capture.js";
import { homeFolder, modelsFolder } from "../folders.js";
import { checkNumbers, type PlayOptions, refuseFlag, usage } from "../options.js";
import { recallOut } from "../out-folder.js";
import { resumeById, start } from "../play.js";
import { type RunResult, toRun } from "../result.js";
import { changedSettings } from "../settings.js";
import { withStore } from "../store.js";
import { type ApplyResult, applyResult, undoResult } from "./apply.js";
import { host } from "./host.js";
import { buildAccess, buildTask, checkNoKeys, resolveFolder, type SolveOptions } from "./options.js";
import { getWorkshop } from "./workshop.js";

export type { SolveOptions };

export interface SolveResult extends RunResult<SwarmOutcome>, Omit<ApplyResult, "summary"> {
  readonly cost: Costs;
  /** The paths that the patch removes. */
  readonly deleted: readonly string[];
  /** The files of which a model was shown some or all. Null for a run whose log does not say. */
  readonly sent: readonly string[] | null;
}

/** The flags that only a new run takes. */
const NEW_RUN_FLAGS = {
  ...{ workspace: "--workspace", verify: "--verify", config: "--config", variant: "--variant", lint: "--lint" },
  ...{ constraints: "--constraint", protect: "--protect", milestones: "--milestone", rounds: "--rounds" },
  ...{ timeout: "--timeout", interventionPrice: "--intervention-price", fallback: "--fallback" },
} satisfies Partial<Record<keyof SolveOptions, string>>;

function loadTask(id: string): Promise<Solved> {
  return withStore(async (store) => {
    const run = await store.run(id);
    if (run.protocol !== "swarm")
      throw usage(`Run ${run.id} is not a task.`, "Give --from the id of a run of `solve`.");
    return toSolved({ run, log: await store.log(run.id), calls: await store.calls(run.id) } as StoredTask);
  });
}

/** Dissensus's own files may lie inside the workspace, and are no part of it. */
function captureWorkspace(folder: string, ...outs: readonly (string | undefined)[]): Captured {
  const real = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));
  const deliverables = outs.flatMap((out) => (out ? FILES.map((name) => join(real(out), name)) : []));
  return getWorkshop().capture(folder, [real(homeFolder()), real(modelsFolder()), ...deliverables]);
}

function toPlayOptions(options: SolveOptions): PlayOptions {
  return { ...options, escalation: options.unattended ? "flag" : undefined };
}

function createNoFolderError(): DissensusError {
  return usage(
    "This task holds its own files, so there is no folder to apply it to.",
    "Leave out --apply, and read patch.diff.",
  );
}

async function startTask(goal: string | undefined, options: SolveOptions, watcher?: Watcher): Promise<RunResult> {
  const config = options.config === undefined ? {} : await readConfig(options.config, options.variant);
  const task = buildTask(goal, options, config);
  const access = buildAccess(options);
  if (Object.keys(task.files).length > 0) {
    if (options.workspace !== undefined) throw usage("This task holds its own files.", "Leave out --workspace.");
    if (options.apply) throw createNoFolderError();
    return start(await toPlayable(host, task, { access }), toPlayOptions(options), watcher);
  }
  const folder = resolveFolder("--workspace", options.workspace ?? ".");
  checkSandbox(host, access);
  const { snapshot: origin, ...found } = captureWorkspace(folder, options.out);
  const playable = await toPlayable(host, task, { origin, access: { ...access, folder, ...found } });
  return start({ ...playable, inputs: [folder] }, toPlayOptions(options), watcher);
}

/** Begins where a finished run ended, under its constraints, whether or not its patch has been applied since. */
async function followUp(
  goal: string,
  { run, log, state }: Solved,
  options: SolveOptions,
  watcher?: Watcher,
): Promise<RunResult> {
  const { ended, brief } = state;
  if (!ended || !brief) {
    throw usage(
      `Run ${run.id} has not finished.`,
      `Go on with it, or add to it: dissensus solve --from ${run.id} --answer "…"`,
    );
  }
  const { rounds, timeout, interventionPrice, fallback, swarm } = getTask(state);
  const { verify, lint, setup, constraints, protect, allow } = brief;
  const config: Partial<Config> = options.config === undefined ? {} : await readConfig(options.config, options.variant);
  const task = buildTask(goal, options, {
    ...{ rounds, timeout, interventionPrice, fallback },
    swarm: config.swarm ?? swarm,
    verify: config.verify ?? verify,
    lint: config.lint ?? lint,
    setup: config.setup ?? setup,
    constraints: [...constraints, ...(config.constraints ?? [])],
    protect: [...protect, ...(config.protect ?? [])],
    allow: [...allow, ...(config.allow ?? [])],
  });
  const typed = options.workspace ?? brief.access.folder;
  const folder = typed === undefined ? undefined : resolveFolder("--workspace", typed);
  if (options.apply && folder === undefined) throw createNoFolderError();
  const { snapshot: origin, ...found } = folder
    ? captureWorkspace(folder, options.out, await recallOut(run.id))
    : { snapshot: state.origin };
  const { snapshot, conflicts } = await getWorkshop().merge(state.origin, origin, ended.tested.snapshot);
  const access = { ...buildAccess(options, brief.access), folder, ...found };
  const goals = [...brief.earlier, brief.goal].filter((each) => each !== task.goal);
  const playable = await toPlayable(host, task, { origin, start: snapshot, access, follows: { id: run.id, goals } });
  const { model, baseUrl, seed } = await changedSettings(getSettings(log), toPlayOptions(options), playable.seats);
  const result = await start(
    { ...playable, inputs: folder ? [folder] : [] },
    { ...toPlayOptions(options), model, baseUrl, seed },
    watcher,
  );
  const note = `You have changed ${list(conflicts, 5)} since run ${run.id}, so work went on from your version.`;
  return conflicts.length > 0 ? { ...result, summary: [...result.summary, note] } : result;
}

/** Passes on what the user has said, granted or changed in their files, and plays on unless another process is. */
async function resumeTask({ run, log, state }: Solved, options: SolveOptions, watcher?: Watcher): Promise<RunResult> {
  const { answer, setup, allow = [] } = options;
  const stray = Object.entries(NEW_RUN_FLAGS).find(([key]) => options[key as keyof SolveOptions] !== undefined);
  if (stray)
    throw usage(
      `${stray[1]} is for a new run.`,
      "Give a goal too, for a follow-up. --answer adds an instruction to this run.",
    );
  const earlier = (state.brief ?? getTask(state)).access;
  if ((options.apply || options.undo) && earlier.folder === undefined) throw createNoFolderError();
  if (run.status === "finished") {
    if (answer === undefined) return resumeById(run.id, toPlayOptions(options), watcher);
    throw usage(`Run ${run.id} has finished.`, `Follow it up with: dissensus solve "GOAL" --from ${run.id}`);
  }
  if (answer !== undefined && (answer.trim() === "" || answer.length > LONGEST_GOAL))
    refuseFlag("--answer", `a text of 1 to ${LONGEST_GOAL} characters`, '"Round half up."');
  if (
    answer !== undefined &&
    state.questions.some(({ need }) => need === "dispute") &&
    !/^\W*(?:keep|drop)\b/i.test(answer)
  )
    throw usage('The answer to a dispute begins with "keep" or "drop".', "For example: --answer drop");
  buildTask("Go on.", { setup, allow, verify: "true" }, {});
  checkNoKeys({ answer, setup });
  await changedSettings(getSettings(log), toPlayOptions(options));

  const folder = earlier.folder && resolveFolder("--workspace", earlier.folder);
  const copied = state.origin || getTask(state).origin;
  const { snapshot: origin, ...found } = folder
    ? captureWorkspace(folder, options.out, await recallOut(run.id))
    : { snapshot: copied };
  const access = { ...buildAccess(options, earlier), ...found };
  const events: SwarmEvent[] = origin === copied ? [] : [{ type: "refreshed", audience: "all", origin }];
  if (!isDeepStrictEqual(access, earlier) || setup !== undefined || allow.length > 0) {
    events.push({ type: "granted", audience: "all", access, setup, allow });
  }
  if (answer !== undefined) events.push({ type: "told", audience: "all", text: answer.trim() });
  await withStore((store) => store.post(run.id, events));
  if (run.status !== "running" || events.length === 0) return resumeById(run.id, toPlayOptions(options), watcher);
  return { ...toRun(run), baseline: false, files: [], summary: ["The run will take this up before its next step."] };
}

/**
 * Works towards a goal in copies of a folder, until a command verifies it. Bad input rejects with a `DissensusError`.
 * The folder changes only with `apply` or `undo`.
 */
export async function solve(
  goal: string | undefined,
  options: SolveOptions = {},
  watcher?: Watcher,
): Promise<SolveResult> {
  checkNumbers(options);
  if (options.variant !== undefined && options.config === undefined)
    throw usage("--variant needs --config.", "Name the file that has it.");
  if (options.answer !== undefined && (options.from === undefined || goal !== undefined)) {
    throw usage(
      "--answer goes with --from, and with no goal.",
      'For example: dissensus solve --from RUN_ID --answer "Round half up."',
    );
  }
  const earlier = options.from === undefined ? undefined : await loadTask(options.from);
  if (options.undo && (earlier?.run.status !== "finished" || goal !== undefined || options.apply)) {
    throw usage("--undo takes back the --apply of a finished run.", "Give only: dissensus solve --from RUN_ID --undo");
  }
  const continueFrom = (from: Solved) =>
    goal === undefined ? resumeTask(from, options, watcher) : followUp(goal, from, options, watcher);
  const result = (await (earlier
    ? continueFrom(earlier)
    : startTask(goal, options, watcher))) as RunResult<SwarmOutcome>;

  const solved = await loadTask(result.id);
  const canApply = result.outcome?.verified && result.outcome.changed.length > 0 && solved.state.brief?.access.folder;
  const { summary, ...applying }: ApplyResult = options.undo
    ? undoResult(solved)
    : options.apply && result.status === "finished"
      ? await applyResult(solved)
      : { applied: null, summary: canApply ? [`Apply it with: dissensus solve --from ${result.id} --apply`] : [] };
  return {
    ...result,
    ...applying,
    summary: [...result.summary, ...summary],
    deleted: solved.state.ended?.deleted ?? [],
    sent: listSent(solved),
    cost: computeRunCosts(solved),
  };
}
