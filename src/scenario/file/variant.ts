import type { Keyed } from "../../core/format.js";
import { folded } from "../../core/names.js";
import { nearest } from "./names.js";
import { type Problem, quoted } from "./problem.js";
import { getChild, getText, isEmpty, listItems, type MapTree, type Tree } from "./tree.js";

/** Applies a variant: maps merge, keyed lists merge item by item, other lists replace, and an empty value deletes. */
export function applyVariant(base: MapTree, change: MapTree, keyed: Keyed | undefined, problems: Problem[]): MapTree {
  return mergeMaps(base, change, (key, old, next) => {
    const keys = keyed?.get(key);
    return keys && next.kind !== "scalar" ? mergeItems(listItems(old), next, keys, problems) : merge(old, next);
  });
}

function merge(base: Tree, change: Tree): Tree {
  if (base.kind !== "map" || change.kind !== "map") return change;
  return mergeMaps(base, change, (_, old, next) => merge(old, next));
}

function mergeMaps(base: MapTree, change: MapTree, both: (key: string, old: Tree, next: Tree) => Tree): MapTree {
  const entries = new Map(base.entries);
  const spellings = new Map([...entries.keys()].map((key) => [folded(key), key]));
  for (const [typed, next] of change.entries) {
    const key = entries.has(typed) ? typed : (spellings.get(folded(typed)) ?? typed);
    const old = entries.get(key);
    if (old && isEmpty(next)) entries.delete(key);
    else entries.set(key, old ? both(key, old, next) : next);
  }
  return { kind: "map", line: change.line, entries };
}

/** The changes are a list of items, or a map from each item's name to its change, which is how one is deleted. */
function mergeItems(base: Tree[], change: Tree, keys: readonly [string, ...string[]], problems: Problem[]): Tree {
  const listNames = (item: Tree): string[] => keys.flatMap((key) => getText(getChild(item, key)) ?? []);
  const known = new Map(base.flatMap((item, index) => listNames(item).map((name) => [folded(name), index] as const)));
  const byName = change.kind === "map" && listNames(change).length === 0;
  const changes = byName ? [...change.entries] : listItems(change).map((item) => [listNames(item)[0], item] as const);

  const items = [...base];
  for (const [name = "", next] of changes) {
    const index = known.get(folded(name)) ?? -1;
    const old = items[index];
    if (old) {
      // The variant may spell the name in another case; the scenario's own spelling stays.
      const merged = merge(old, next);
      const own = getChild(old, keys[0]);
      const same = own && folded(getText(own) ?? "") === folded(name);
      items[index] = same ? withEntry(merged, keys[0], own) : merged;
    } else if (isEmpty(next)) {
      const meant = nearest(name, base.flatMap(listNames));
      const fix = meant === undefined ? "Remove this line." : `Did you mean ${quoted(meant)}?`;
      problems.push({ line: next.line, cause: `There is no ${quoted(name)} to delete.`, fix });
    } else items.push(byName ? withEntry(next, keys[0], { kind: "scalar", line: next.line, text: name }) : next);
  }
  return { kind: "list", line: change.line, items };
}

function withEntry(tree: Tree, key: string, value: Tree): Tree {
  return tree.kind === "map" ? { ...tree, entries: new Map(tree.entries).set(key, value) } : tree;
}
