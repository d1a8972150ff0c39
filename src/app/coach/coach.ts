import { DissensusError } from "../../core/errors.js";
import { NO_MODEL } from "../../core/settings.js";
import type { Stop, Store } from "../../core/store.js";
import type { Budget, Usage } from "../../core/usage.js";
import type { Watcher } from "../../core/watcher.js";
import { getSettings } from "../../engine/journal.js";
import { count } from "../../report/prose.js";
import { runFolder } from "../folders.js";
import { getSubject, type InquirySubject, playSideRun } from "../inquiries/inquiry.js";
import { buildBudget, checkNumbers, type PlayOptions } from "../options.js";
import { prepareResumedOut } from "../out-folder.js";
import { buildResult, type RunResult } from "../result.js";
import { changedSettings, getAddress } from "../settings.js";
import { withStore } from "../store.js";
import { deductUsage, hasFreeModel, testBetterTurns } from "./forks.js";
import { findRemarks, listCoached } from "./records.js";

/** The model is the coach's. The limits are for its reading and its forks together. */
export interface CoachOptions extends Omit<PlayOptions, "escalation" | "seed"> {
  /** Test the better words in forks even on a free model, where each fork is a meeting's worth of requests. */
  readonly test?: boolean;
}

/** The coach's budget, unless another is given. */
const MOST_REQUESTS = 100;

/** Has the coach read each person's words and test better ones. Says what it used, and why it stopped if it did. */
async function coachPeople(
  store: Store,
  subject: InquirySubject,
  options: CoachOptions,
  watcher?: Watcher,
): Promise<string[]> {
  const { run, entry, history } = subject;
  const { log } = history;
  const { people: _people, ...played } = getSettings(log);
  const alone = { ...played, seats: [], baseUrl: getAddress(played, played.model) };
  const settings = await changedSettings(alone, options);
  const limits = { ...buildBudget(options), maxRequests: options.maxRequests ?? MOST_REQUESTS };
  const sides: { readonly usage: Usage; readonly pause?: Stop; readonly failure?: Stop }[] = [];
  const getLeft = (): Budget => sides.reduce<Budget>((left, { usage }) => deductUsage(left, usage), limits);
  const findStop = (): Stop | undefined => sides.map(({ pause, failure }) => pause ?? failure).find(Boolean);

  for (const actor of listCoached(entry, log)) {
    if (!entry.coach || findStop()) break;
    if (settings.model !== NO_MODEL) {
      watcher?.event([], "The coach reads your words");
      const side = { of: run, protocol: entry.coach.createReading(log, actor), asked: { actor }, settings };
      sides.push((await playSideRun(store, side, { signal: options.signal, ...getLeft() }, watcher)).inquiry);
    }
    if (findStop() || (hasFreeModel(played) && !options.test)) continue;
    const turns = entry.coach.listBetterTurns(log, actor, await findRemarks(store, run.id, actor));
    const tests = { store, subject, settings: played, budget: getLeft(), signal: options.signal, watcher };
    sides.push(...(await testBetterTurns(tests, turns)));
  }
  const requests = sides.reduce((total, { usage }) => total + usage.requests, 0);
  const stop = findStop();
  return [
    ...(requests > 0 ? [`The coach used ${count(requests, "request")} of its ${limits.maxRequests}.`] : []),
    ...(stop ? [`The coach stopped early. ${stop.reason} To go on, with any limit raised: dissensus coach ${run.id}${options.test ? " --test" : ""}`] : []),
  ];
}

/** Coaches a run that has just finished, on its own model and within what is left of its budget. */
export async function coachAfterPlay(
  store: Store,
  id: string,
  { signal, window }: PlayOptions,
  watcher?: Watcher,
): Promise<string[]> {
  const subject = await getSubject(store, id);
  const left = deductUsage(subject.run.budget, subject.run.usage);
  const maxRequests = Math.min(left.maxRequests ?? Infinity, MOST_REQUESTS);
  return coachPeople(store, subject, { ...left, maxRequests, signal, window }, watcher);
}

/** Coaches the people of a finished run, and writes their debriefs again. What was done before is not repeated. */
export function coach(id: string, options: CoachOptions = {}, watcher?: Watcher): Promise<RunResult> {
  checkNumbers(options);
  return withStore(async (store) => {
    const subject = await getSubject(store, id);
    const { run, entry, history } = subject;
    if (listCoached(entry, history.log).length === 0) {
      const remedy = "Take an actor's seat in a conference, as in: dissensus run salary --play Imke";
      throw new DissensusError("input.coach", `Nobody played a seat in run ${run.id} that has a coach.`, remedy);
    }
    if (run.status !== "finished") {
      const message = `Run ${run.id} has not finished, and the coach would show what the others hide.`;
      throw new DissensusError("input.coach", message, `Finish it first: dissensus resume ${run.id}`);
    }
    const out = await prepareResumedOut(run.id, options.out, entry.files);
    const account = await coachPeople(store, subject, options, watcher);
    const result = await buildResult(store, entry, run, out ?? runFolder(run.id));
    return { ...result, summary: [...result.summary, ...account] };
  });
}
