import type { Format, Scenario } from "../core/format.js";
import { folded } from "../core/names.js";
import { readTree } from "./file/check-keys.js";
import { suggestion } from "./file/names.js";
import { type Problem, quoted, refusal } from "./file/problem.js";
import { getChild, getText, listItems, type MapTree } from "./file/tree.js";
import { applyVariant } from "./file/variant.js";
import { parseTree } from "./file/yaml.js";

/** YAML or JSON, and what to call it in an error. */
export interface ScenarioChange {
  readonly source: string;
  readonly text: string;
  /** The text holds only changes to actors, by name. */
  readonly cards?: boolean;
}

/** Applies the keys of a variant to a scenario that has already been read. Throws only `input.` errors. */
export function changeScenario(format: Format, scenario: Scenario, { source, text, cards }: ScenarioChange): Scenario {
  const read = format.toAuthored?.(scenario) ?? scenario;
  const base = parseTree(JSON.stringify("authored" in scenario ? scenario.authored : read), source) as MapTree;
  const typed = parseTree(text, source);
  if (typed.kind !== "map") {
    const example = cards ? "Ferry Company: { walkAway: 30 }" : "rounds: 2";
    const fix = `Write ${cards ? "an actor's name and " : ""}the keys that change, as in "${example}".`;
    throw refusal(source, [{ line: typed.line, cause: "This does not say what changes.", fix }]);
  }
  const problems = cards ? findUnknownActors(typed, base) : [];
  if (problems.length > 0) throw refusal(source, problems);
  const change = cards ? { ...typed, entries: new Map([["actors", typed]]) } : typed;
  const changed = readTree(format, applyVariant(base, change, format.keyed, problems), problems);
  if (!changed || problems.length > 0) throw refusal(source, problems);
  return changed;
}

/** In a variant, an unknown name adds an actor. In a change of card it is a mistake. */
function findUnknownActors(cards: MapTree, base: MapTree): Problem[] {
  const names = listItems(getChild(base, "actors")).flatMap((actor) => getText(getChild(actor, "name")) ?? []);
  return [...cards.entries]
    .filter(([typed]) => !names.some((name) => folded(name) === folded(typed)))
    .map(([typed, { line }]) => ({ line, cause: `${quoted(typed)} is not an actor.`, fix: suggestion(typed, names) }));
}
