import type { Complain, Path } from "../../../core/format.js";
import { folded } from "../../../core/names.js";
import { suggestion } from "../../../scenario/file/names.js";
import { quoted } from "../../../scenario/file/problem.js";
import type { ActionSide } from "./schema.js";

export interface Finder {
  /** The name as the scenario spells it; or nothing, with a complaint. */
  one(typed: string, path: Path): string | undefined;
  all(typed: readonly string[], path: Path): string[];
}

export function createFinder(what: string, names: readonly string[], complain: Complain): Finder {
  const known = new Map(names.map((name) => [folded(name), name]));
  function one(typed: string, path: Path): string | undefined {
    if (!known.has(folded(typed))) complain(path, `${quoted(typed)} is not ${what}.`, suggestion(typed, names));
    return known.get(folded(typed));
  }
  return { one, all: (typed, path) => [...new Set(typed.flatMap((each, at) => one(each, [...path, at]) ?? []))] };
}

/** The action that a concern or an inject speaks for or against. */
export function findSide(
  item: { readonly for?: string; readonly against?: string },
  path: Path,
  actions: Finder,
  complain: Complain,
): ActionSide | undefined {
  const [side, other] = (["for", "against"] as const).filter((each) => item[each] !== undefined);
  if (other) complain([...path, other], 'This has both "for" and "against".', "Keep one, or split it in two.");
  const action = side && actions.one(item[side] ?? "", [...path, side]);
  return side && action !== undefined ? { action, side } : undefined;
}
