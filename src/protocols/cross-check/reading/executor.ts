import type { Voice } from "../../../core/protocol.js";
import { findDecimalMark } from "../accounts/amounts.js";
import {
  type FinancialMeasure,
  findCaptioned,
  listStatementMeasures,
  MEASURES,
  mayBe,
  type Statement,
} from "../accounts/measures.js";
import type { Figure, Paper } from "../accounts/schema.js";
import { agree } from "../checks/sources.js";
import { buildCaptionQuestion, listChoices } from "../policies/prompts.js";
import { findClaims } from "./announcements.js";
import type { ReadTable } from "./figures.js";
import { chooseStatements } from "./statements.js";
import { type FoundTable, findTables, type StatementTable } from "./tables.js";

export interface Remark extends Figure {
  /** Some table of its file has that number, so the sentence may be right of something else. */
  readonly isInTable: boolean;
}

/** What an executor found in one company's papers. */
export interface FileReading {
  readonly tables: readonly ReadTable[];
  /** The figures that sentences state. */
  readonly claims: readonly Figure[];
  /** The same from a whole report, where a sentence may speak of a segment or an investee without naming it. */
  readonly remarks?: readonly Remark[];
}

/** The model must hold a line likelier to be the measure than all else together. */
const SURE = 0.5;

function chooseByCaption(table: StatementTable): ReadTable {
  const chosen = (table.statement ? listStatementMeasures(table.statement) : []).flatMap((measure) => {
    const row = findCaptioned(measure, table.rows);
    return row === undefined ? [] : [[measure, { row, by: "caption" }]];
  });
  return { ...table, chosen: Object.fromEntries(chosen) };
}

/** An income statement runs from revenue down to earnings per share, so a line must lie between its neighbours. */
function isInOrder({ statement, chosen }: ReadTable, measure: FinancialMeasure, row: number): boolean {
  if (statement !== "income") return true;
  const order: FinancialMeasure[] = listStatementMeasures(statement).filter(
    (each) => MEASURES[each].shape !== "shares",
  );
  return order.every((other, at) => {
    const placed = chosen[other]?.row;
    return placed === undefined || placed < row === at < order.indexOf(measure);
  });
}

/** Asks the model about the free lines that could be a measure for which no conventional caption was found. */
async function byModel(table: ReadTable, statement: Statement, voice: Voice): Promise<ReadTable> {
  const missing = listStatementMeasures(statement).filter(
    (measure) => !table.chosen[measure] && !MEASURES[measure].optional,
  );
  const taken = Object.values(table.chosen).map(({ row }) => row);
  const free = [...table.rows.entries()].filter(
    ([row, each]) =>
      !taken.includes(row) &&
      each.amounts.length > 0 &&
      missing.some((measure) => mayBe(measure, each) && isInOrder(table, measure, row)),
  );
  const questions = free.map(([, { label }]) => buildCaptionQuestion(statement, label, voice.profile));
  const answers = await voice.weigh("caption", questions);
  const offers = free.flatMap(([row, each], at) =>
    missing.flatMap((measure) => {
      const belief = answers[at]?.[listChoices(statement).indexOf(MEASURES[measure].choice)] ?? 0;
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

function isInTable({ value, step, measure }: Figure, tables: readonly FoundTable[]): boolean {
  const scales = MEASURES[measure].shape === "money" ? [1, 1e3, 1e6] : [1];
  return tables.some(({ rows }) =>
    rows.some(
      (row) =>
        findCaptioned(measure, [row]) !== undefined &&
        row.amounts.some((cell) =>
          scales.some((scale) => agree({ value, step }, { value: cell.value * scale, step: 0 })),
        ),
    ),
  );
}

/** The model only ever points at a line. Every number is copied from that line by code. */
export async function readPapers(company: string, papers: readonly Paper[], voice: Voice | null): Promise<FileReading> {
  const tables: ReadTable[] = [];
  const claims: Figure[] = [];
  const remarks: Remark[] = [];
  for (const paper of papers) {
    const mark = findDecimalMark(paper.text) ?? ".";
    const found = findTables(paper, mark);
    const chosen = chooseStatements(paper, found.tables);
    for (const table of chosen.tables.map(chooseByCaption)) {
      // The reviewer finds a tagged statement's measures by their tags.
      tables.push(voice && table.statement && !paper.tagged ? await byModel(table, table.statement, voice) : table);
    }
    const said = findClaims(company, paper, found.prose, mark);
    if (!chosen.isReport) claims.push(...said);
    else remarks.push(...said.map((each) => ({ ...each, isInTable: isInTable(each, found.tables) })));
  }
  return { tables, claims, remarks };
}
