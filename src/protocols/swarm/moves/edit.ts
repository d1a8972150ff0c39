import { keepEndings } from "./line-endings.js";
import type { SwarmMove } from "./move.js";

export const editMove: SwarmMove = {
  usage: "EDIT path, then two fenced blocks: text that occurs exactly once in the file, and what replaces it",
  argument: "path",
  blocks: 2,
  adds: "edits",
  async apply({ bench, snapshot, edits }, { argument: path, blocks: [sought = "", replacement = ""] = [] }) {
    const old = edits.get(path) ?? (await bench.files.read(snapshot, path));
    if (old === null) return `${path} is not in the workspace, or is not UTF-8 text.`;
    const parts = old.replaceAll("\r\n", "\n").split(sought);
    const matches = Math.max(0, parts.length - 1);
    if (matches !== 1 || sought === "")
      return `The first block of an EDIT must match exactly one place in ${path}, and it matches ${matches}.`;
    edits.set(path, keepEndings(old, parts.join(replacement)));
  },
};
