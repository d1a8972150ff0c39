import { toRowBlock } from "./grid.js";
import type { TextBlock } from "./passages.js";

/** A blank line ends a paragraph, and so does the start of a list's item. Lines that all hold tabs or bars are a table. */
export function readPlainText(text: string): TextBlock[] {
  return text
    .replace(/\r\n?/g, "\n")
    .split(/\n[^\S\n]*\n|\n(?=[ \t]*(?:[-*•]|\d{1,2}[.)]) )/)
    .flatMap((paragraph) => {
      const lines = paragraph.split("\n").filter((line) => line.trim() !== "");
      const isTable = lines.length > 1 && lines.every((line) => /[\t|]/.test(line)) && /\S *[\t|]/.test(paragraph);
      return isTable ? lines.map((line) => toRowBlock(line.split(/[\t|]/))) : [{ text: paragraph }];
    });
}
