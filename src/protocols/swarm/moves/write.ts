import { keepEndings } from "./line-endings.js";
import type { SwarmMove } from "./move.js";

export const writeMove: SwarmMove = {
  usage: "WRITE path, then the whole new file in a fenced block",
  argument: "path",
  blocks: 1,
  adds: "edits",
  async apply({ bench, snapshot, edits, isVisible }, { argument: path, blocks: [text = ""] = [] }) {
    const stored = await bench.files.read(snapshot, path);
    if (!isVisible(path, stored ?? ""))
      return `${path} is too long to be shown to you whole, so it cannot be overwritten. Use EDIT.`;
    const old = edits.get(path) ?? stored;
    // The closing fence takes a block's last newline, which a file that ends in a blank line needs back.
    const endsBlank = text.endsWith("\n") && /\n\r?\n$/.test(old ?? "");
    edits.set(path, keepEndings(old, endsBlank ? `${text}\n` : text));
  },
};
