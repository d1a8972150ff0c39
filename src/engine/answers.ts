import type { Event } from "../core/event.js";
import type { Answer, Question } from "../core/model.js";
import type { Settings } from "../core/settings.js";
import type { Call, Store } from "../core/store.js";
import { computeHash } from "./hash.js";

/** Answers questions from the cache, and calls `ask` at most once, for the rest. `source` names model and method. */
export type AnswerCache = (
  source: string,
  questions: readonly Question[],
  ask: (questions: readonly Question[]) => Promise<Answer[]>,
) => Promise<Answer[]>;

/** Sets a model apart from another of the same name, at another address or with other weights or effort. */
export function identifyModel(model: string, { baseUrl, profiles, effort }: Settings): string {
  const weights = profiles[model]?.weights;
  return computeHash(model, baseUrl, ...[weights, effort].filter(Boolean));
}

/** The `source` of a model's answers. */
export function identifyWeighing(model: string, settings: Settings): string {
  return `${identifyModel(model, settings)} ${settings.profiles[model]?.weighing}`;
}

/** The keys under which a run's questions may be cached, under any of the settings that it has had. */
export function findAnswerKeys(log: readonly Event[], calls: readonly Call[]): string[] {
  const history = log.flatMap((event) => ("settings" in event ? [event.settings as Settings] : []));
  return calls.flatMap((call) => {
    if (call.kind !== "weigh") return [];
    const sources = new Set(history.map((settings) => identifyWeighing(call.model, settings)));
    return [...sources].flatMap((source) => call.request.map((question) => computeHash(source, question)));
  });
}

/** The questions that some run of a store is asking now. */
const asking = new WeakMap<Store, Map<string, Promise<unknown>>>();

/** Waits while another run asks any of these questions. Its failure, which may be its own budget, is not passed on. */
async function inTurn<T>(store: Store, keys: readonly string[], work: () => Promise<T>): Promise<T> {
  const busy = asking.get(store) ?? new Map<string, Promise<unknown>>();
  asking.set(store, busy);
  while (keys.some((key) => busy.has(key))) await Promise.allSettled(keys.map((key) => busy.get(key)));
  const done = work().finally(() => {
    for (const key of keys) busy.delete(key);
  });
  for (const key of keys) busy.set(key, done);
  return done;
}

/** A question is asked once, even when several acts or runs want it at the same moment. A null answer is never kept. */
export function openAnswerCache(store: Store): AnswerCache {
  const pending = new Map<string, Promise<ReadonlyMap<string, Answer>>>();

  return async (source, questions, ask) => {
    async function find(wanted: ReadonlyMap<string, Question>): Promise<ReadonlyMap<string, Answer>> {
      const cached = await store.cachedAnswers([...wanted.keys()]);
      const missing = [...wanted].filter(([key]) => !cached.has(key));
      if (missing.length === 0) return cached;
      const answers = await ask(missing.map(([, question]) => question));
      const fresh = new Map(
        missing.flatMap(([key], index) => (answers[index] ? [[key, answers[index]] as const] : [])),
      );
      await store.cacheAnswers(fresh);
      // Another machine may have asked meanwhile. Every run goes by the answer that was stored first.
      return new Map([...cached, ...(store.shared ? await store.cachedAnswers([...fresh.keys()]) : fresh)]);
    }

    const keyed = questions.map((question) => [computeHash(source, question), question] as const);
    // Claimed before the store is read, and released after it is written, so no second asker can slip between.
    const own = new Map(keyed.filter(([key]) => !pending.has(key)));
    const found = inTurn(store, [...own.keys()], () => find(own)).finally(() => {
      for (const key of own.keys()) pending.delete(key);
    });
    for (const key of own.keys()) pending.set(key, found);

    const wanted = keyed.map(async ([key]) => (await pending.get(key))?.get(key) ?? null);
    // Another act's failure must not end this call while its own request is still in flight.
    await Promise.allSettled([found, ...wanted]);
    return Promise.all(wanted);
  };
}
