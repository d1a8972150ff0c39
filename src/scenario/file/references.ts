import type { Complain, Path } from "../../core/format.js";
import { folded, isReserved } from "../../core/names.js";
import { quoted } from "./problem.js";

/** Gives the id that a reference means, or complains and gives nothing. */
export type Find = (typed: string, path: Path) => string | undefined;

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
