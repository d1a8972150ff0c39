import { folded } from "../file/names.js";
import type { Problem } from "../file/problem.js";
import { childOf, isEmpty, itemsOf, type MapTree, type Tree, textOf } from "../file/tree.js";

interface Feature {
  readonly name: string;
  /** The top-level list whose items have the key; without it, the scenario itself has. */
  readonly within?: string;
  readonly key: string;
  readonly when?: (value: Tree) => boolean;
  readonly instead: string;
}

function says(...words: string[]): (value: Tree) => boolean {
  return (value) => words.includes(folded(textOf(value) ?? ""));
}

const NAME_A_MODEL = "Name a model, or leave it out.";

const FEATURES: readonly Feature[] = [
  { name: '"agenda: together"', key: "agenda", when: says("together"), instead: 'Use "in-order".' },
  { name: '"chair: false"', key: "chair", when: says("false", "no", "off", "none"), instead: "Leave it out." },
  { name: '"model: human"', within: "chair", key: "model", when: says("human"), instead: NAME_A_MODEL },
  { name: '"range"', within: "topics", key: "range", instead: 'List a few values under "options".' },
  { name: '"adjust"', within: "actors", key: "adjust", instead: 'Use "scores" and "redLines" alone.' },
  {
    name: 'A "walkAway" drawn from a range',
    within: "actors",
    key: "walkAway",
    when: ({ kind }) => kind === "list",
    instead: "Give one number.",
  },
  { name: '"votes"', within: "actors", key: "votes", instead: "Leave it out: every actor has one vote." },
  { name: '"model: human"', within: "actors", key: "model", when: says("human"), instead: NAME_A_MODEL },
  { name: '"set"', within: "injects", key: "set", instead: "Change the actor in a variant." },
];

/** The parts of the format that cannot be played yet. */
export function unsupportedIn(tree: MapTree): Problem[] {
  return FEATURES.flatMap(({ name, within, key, when, instead }) =>
    (within ? itemsOf(childOf(tree, within)) : [tree]).flatMap((owner) => {
      const value = childOf(owner, key);
      if (!value || isEmpty(value) || when?.(value) === false) return [];
      return [{ line: value.line, cause: `${name} is not supported yet.`, fix: instead }];
    }),
  );
}
