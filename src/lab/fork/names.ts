import { DissensusError } from "../../core/errors.js";
import type { Cast, ObservedTopic } from "../../core/lens.js";
import { folded } from "../../core/names.js";
import { suggestion } from "../../scenario/file/names.js";
import { quoted } from "../../scenario/file/problem.js";

/** The items that answer to a typed name, in any letter case; at least one. The first of an item's names is its main one. */
function findByName<T>(typed: string, what: string, items: readonly T[], namesOf: (item: T) => string[]): [T, ...T[]] {
  const [first, ...rest] = items.filter((item) => namesOf(item).some((name) => folded(name) === folded(typed)));
  if (first !== undefined) return [first, ...rest];
  const known = items.flatMap((item) => namesOf(item).slice(0, 1));
  const remedy = known.length > 0 ? suggestion(typed, known) : "It has none yet. Choose a later turn.";
  throw new DissensusError("input.name", `${quoted(typed)} is not ${what} of this run.`, remedy);
}

export function findActor({ actors }: Cast, typed: string): string {
  return findByName(typed, "an actor", actors, ({ name }) => [name])[0].name;
}

export function findTopic({ topics }: Cast, typed: string): ObservedTopic {
  return findByName(typed, "a topic", topics, ({ id, question }) => [id, question])[0];
}

/** Several topics may each have an option of that name. */
export function findOptions(topics: readonly ObservedTopic[], typed: string): { topic: string; option: string }[] {
  const all = topics.flatMap(({ id: topic, options }) =>
    Object.entries(options).map(([option, words]) => ({ topic, option, words })),
  );
  return findByName(typed, "an option", all, ({ option, words }) => [option, words]);
}
