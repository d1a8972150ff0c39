import { isDeepStrictEqual } from "node:util";
import type { Descriptor, Host, Playable, StoredRun, Survey } from "../../core/descriptor.js";
import { DissensusError } from "../../core/errors.js";
import type { EngineEvent } from "../../core/event.js";
import type { Access } from "../../core/sandbox.js";
import { getModel, NO_MODEL, type Settings } from "../../core/settings.js";
import { computeState } from "../../core/view.js";
import type { Line } from "../../core/watcher.js";
import { getSource } from "../../drawings/markup.js";
import { getStarted } from "../../engine/fork.js";
import { renderMarkdown } from "../../report/markdown.js";
import { renderPage } from "../../report/page.js";
import { count, excerpt } from "../../report/prose.js";
import { swarmLens } from "./lens.js";
import { needsModel } from "./policies/none.js";
import { createSwarm } from "./protocol.js";
import { describeHappening } from "./report/events.js";
import { buildReport, type Solved, writeSummary } from "./report/report.js";
import type { SwarmEvent } from "./rules/events.js";
import { fold } from "./rules/fold.js";
import type { SwarmOutcome } from "./rules/outcome.js";
import { getTask } from "./rules/rulings.js";
import { initial, type SwarmState } from "./rules/state.js";
import type { SwarmStep } from "./rules/steps.js";
import { swarmFormat } from "./scenario/format.js";
import { type AuthoredTask, getTeam, listActors, listSeats, type Task } from "./scenario/schema.js";
import { swarmBoards } from "./view.js";

export type StoredTask = StoredRun<SwarmEvent | EngineEvent<Task>, SwarmOutcome>;

export const FILES = ["patch.diff", "report.md", "report.html"] as const;

/** Tokens in a typical attempt. */
const ATTEMPT = { guided: { input: 500, output: 150 }, free: { input: 4000, output: 500 } };

export function toSolved(stored: StoredTask): Solved {
  return { ...stored, state: computeState({ initial, fold }, stored.log) };
}

/** A task on these files. Without `place`, the workspace is the files that the task itself holds. */
export async function toPlayable(
  host: Host,
  { files, title, ...rest }: AuthoredTask,
  place: Partial<Pick<Task, "origin" | "start" | "access" | "follows">> = {},
): Promise<Playable & { readonly scenario: Task }> {
  host.checkNoKeys(rest);
  const texts = Object.entries(files).map(([path, text]) => [path, text === null ? "" : `${text}\n`] as const);
  const { origin = await host.openSandbox().write(null, new Map(texts)), start = origin, access = {}, follows } = place;
  const named = title ?? excerpt(rest.goal.replace(/\s+/g, " "), 100);
  const scenario: Task = { ...rest, title: named, origin, start, access, follows };
  return { protocol: "swarm", title: named, scenario, seats: listSeats(scenario) };
}

export function checkSandbox(host: Host, { unsandboxed }: Access): void {
  const lack = unsandboxed ? null : host.openSandbox().lack();
  if (lack === null) return;
  throw new DissensusError(
    "input.sandbox",
    `There is no sandbox here: ${lack}.`,
    "Install bubblewrap, or give `solve` --no-sandbox to let a model's code run with all of your rights.",
  );
}

function admit(host: Host, state: SwarmState, settings: Settings): void {
  const task = getTask(state);
  const models = listActors(task).executor.map((actor) => getModel(settings, actor));
  if ([...models, task.fallback?.model].includes(NO_MODEL)) throw needsModel();
  const kinds = new Set([settings, ...settings.seats].map(({ model }) => host.getProvider(model)));
  kinds.delete("local");
  // The address belongs to the run's first hosted model, and a fallback would take that place.
  if (task.fallback && settings.baseUrl !== undefined && kinds.size > 1 && !kinds.has("openai-compatible")) {
    const message = "With a fallback from another provider, it is unclear whose address --base-url is.";
    throw new DissensusError(
      "input.base-url",
      message,
      "Name the model that is served there as openai-compatible:<id>.",
    );
  }
  checkSandbox(host, state.brief?.access ?? task.access);
}

function survey(task: Task, settings: Settings): Survey {
  const jobs = 1 + task.subtasks.length + task.followUps.length;
  const requests = Math.min(task.turns ?? Infinity, jobs * task.rounds);
  const estimate = ({ input, output }: typeof ATTEMPT.free) => ({
    requests,
    inputTokens: requests * input,
    outputTokens: requests * output,
  });
  return {
    dealPossible: null,
    seated: listActors(task).executor.map((actor) => getModel(settings, actor)),
    estimates: { guided: estimate(ATTEMPT.guided), free: estimate(ATTEMPT.free) },
    summary: [
      `The estimate is for ${count(jobs, "task")} of up to ${count(task.rounds, "round")}. A planner may make more.`,
    ],
  };
}

function lines(event: SwarmEvent | EngineEvent<Task>): Line[] {
  if (event.type === "briefed") return event.brief.request > 0 ? [{ kind: "subheading", text: event.brief.goal }] : [];
  const text = describeHappening(event);
  return text === undefined ? [] : [{ kind: "note", text }];
}

function stage({ survey: verifier, planned, jobs }: SwarmState): string {
  if (!verifier) return "Running the verifier";
  if (!planned) return "Planning";
  let merged = 0;
  for (const { status } of jobs.values()) if (status === "merged") merged += 1;
  return jobs.size > 1 ? `${merged} of ${jobs.size} tasks merged` : "Repairing";
}

/** The task was never given a folder, the network, a variable or leave to run outside the sandbox. */
function isConfined(log: StoredTask["log"]): boolean {
  const grants = [getStarted(log).scenario as Task, ...log.flatMap((event) => ("access" in event ? [event] : []))];
  return grants.every(({ access }) => isDeepStrictEqual(access, {}));
}

export function createSwarmDescriptor(
  host: Host,
): Descriptor<Task, SwarmState, SwarmEvent, SwarmStep, SwarmOutcome, AuthoredTask> {
  return {
    ...{ protocol: createSwarm(host.openSandbox()), lens: swarmLens, files: FILES, survey, lines, stage },
    format: swarmFormat,
    view: swarmBoards,
    admit: (state, settings) => admit(host, state, settings),
    findFollowed: (task) => task.follows?.id,
    commands: { isConfined },
    atOnce: (task) => getTeam(task).executors,
    async prepare(authored) {
      if (Object.keys(authored.files).length > 0) return toPlayable(host, authored);
      const remedy = 'Put them under "files", or work on a folder with: dissensus solve --config FILE --workspace DIR';
      throw new DissensusError("input.scenario", "The task has no files to work on.", remedy);
    },
    deliverables(stored) {
      const solved = toSolved(stored);
      const report = buildReport(solved);
      const contents = [solved.state.ended?.patch ?? "", renderMarkdown(report), getSource(renderPage(report, "task"))];
      return FILES.map((name, at) => ({ name, content: contents[at] ?? "" }));
    },
    summary: (stored) => writeSummary(toSolved(stored)),
  };
}
