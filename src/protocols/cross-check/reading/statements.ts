import { findScale } from "../accounts/amounts.js";
import {
  type FinancialMeasure,
  findCaptioned,
  listStatementMeasures,
  normalizeCaption,
  type Statement,
} from "../accounts/measures.js";
import { removeDates } from "../accounts/periods.js";
import type { Paper } from "../accounts/schema.js";
import type { FoundTable, StatementTable } from "./tables.js";
import { findKind, isFooter, isNotesHeading, isTitle } from "./titles.js";

interface StatementCandidate extends FoundTable {
  readonly statement?: Statement;
  readonly title?: string;
  readonly isTagged: boolean;
}

const KINDS: readonly Statement[] = ["cashflow", "balance", "income"];
/** Tables with a statement's captions, whose figures are not the company's reported ones. */
const OTHER_BASIS =
  /\b(?:segments?|non-?GAAP|pro forma|parent(?: company| only)|of registrant|outlook|guidance|budget|forecast)\b|\((?:details?|parenthetical)\b/i;
/** The most lines that the foot of one page and the head of the next put inside a statement. */
const MOST_LINES_AT_PAGE_BREAK = 6;

function listMeasures({ rows }: Pick<StatementTable, "rows">, statement: Statement): FinancialMeasure[] {
  return listStatementMeasures(statement).filter((measure) => findCaptioned(measure, rows) !== undefined);
}

function classify(found: FoundTable, name: string, tagged: ReadonlySet<number>): StatementCandidate {
  const title = found.heading.findLast(isTitle);
  const isTagged = found.rows.filter(({ line }) => tagged.has(line)).length > 1;
  const candidate = { ...found, title, isTagged };
  if (!isTagged && found.heading.slice(-5).some((line) => line.length < 120 && OTHER_BASIS.test(line)))
    return candidate;
  const [likeliest] = KINDS.filter((kind) => listMeasures(found, kind).length >= 3).sort(
    (a, b) => listMeasures(found, b).length - listMeasures(found, a).length,
  );
  const named = title ? findKind(title) : (found.heading.map(findKind).findLast(Boolean) ?? findKind(name));
  return { ...candidate, statement: named ?? likeliest };
}

/** A statement may run over pages, each with the row of dates again. Its later part repeats none of its measures. */
function continues(first: StatementCandidate, next: StatementCandidate, isAdjacent: boolean): boolean {
  const { statement } = first;
  const dates = ({ periods }: StatementCandidate): string => periods.map(({ year }) => year).join();
  if (!statement || dates(first) !== dates(next) || first.isTagged !== next.isTagged) return false;
  const [had, added] = [listMeasures(first, statement), listMeasures(next, statement)];
  if (added.some((measure) => had.includes(measure))) return false;
  if (next.title) return next.statement === statement;
  return (
    isAdjacent &&
    added.length > 0 &&
    next.heading.length <= MOST_LINES_AT_PAGE_BREAK &&
    !OTHER_BASIS.test(next.heading.join())
  );
}

function joinPages(candidates: readonly StatementCandidate[]): StatementCandidate[] {
  const joined: StatementCandidate[] = [];
  for (const next of candidates) {
    // A footnote's table may stand between the two parts.
    const back = [1, 2].find((by) =>
      joined.slice(-by, joined.length - by + 1).some((first) => continues(first, next, by === 1)),
    );
    const first = back && joined.at(-back);
    if (first) joined.splice(-back, 1, { ...first, rows: [...first.rows, ...next.rows], after: next.after });
    else joined.push(next);
  }
  return joined;
}

/** The line on which the notes begin: their first heading after two statements, and so not in a list of contents. */
function findNotes({ text }: Paper, candidates: readonly StatementCandidate[]): number | undefined {
  const titled = candidates.filter(({ title, statement }) => title && statement);
  const second = titled.find(({ statement }) => statement !== titled[0]?.statement)?.rows[0]?.line ?? Infinity;
  const at = text.split("\n").findIndex((line, index) => index >= second && isNotesHeading(line));
  return at < 0 ? undefined : at + 1;
}

/** How much a table looks like one of the audited statements. Tags outweigh all else, then a title and its place. */
function scoreCandidate(candidate: StatementCandidate, statement: Statement, notes = Infinity): number {
  const { isTagged, title, after, rows } = candidate;
  return (
    (isTagged ? 100 : 0) +
    (title ? 6 : 0) +
    (/consolidated|group/i.test(title ?? "") ? 4 : 0) +
    (after.some(isFooter) ? 6 : 0) +
    ((rows[0]?.line ?? 0) < notes ? 4 : 0) +
    listMeasures(candidate, statement).length
  );
}

function chooseInReport(candidates: readonly StatementCandidate[], notes: number | undefined): StatementCandidate[] {
  const best = KINDS.flatMap((kind) =>
    candidates
      .filter((each) => each.statement === kind && (each.isTagged || each.title) && listMeasures(each, kind).length > 0)
      .sort((a, b) => scoreCandidate(b, kind, notes) - scoreCandidate(a, kind, notes))
      .slice(0, 1),
  );
  // The other tagged statements, such as comprehensive income, give no measure, but their sums and tags are checked.
  return candidates.flatMap((each) =>
    best.includes(each) ? each : each.isTagged && each.title ? { ...each, statement: undefined } : [],
  );
}

/** Beside a titled statement, an untitled table of the same periods is an extract or an analysis of it. */
function chooseInPaper(candidates: readonly StatementCandidate[]): StatementCandidate[] {
  const overlaps = (a: StatementCandidate, b: StatementCandidate): boolean =>
    a.periods.some(({ year, months }) => b.periods.some((each) => each.year === year && each.months === months));
  const isExtract = (table: StatementCandidate): boolean =>
    !table.title &&
    candidates.some((each) => each.title && each.statement === table.statement && overlaps(each, table));
  return candidates.filter((each) => each.statement && !isExtract(each));
}

function shortenTitle(title: string): string {
  const name = title.replace(/\*\*|^#+/g, "").replace(/\s*(?:[(|]|\bfor the\b|\bin (?:thou|mill)).*/i, "");
  return normalizeCaption(removeDates(name)) === "" ? title : name.trim();
}

/**
 * The company's own statements among a paper's tables. A whole report, known by its tags or by the heading of its
 * notes, has one of each kind, and many tables that only look like them.
 */
export function chooseStatements(
  paper: Paper,
  found: readonly FoundTable[],
): { tables: StatementTable[]; isReport: boolean } {
  const [name, tagged] = [found.length > 1 ? "" : (paper.file.split("/").at(-1) ?? ""), new Set(paper.tagged)];
  const candidates = joinPages(found.map((each) => classify(each, name, tagged)));
  const notes = findNotes(paper, candidates);
  const isReport = notes !== undefined || candidates.some(({ isTagged }) => isTagged);
  const chosen = isReport ? chooseInReport(candidates, notes) : chooseInPaper(candidates);
  // A unit that is stated once, above the first table or below the last, holds for the file.
  const last = (isReport ? chosen : candidates).at(-1)?.after ?? [];
  let scale = findScale(last.filter((line) => /\bin\b/i.test(line) && !/[1-9]/.test(line)).join("\n"));
  const tables = (isReport ? chosen : candidates).flatMap((candidate): StatementTable[] => {
    const { statement, title, periods, rows } = candidate;
    scale = candidate.scale ?? scale;
    if (!chosen.includes(candidate)) return [];
    const table = {
      ...{ file: paper.file, statement, scale },
      periods: periods.map((each) => (statement === "balance" ? { ...each, months: 0 } : each)),
      rows: rows.map((row) => ({
        ...row,
        place: title && (isReport || /^table/.test(row.place)) ? `${shortenTitle(title)}, ${row.place}` : row.place,
        // The caption of share capital speaks of shares, and its amounts are money.
        shape: statement === "balance" || statement === "cashflow" ? "money" : row.shape,
      })),
    };
    return [table];
  });
  return { tables, isReport };
}
