import { diffArrays } from "diff";
import type { ScenarioContent } from "../../../core/saved-scenarios.js";

/** The lines that take the place of those of the base from `from` up to `to`. */
interface Hunk {
  readonly from: number;
  to: number;
  readonly lines: string[];
}

function listHunks(base: string[], next: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of diffArrays(base, next)) {
    const from = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    if (hunks.at(-1)?.to !== from) hunks.push({ from, to: from, lines: [] });
    const hunk = hunks.at(-1) as Hunk;
    hunk.to = at;
    if (added) hunk.lines.push(...value);
  }
  return hunks;
}

/** Neighbouring lines that were each changed are separate changes, of which only some may clash. */
function splitByLine(hunk: Hunk): Hunk[] {
  if (hunk.lines.length !== hunk.to - hunk.from) return [hunk];
  return hunk.lines.map((line, at) => ({ from: hunk.from + at, to: hunk.from + at + 1, lines: [line] }));
}

/** Lines added beside a part that is removed may belong to it, as a secret does to its actor, and must not pass to another. */
function isOrphaned(added: Hunk, removed: Hunk): boolean {
  const shrinks = removed.lines.length < removed.to - removed.from;
  return shrinks && added.lines.length > added.to - added.from && added.from <= removed.to && removed.from <= added.to;
}

function overlaps(a: Hunk, b: Hunk): boolean {
  if (isOrphaned(a, b) || isOrphaned(b, a)) return true;
  return (a.from < b.to && b.from < a.to) || (a.from === b.from && a.to === b.to);
}

/** Both sets of changes to a text. Where they clash, `mine` is taken. */
export function mergeTexts(base: string, mine: string, theirs: string): { text: string; hasClash: boolean } {
  const lines = base.split("\n");
  const listChanges = (text: string): Hunk[] => listHunks(lines, text.split("\n")).flatMap(splitByLine);
  const [own, others] = [listChanges(mine), listChanges(theirs)];
  const apart = others.filter((other) => !own.some((hunk) => overlaps(hunk, other)));
  const shared = new Set(own.map((hunk) => JSON.stringify(hunk)));
  const hasClash = others.some((other) => !apart.includes(other) && !shared.has(JSON.stringify(other)));
  // From the end, so that the places of the earlier ones hold.
  const hunks = [...own, ...apart].sort((a, b) => b.from - a.from || b.to - a.to);
  for (const { from, to, lines: put } of hunks) lines.splice(from, to - from, ...put);
  return { text: lines.join("\n"), hasClash };
}

/** Each stretch of lines that differs, as it is in one text and in the other. */
export function listChangedLines(one: string, other: string): (readonly [string, string])[] {
  const lines = one.split("\n");
  return listHunks(lines, other.split("\n")).map((hunk) => [
    lines.slice(hunk.from, hunk.to).join("\n"),
    hunk.lines.join("\n"),
  ]);
}

export function isSameContent(a: ScenarioContent, b: ScenarioContent): boolean {
  return a.text === b.text && a.documents.map(({ id }) => id).join() === b.documents.map(({ id }) => id).join();
}

export function mergeContents(
  base: ScenarioContent,
  mine: ScenarioContent,
  theirs: ScenarioContent,
): { content: ScenarioContent; hasClash: boolean } {
  const { text, hasClash } = mergeTexts(base.text, mine.text, theirs.text);
  const holds = ({ documents }: ScenarioContent, id: string): boolean => documents.some((each) => each.id === id);
  const added = mine.documents.filter(({ id }) => !holds(base, id));
  const left = theirs.documents.filter(
    ({ id, name }) => (holds(mine, id) || !holds(base, id)) && added.every((each) => each.name !== name),
  );
  return { content: { text, documents: [...left, ...added] }, hasClash };
}
