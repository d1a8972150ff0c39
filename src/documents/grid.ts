import { checkLength } from "./limits.js";
import { resolveMarks } from "./marks.js";
import type { TextBlock } from "./passages.js";

/** A table's cell. The cells that a merged one covers are left out, unless they are given as `continues`. */
export interface GridCell {
  readonly blocks: readonly TextBlock[];
  readonly across?: number;
  readonly down?: number;
  /** It is merged with the cell above. */
  readonly continues?: boolean;
}

const MAX_SPAN = 100;
const REPEATED_CHARACTERS = 200;
/** A cell that holds more than this is a page's column, not a value. */
const VALUE_CHARACTERS = 2000;

/** An empty cell keeps its place between the bars, so that a value stays under its own heading. */
export function toRowBlock(cells: readonly string[]): TextBlock {
  const isEmpty = cells.every((cell) => cell.trim() === "");
  return { text: isEmpty ? "" : cells.map((cell) => cell.trim().replaceAll("|", "¦")).join(" | "), isRow: true };
}

/** What a merged cell shows in the other rows and columns that it covers. */
export function repeatCell(text: string): string {
  const [plain = ""] = resolveMarks(text).texts;
  return plain.length > REPEATED_CHARACTERS ? "(same)" : plain;
}

/** A block for each row. A row that only lays out a page gives the paragraphs in it. */
export function toTableBlocks(file: string, rows: readonly (readonly GridCell[])[]): TextBlock[] {
  const above: { text: string; until: number }[] = [];
  let characters = 0;
  return rows.flatMap((cells, row) => {
    const texts: string[] = [];
    let isLayout = false;
    function fillCovered(): void {
      for (let cover = above[texts.length]; cover && cover.until > row; cover = above[texts.length])
        texts.push(cover.text);
    }
    fillCovered();
    for (const { blocks, across = 1, down = 1, continues } of cells) {
      const own = blocks.map(({ text }) => text).join(" ");
      const text = continues && own.trim() === "" ? (above[texts.length]?.text ?? "") : own;
      isLayout ||= blocks.some(({ isRow }) => isRow) || own.length > VALUE_CHARACTERS;
      const copy = repeatCell(text);
      for (let covered = 0; covered < Math.min(across || 1, MAX_SPAN); covered++) {
        above[texts.length] = { text: copy, until: row + (down || 1) };
        texts.push(covered === 0 ? text : copy);
        characters += copy.length + 1;
      }
      fillCovered();
      checkLength(file, characters);
    }
    const [only] = cells;
    const isAlone = cells.length === 1 && texts.length <= (only?.across || 1);
    return isLayout || isAlone ? cells.flatMap(({ blocks }) => blocks) : [toRowBlock(texts)];
  });
}
