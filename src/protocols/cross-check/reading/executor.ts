import { agree, findDecimalMark } from "../accounts/amounts.js";
import { findCaptioned, listStatementMeasures, MEASURES } from "../accounts/measures.js";
import type { Figure, Paper } from "../accounts/schema.js";
import { findClaims } from "./announcements.js";
import type { ReadTable } from "./figures.js";
import { chooseStatements } from "./statements.js";
import { type FoundTable, findTables, type StatementTable } from "./tables.js";

/** A figure that a sentence of an annual report states. */
export interface FigureRemark extends Figure {
  /** Some table of its file has that number, so the sentence may be right of something else. */
  readonly isInTable: boolean;
}

/** What an executor found in one company's papers. */
export interface FileReading {
  readonly tables: readonly ReadTable[];
  /** The figures that sentences state. */
  readonly claims: readonly Figure[];
  /** The same from a whole report, where a sentence may speak of a segment or an investee without naming it. */
  readonly remarks?: readonly FigureRemark[];
}

function chooseByCaption(table: StatementTable): ReadTable {
  const chosen = (table.statement ? listStatementMeasures(table.statement) : []).flatMap((measure) => {
    const row = findCaptioned(measure, table.rows);
    return row === undefined ? [] : [[measure, { row, by: "caption" }]];
  });
  return { ...table, chosen: Object.fromEntries(chosen) };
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

/** Finds rows by their captions, and then by `findMoreRows`. That can only point at a row: code copies every number. */
export async function readPapers(
  company: string,
  papers: readonly Paper[],
  findMoreRows = async (table: ReadTable) => table,
): Promise<FileReading> {
  const tables: ReadTable[] = [];
  const claims: Figure[] = [];
  const remarks: FigureRemark[] = [];
  for (const paper of papers) {
    const mark = findDecimalMark(paper.text) ?? ".";
    const found = findTables(paper, mark);
    const chosen = chooseStatements(paper, found.tables);
    for (const table of chosen.tables.map(chooseByCaption)) {
      // The reviewer finds a tagged statement's measures by their tags.
      tables.push(paper.tagged ? table : await findMoreRows(table));
    }
    const said = findClaims(company, paper, found.prose, mark);
    if (!chosen.isReport) claims.push(...said);
    else remarks.push(...said.map((each) => ({ ...each, isInTable: isInTable(each, found.tables) })));
  }
  return { tables, claims, remarks };
}
