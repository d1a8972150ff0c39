import { join } from "node:path";
import { DissensusError, Pause } from "../../core/errors.js";
import type { Event } from "../../core/event.js";
import type { Protocol, Step } from "../../core/protocol.js";
import type { Settings } from "../../core/settings.js";
import type { Store } from "../../core/store.js";
import { type Budget, NO_USAGE, type Usage } from "../../core/usage.js";
import type { Watcher } from "../../core/watcher.js";
import { createRun } from "../../engine/create.js";
import { computeHash } from "../../engine/hash.js";
import { play } from "../../engine/play.js";
import type { Curriculum, TestCase } from "../../lab/distil/curriculum.js";
import { createAnswering, createMarking } from "../../lab/distil/exam.js";
import { CONTENDERS, computeScores, type MarkedQuestion, mapContenders, type Scores } from "../../lab/distil/scores.js";
import { addWork, measureWork, type Work } from "../../lab/distil/work.js";
import { rankByCount } from "../../lab/findings/estimates.js";
import type { Base } from "../../models/training/base.js";
import { openStore } from "../../store/open.js";
import { prepareEngine } from "../models.js";
import { getAddress, newSettings } from "../settings.js";
import type { DistilOptions } from "./options.js";
import { hideFolder, locateWork } from "./student-folder.js";

export interface Examination {
  readonly scores: Scores;
  readonly questions: readonly MarkedQuestion[];
}

interface Sitting {
  readonly store: Store;
  readonly signal: AbortSignal | undefined;
  readonly watcher: Watcher | undefined;
}

interface Task<Result> {
  /** Says what is being done. */
  readonly task: string;
  readonly items: readonly unknown[];
  readonly exam: Protocol<unknown, Map<number, Result>, Event, Step, Result[]>;
  readonly settings: Settings;
  readonly budget?: Budget;
}

/** Checks the teacher's name, address and key, and asks it nothing. */
export function resolveTeacher({ test }: Curriculum, options: DistilOptions): Promise<Settings> {
  const [[usual] = []] = rankByCount(test.map(({ settings }) => settings.model));
  const { model = usual } = options;
  const stored = test.find(({ settings }) => settings.model === model)?.settings;
  const baseUrl = options.baseUrl ?? (stored && getAddress(stored, stored.model));
  const window = options.window ?? stored?.profiles[stored.model]?.window;
  return newSettings([], { ...options, model, baseUrl, window });
}

/** Goes on with the same task if it was begun, and throws if it pauses or fails. */
async function sit<Result>(
  { store, signal, watcher }: Sitting,
  { task, items, exam: protocol, settings, budget }: Task<Result>,
): Promise<{ results: Result[]; work: Work; usage: Usage }> {
  const { model, seed, effort, profiles } = settings;
  const { weights, window } = profiles[model] ?? {};
  const title = computeHash(
    protocol.name,
    items,
    { model, seed, effort, weights, window },
    getAddress(settings, model),
  );
  const begun = (await store.runs()).find((run) => run.title === title);
  const id = begun?.id ?? (await createRun(store, { protocol, scenario: {}, settings, title }));
  const { engine, close } = prepareEngine(settings, { ...budget, signal }, watcher);
  try {
    // Loading a model is no part of the time that its answers take.
    if (begun?.status !== "finished") await engine.models(model);
    const onEvent = (_: unknown, { size }: Map<number, Result>): void =>
      watcher?.progress({ task, done: size, total: items.length });
    const { outcome, pause, failure, usage } = await play({ ...engine, store, id, protocol, settings, onEvent });
    if (pause) throw new Pause(pause.code, pause.reason, pause.remedy);
    if (failure) throw new DissensusError(failure.code, failure.reason, failure.remedy);
    return { results: outcome ?? [], work: measureWork(await store.calls(id)), usage };
  } finally {
    await close();
  }
}

/** The user's limits are for all that the teacher is asked. One that is not given is lifted. */
function subtractUsage(limits: Budget, { requests, inputTokens, outputTokens, cost }: Usage): Budget {
  const { maxRequests = Infinity, maxTokens = Infinity, maxCost = Infinity } = limits;
  return {
    maxRequests: Math.max(0, maxRequests - requests),
    maxTokens: Math.max(0, maxTokens - inputTokens - outputTokens),
    maxCost: Math.max(0, maxCost - (cost ?? 0)),
  };
}

/** Has the student, its base and the teacher answer each held-out question in one pass, and the teacher mark them beside the team. */
export async function examine(
  cases: readonly TestCase[],
  { out, base, teacher }: { readonly out: string; readonly base: Base; readonly teacher: Settings },
  options: DistilOptions,
  watcher?: Watcher,
): Promise<Examination> {
  // A store of its own keeps these out of the user's runs, and lets them go when the folder does.
  const store = await openStore(join(locateWork(out), "test"));
  const sitting = { store, signal: options.signal, watcher };
  const prompts = cases.map(({ prompt }) => prompt);
  const answer = (who: string, settings: Settings, budget?: Budget): ReturnType<typeof sit<string>> =>
    sit(sitting, { task: `Testing ${who}`, items: prompts, exam: createAnswering(prompts), settings, budget });
  const settle = (folder: string): Promise<Settings> =>
    newSettings([], { model: `local:${folder}`, seed: options.seed });
  try {
    const answers = {
      student: await answer("the student", await settle(out)),
      base: await answer("its base", await settle(base.folder)),
      teacher: await answer("the teacher alone", teacher, subtractUsage(options, NO_USAGE)),
      team: { results: cases.map(({ reply }) => reply), work: addWork(cases.map(({ work }) => work)) },
    };
    const papers = cases.map(({ question, conclusion }, at) => ({
      question,
      conclusion,
      replies: CONTENDERS.map((contender) => answers[contender].results[at] ?? ""),
    }));
    const { results: marks } = await sit(sitting, {
      task: "Marking the replies",
      items: papers,
      exam: createMarking(papers),
      settings: teacher,
      budget: subtractUsage(options, answers.teacher.usage),
    });
    const questions = papers.map(({ question, conclusion, replies }, at) => ({
      question,
      conclusion,
      replies: mapContenders((_, place) => ({ text: replies[place] ?? "", mark: marks[at]?.[place] ?? null })),
    }));
    const works = mapContenders((contender) => answers[contender].work);
    return { questions, scores: computeScores(questions, works, hideFolder(teacher.model)) };
  } finally {
    await store.close();
  }
}
