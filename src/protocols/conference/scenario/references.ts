import type { Complain, Path } from "../../../core/format.js";
import { folded } from "../../../core/names.js";
import { findNearestOption, type Topic } from "../../../mind/topic.js";
import { suggestion } from "../../../scenario/file/names.js";
import { quoted } from "../../../scenario/file/problem.js";
import type { Find } from "../../../scenario/file/references.js";
import { readNumber } from "./range.js";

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
