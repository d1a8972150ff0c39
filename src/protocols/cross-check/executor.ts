import type { Voice } from "../../core/protocol.js";
import { decimalMarkIn } from "./amounts.js";
import { claimsIn } from "./announcements.js";
import { mayBe, type ReadTable } from "./figures.js";
import { MEASURES, type Measure, measuresOn, plain, type Statement } from "./measures.js";
import { captionQuestion, choicesFor } from "./prompts.js";
import type { Figure, Paper } from "./schema.js";
import { type Table, tablesIn } from "./tables.js";

/** What an executor found in one company's papers. */
export interface Reading {
  readonly tables: readonly ReadTable[];
  /** The figures that sentences state. */
  readonly claims: readonly Figure[];
}

/** The model must hold a line likelier to be the measure than all else together. */
const SURE = 0.5;

function byCaption(table: Table): ReadTable {
  const chosen = measuresOn(table.statement).flatMap((measure) => {
    const row = MEASURES[measure].captions
      .map((caption) => table.rows.findIndex((each) => mayBe(measure, each) && caption.test(plain(each.label))))
      .find((found) => found >= 0);
    return row === undefined ? [] : [[measure, { row, by: "caption" }]];
  });
  return { ...table, chosen: Object.fromEntries(chosen) };
}

/** An income statement runs from revenue down to earnings per share, so a line must lie between its neighbours. */
function isInOrder({ statement, chosen }: ReadTable, measure: Measure, row: number): boolean {
  if (statement !== "income") return true;
  const order: Measure[] = measuresOn(statement).filter((each) => MEASURES[each].shape !== "shares");
  return order.every((other, at) => {
    const placed = chosen[other]?.row;
    return placed === undefined || placed < row === at < order.indexOf(measure);
  });
}

/** Asks the model about the free lines that could be a measure for which no conventional caption was found. */
async function byModel(table: ReadTable, statement: Statement, voice: Voice): Promise<ReadTable> {
  const missing = measuresOn(statement).filter((measure) => !table.chosen[measure] && !MEASURES[measure].optional);
  const taken = Object.values(table.chosen).map(({ row }) => row);
  const free = [...table.rows.entries()].filter(
    ([row, each]) =>
      !taken.includes(row) &&
      each.amounts.length > 0 &&
      missing.some((measure) => mayBe(measure, each) && isInOrder(table, measure, row)),
  );
  const questions = free.map(([, { label }]) => captionQuestion(statement, label, voice.profile));
  const answers = await voice.weigh("caption", questions);
  const offers = free.flatMap(([row, each], at) =>
    missing.flatMap((measure) => {
      const belief = answers[at]?.[choicesFor(statement).indexOf(MEASURES[measure].choice)] ?? 0;
      return belief > SURE && mayBe(measure, each) ? [{ measure, row, belief }] : [];
    }),
  );
  let read = table;
  for (const { measure, row } of offers.sort((a, b) => b.belief - a.belief)) {
    if (read.chosen[measure] || !isInOrder(read, measure, row)) continue;
    read = { ...read, chosen: { ...read.chosen, [measure]: { row, by: "model" } } };
  }
  return read;
}

/** The model only ever points at a line. Every number is copied from that line by code. */
export async function readPapers(company: string, papers: readonly Paper[], voice: Voice | null): Promise<Reading> {
  const tables: ReadTable[] = [];
  const claims: Figure[] = [];
  for (const paper of papers) {
    const mark = decimalMarkIn(paper.text) ?? ".";
    const found = tablesIn(paper, mark);
    for (const table of found.tables) {
      if (!table.statement) continue;
      tables.push(voice ? await byModel(byCaption(table), table.statement, voice) : byCaption(table));
    }
    claims.push(...claimsIn(company, paper, found.prose, mark));
  }
  return { tables, claims };
}
