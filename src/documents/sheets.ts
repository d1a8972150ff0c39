import Papa from "papaparse";
import { parseCsv } from "./csv.js";
import { nameDrawing } from "./drawing.js";
import { repeatCell, toRowBlock } from "./grid.js";
import { checkLength } from "./limits.js";
import { markComment, markStyle, markUnread } from "./marks.js";
import type { TextBlock } from "./passages.js";
import { readParagraphs } from "./slides.js";
import { readWorkbook, type WorkbookCell } from "./workbook.js";
import { findAll } from "./xml.js";

/** Of separators that part the rows equally well, the earlier wins: amounts hold commas. */
const SEPARATORS = ["\t", ";", ",", "|"];
const SAMPLE_ROWS = 200;

export function readSheets(file: string, bytes: Uint8Array): TextBlock[] {
  let characters = 0;
  return readWorkbook(file, bytes).flatMap(({ name, isHidden, hiddenColumns, rows, drawings }) => {
    const used = new Set(
      rows.flatMap(({ cells }) => cells.flatMap((cell, at) => (cell.text || cell.comment ? at : []))),
    );
    const hidden = new Set(hiddenColumns);
    const blocks: TextBlock[] = rows.map(({ number, cells, ...row }) => {
      const texts = cells.flatMap((cell, at) =>
        used.has(at) ? showCell(cell, isHidden || row.isHidden || hidden.has(at)) : [],
      );
      characters += texts.reduce((sum, text) => sum + text.length, 0);
      checkLength(file, characters);
      const isTitle = cells.length > 1 && cells.slice(1).every(({ isCopy }) => isCopy) && !cells[0]?.isCopy;
      return { ...toRowBlock(isTitle ? texts.slice(0, 1) : texts), row: number };
    });
    for (const { row, element } of drawings) {
      const boxes = findAll(element, "txBody").flatMap((body) => readParagraphs(body, isHidden));
      blocks.push(...[...boxes, { text: nameDrawing(element) }].map((block) => ({ ...block, row })));
    }
    return blocks.map((block) => ({ ...block, part: `sheet “${name}”` }));
  });
}

function showCell({ text, runs, isCopy, isFormula, comment: note }: WorkbookCell, hidden: boolean): string {
  const shown = (runs ?? [{ text, isStruck: false }]).map((run) =>
    markStyle(run.text, { hidden, struck: run.isStruck }),
  );
  const own = shown.join("") + (isFormula ? markUnread("a formula with no saved result") : "");
  return (isCopy ? repeatCell(own) : own) + (note ? markComment(undefined, note) : "");
}

export function readCsv(file: string, contents: string): TextBlock[] {
  // Excel takes a first line such as "sep=;" for the separator, and does not show it as a row.
  const [hint = "", named] = /^"?sep=(.)"?\n/i.exec(contents.replace(/\r\n?/, "\n")) ?? [];
  const text = contents.replace(/\r\n?/g, "\n").slice(hint.length);
  const scores = SEPARATORS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text, { delimiter, preview: SAMPLE_ROWS });
    const widths = data.map((cells) => cells.length).filter((width) => width > 1);
    return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
  });
  const delimiter = named ?? SEPARATORS[scores.indexOf(Math.max(...scores))];
  return parseCsv(file, text, delimiter).map((cells, at) => {
    const width = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
    return { ...toRowBlock(cells.slice(0, width)), row: at + 1 };
  });
}
