import { findNearestOption, type Topic } from "../../../mind/topic.js";
import { folded, isReserved, suggestion } from "../../../scenario/file/names.js";
import { type Complain, type Path, quoted } from "../../../scenario/file/problem.js";
import { readNumber } from "./range.js";

/** Gives the id that a reference means, or complains and gives nothing. */
export type Find = (typed: string, path: Path) => string | undefined;

export interface References {
  readonly complain: Complain;
  readonly topics: readonly Topic[];
  readonly actor: Find;
  readonly topic: Find;
  readonly concern: Find;
  optionOf(topic: string): Find;
}

export function buildReferences(
  topics: readonly Topic[],
  actors: readonly string[],
  concerns: readonly string[],
  complain: Complain,
): References {
  /** Something may be named by its id or by its words; an id wins. */
  function finder(
    what: string,
    named: readonly (readonly [id: string, words: string])[],
    withNone = 'List the topic\'s "options" first.',
  ): Find {
    const ids = named.map(([id]) => id);
    const byWords = named.map(([id, words]) => [folded(words), id] as const);
    const known = new Map([...byWords, ...ids.map((id) => [folded(id), id] as const)]);
    return (typed, path) => {
      const id = known.get(folded(typed));
      if (id !== undefined) return id;
      const fix = ids.length > 0 ? suggestion(typed, ids) : withNone;
      complain(path, `${quoted(typed)} is not ${what}.`, fix);
      return undefined;
    };
  }

  function valueFinder(topic: Topic): Find {
    return (typed, path) => {
      const value = readNumber(typed) ?? Object.keys(topic.options).find((id) => topic.options[id] === typed);
      if (value !== undefined && Object.hasOwn(topic.options, value)) return String(value);
      const fix =
        value === undefined
          ? `Write a number from ${topic.range?.from} to ${topic.range?.to}.`
          : `The nearest is ${findNearestOption(topic, Number(value))}.`;
      complain(path, `${quoted(typed)} is not a step of the range of ${quoted(topic.id)}.`, fix);
      return undefined;
    };
  }

  const options = new Map(
    topics.map((topic) => [
      topic.id,
      topic.range ? valueFinder(topic) : finder(`an option of ${quoted(topic.id)}`, Object.entries(topic.options)),
    ]),
  );
  return {
    complain,
    topics,
    actor: finder(
      "an actor",
      actors.map((name) => [name, name]),
    ),
    topic: finder(
      "a topic",
      topics.map(({ id, question }) => [id, question]),
    ),
    concern: finder(
      "the id of a concern",
      concerns.map((id) => [id, id]),
      'Give the concern an "id" first.',
    ),
    optionOf: (topic) => options.get(topic) ?? (() => undefined),
  };
}

/** Makes a check that each name given to it is new and usable. */
export function uniqueNames(what: string, complain: Complain): (name: string, path: Path) => void {
  const seen = new Set<string>();
  return (name, path) => {
    if (isReserved(name)) complain(path, `${quoted(name)} is a reserved word.`, "Choose another name.");
    else if (seen.has(folded(name))) complain(path, `There are two ${what} called ${quoted(name)}.`, "Rename one.");
    seen.add(folded(name));
  };
}

/** Rewrites a map whose keys are references, leaving out what cannot be resolved. */
export function rekeyed<From, To>(
  record: Readonly<Record<string, From>>,
  at: { readonly path: Path; readonly find: Find; readonly complain: Complain },
  change: (value: From, path: Path, id: string) => To | undefined,
): Record<string, To> {
  const entries = new Map<string, To>();
  for (const [typed, value] of Object.entries(record)) {
    const path = [...at.path, typed];
    const id = at.find(typed, path);
    if (id === undefined) continue;
    if (entries.has(id)) at.complain(path, `${quoted(id)} is given twice.`, "Remove one.");
    const changed = change(value, path, id);
    if (changed !== undefined) entries.set(id, changed);
  }
  return Object.fromEntries(entries);
}

interface Sided {
  readonly for?: string;
  readonly against?: string;
}

/** Resolves the option that a concern or an inject speaks for or against. */
export function getSide(item: Sided, topic: string, path: Path, references: References): Sided {
  if (item.for !== undefined && item.against !== undefined) {
    references.complain([...path, "against"], 'This has both "for" and "against".', "Keep one, or split it in two.");
  }
  const side = item.for === undefined ? "against" : "for";
  const typed = item[side];
  return typed === undefined ? {} : { [side]: references.optionOf(topic)(typed, [...path, side]) };
}
