import type { Descriptor } from "../../core/descriptor.js";
import { NO_MODEL } from "../../core/settings.js";
import type { RunRecord, Stop, Store } from "../../core/store.js";
import type { Budget, Usage } from "../../core/usage.js";
import type { Watcher } from "../../core/watcher.js";
import { getSettings } from "../../engine/journal.js";
import { buildHistory } from "../../lab/fork/history.js";
import { count } from "../../report/prose.js";
import { playSideRun } from "../inquiries/side-run.js";
import { buildBudget, type PlayOptions } from "../options.js";
import { changedSettings, getAddress } from "../settings.js";
import { deductUsage, hasFreeModel, testBetterTurns } from "./forks.js";
import { findRemarks, listCoached } from "./records.js";

/** The model is the coach's. The limits are for its reading and its forks together. */
export interface CoachOptions extends Omit<PlayOptions, "escalation"> {
  /** Test the better words in forks even on a free model, where each fork is a meeting's worth of requests. */
  readonly test?: boolean;
}

/** The coach's budget, unless another is given. */
const MOST_REQUESTS = 100;

/** Has the coach read each person's words and test better ones. Says what it used, and why it stopped if it did. */
export async function coachPeople(
  store: Store,
  descriptor: Descriptor,
  run: RunRecord,
  options: CoachOptions,
  watcher?: Watcher,
): Promise<string[]> {
  const { coach, lens, protocol } = descriptor;
  if (!coach || !lens) return [];
  const log = await store.log(run.id);
  const history = buildHistory(protocol, lens, log);
  const { people: _people, ...played } = getSettings(log);
  const alone = { ...played, seats: [], baseUrl: getAddress(played, played.model) };
  const settings = await changedSettings(alone, options);
  const limits = { ...buildBudget(options), maxRequests: options.maxRequests ?? MOST_REQUESTS };
  const sides: { readonly usage: Usage; readonly pause?: Stop; readonly failure?: Stop }[] = [];
  const getLeft = (): Budget => sides.reduce<Budget>((left, { usage }) => deductUsage(left, usage), limits);
  const findStop = (): Stop | undefined => sides.map(({ pause, failure }) => pause ?? failure).find(Boolean);

  for (const actor of listCoached(descriptor, log)) {
    if (findStop()) break;
    if (settings.model !== NO_MODEL) {
      watcher?.event([], "The coach reads your words");
      const side = { of: run, protocol: coach.createReading(log, actor), asked: { actor }, settings };
      sides.push((await playSideRun(store, side, { signal: options.signal, ...getLeft() }, watcher)).inquiry);
    }
    if (findStop() || (hasFreeModel(played) && !options.test)) continue;
    const turns = coach.listBetterTurns(log, actor, await findRemarks(store, run.id, actor));
    const tests = { store, run, history, settings: played, budget: getLeft(), signal: options.signal, watcher };
    sides.push(...(await testBetterTurns(tests, turns)));
  }
  const requests = sides.reduce((total, { usage }) => total + usage.requests, 0);
  const stop = findStop();
  return [
    ...(requests > 0 ? [`The coach used ${count(requests, "request")} of its ${limits.maxRequests}.`] : []),
    ...(stop
      ? [
          `The coach stopped early. ${stop.reason} To go on, with any limit raised: dissensus coach ${run.id}${options.test ? " --test" : ""}`,
        ]
      : []),
  ];
}

/** Coaches a run that has just finished, on its own model and within what is left of its budget. */
export function coachAfterPlay(
  store: Store,
  descriptor: Descriptor,
  run: RunRecord,
  { signal, window }: PlayOptions,
  watcher?: Watcher,
): Promise<string[]> {
  const left = deductUsage(run.budget, run.usage);
  const maxRequests = Math.min(left.maxRequests ?? Infinity, MOST_REQUESTS);
  return coachPeople(store, descriptor, run, { ...left, maxRequests, signal, window }, watcher);
}
