import { compare, isGuess } from "./comparison.js";
import { corrected, inFiscalYears } from "./corrections.js";
import { differingDetails } from "./details.js";
import type { Reading } from "./executor.js";
import { allFiguresOf, figuresOf, type ReadTable, rowOf } from "./figures.js";
import { brokenIdentities } from "./identities.js";
import { MEASURES, measuresOn } from "./measures.js";
import { type CheckedFigure, type Company, citationOf, type Finding } from "./schema.js";

export interface Review {
  readonly figures: readonly CheckedFigure[];
  readonly findings: readonly Finding[];
}

const NAMES = { income: "income statement", balance: "balance sheet", cashflow: "cash flow statement" };

/** What could not be read, so that silence about a figure is never taken for its being right. */
function gapsIn(company: string, table: ReadTable): Finding[] {
  const { file, statement = "income", scale } = table;
  const gap = (text: string): Finding => ({ company, kind: "gap", status: "open", text, citations: [] });
  const missing = measuresOn(statement).filter((measure) => !table.chosen[measure] && !MEASURES[measure].optional);
  const ragged = measuresOn(statement)
    .flatMap((measure) => rowOf(table, measure) ?? [])
    .filter(({ amounts }) => amounts.length === 0);
  const subject = `The ${NAMES[statement]} in ${file}`;
  return [
    ...(scale
      ? []
      : [
          gap(
            `${subject} states no unit, so its amounts were taken as they stand. If they are not, add a line such as "in thousands" above it.`,
          ),
        ]),
    ...(missing.length > 0
      ? [gap(`${subject} has no line that was known as: ${missing.map((each) => MEASURES[each].words).join(", ")}.`)]
      : []),
    ...ragged.map(({ place, label }) =>
      gap(
        `“${label}” in ${file}, ${place}, was not read: it does not have one number for each of the ${table.periods.length} periods.`,
      ),
    ),
  ];
}

/** A line under the right caption that fits nothing may be an error in the statement, so it is not dropped in silence. */
function overruled(company: string, read: ReadTable, table: ReadTable): Finding[] {
  return measuresOn(read.statement).flatMap((measure): Finding[] => {
    const [[was], [now]] = [figuresOf(company, read, measure), figuresOf(company, table, measure)];
    if (was?.by !== "caption" || now?.by !== "reviewer") return [];
    const text = `The XBRL's ${MEASURES[measure].words} is not on the line “${was.label}” of ${was.file}, but on “${now.label}”, which was used instead.`;
    return [{ company, kind: "mismatch", status: "open", text, citations: [was, now].map(citationOf) }];
  });
}

/** Checks one company's reading against its second sources and the accounting identities. */
export function review({ name, facts: given }: Company, reading: Reading): Review {
  const figuresIn = (tables: readonly ReadTable[]) => [
    ...tables.flatMap((each) => allFiguresOf(name, each)),
    ...reading.claims,
  ];
  const facts = inFiscalYears(given, figuresIn(reading.tables));
  const tables = reading.tables.map((table) => corrected(name, table, facts));
  const { figures, findings } = compare(figuresIn(tables), facts);
  const within = tables.flatMap((table, at) => [
    ...overruled(name, reading.tables[at] ?? table, table),
    ...differingDetails(name, table, facts),
    ...brokenIdentities(name, table, (figure) => isGuess(figure, figures)),
    ...gapsIn(name, table),
  ]);
  return { figures, findings: [...findings, ...within] };
}
