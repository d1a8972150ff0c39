import { diffLines } from "diff";
import type { Merged, Snapshot } from "../core/sandbox.js";
import { getText, isSame, type TreeEntry, type Trees } from "./trees.js";

/** Replaces the base's lines from `start` up to `end`. */
interface Hunk {
  start: number;
  end: number;
  text: string;
}

/** Comparing takes time that grows with the square of this. Past it, a file counts as replaced whole. */
export const MOST_LINES_CHANGED = 4000;

function listHunks(base: string, side: string): Hunk[] {
  const parts = diffLines(base, side, { maxEditLength: MOST_LINES_CHANGED });
  if (!parts) return [{ start: 0, end: Infinity, text: side }];
  const hunks: Hunk[] = [];
  let line = 0;
  let open: Hunk | undefined;
  for (const { added, removed, count, value } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open) {
      open = { start: line, end: line, text: "" };
      hunks.push(open);
    }
    if (!added) line += count;
    if (open) Object.assign(open, { end: line, text: open.text + (added ? value : "") });
  }
  return hunks;
}

/** Null when the two sides change the same or neighbouring lines differently. A change that both made is made once. */
export function mergeText(base: string, ours: string, theirs: string): string | null {
  const lines = base.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const hunks = [...listHunks(base, ours), ...listHunks(base, theirs)].sort((a, b) => a.start - b.start);
  let merged = "";
  let last: Hunk | undefined;
  for (const hunk of hunks) {
    if (last && hunk.start === last.start && hunk.end === last.end && hunk.text === last.text) continue;
    if (last && hunk.start <= last.end) return null;
    merged += lines.slice(last?.end ?? 0, hunk.start).join("") + hunk.text;
    last = hunk;
  }
  return merged + lines.slice(last?.end ?? 0).join("");
}

export function merge(trees: Trees, base: Snapshot, ours: Snapshot, theirs: Snapshot): Merged {
  const edits: [string, TreeEntry | undefined][] = [];
  const conflicts: string[] = [];
  const added = trees.changes(base, ours).flatMap(({ path, before }) => (before ? [] : path));
  for (const { path, before, after } of trees.changes(base, theirs)) {
    const own = trees.find(ours, path);
    if (isSame(own, after)) continue;
    const crossed = after && added.some((other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`));
    if (isSame(own, before) && !crossed) {
      edits.push([path, after]);
      continue;
    }
    const [was = null, mine = null, other = null] = [before, own, after].map((entry) => getText(trees, entry));
    const text = was === null || mine === null || other === null ? null : mergeText(was, mine, other);
    if (text === null || !own || !after) conflicts.push(path);
    else edits.push([path, trees.entry(own.kind === before?.kind ? after.kind : own.kind, Buffer.from(text))]);
  }
  return { snapshot: trees.edit(ours, edits), conflicts };
}
