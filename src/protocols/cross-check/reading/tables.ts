import { type Amount, type DecimalMark, findScale, readAmount } from "../accounts/amounts.js";
import { type MeasureShape, normalizeCaption, type Statement } from "../accounts/measures.js";
import { findDates, type Period, readPeriods, removeDates } from "../accounts/periods.js";
import { describeCitedPlace, type Paper } from "../accounts/schema.js";
import { findKind, isFooter, isNotesHeading, isTitle } from "./titles.js";

export interface StatementRow {
  /** Counted from 1. */
  readonly line: number;
  readonly place: string;
  /** With the heading above it, if it means nothing alone, as "Diluted" does. */
  readonly label: string;
  readonly shape: MeasureShape;
  /** One for each period, or none if they could not be matched to the columns. */
  readonly amounts: readonly Amount[];
  /** Its numbers, if they could not be matched to the columns. */
  readonly unplaced?: readonly Amount[];
}

export interface StatementTable {
  readonly file: string;
  /** Absent from a table that is none of the three. */
  readonly statement?: Statement;
  /** What its amounts are multiplied by, such as 1,000. Absent if the table states no unit. */
  readonly scale?: number;
  readonly periods: readonly Period[];
  readonly rows: readonly StatementRow[];
}

/** A table as it stands in a text, before anything is known of its kind. */
export interface FoundTable extends Pick<StatementTable, "scale" | "periods" | "rows"> {
  /** The lines above its first row, with its row of dates. */
  readonly heading: readonly string[];
  /** The lines between its last row and the next table. */
  readonly after: readonly string[];
}

interface UnfinishedTable {
  readonly header: string;
  readonly above: readonly string[];
  readonly below: string[];
  readonly rows: StatementRow[];
  after: string[];
  isClosed?: boolean;
}

interface TableSplit {
  readonly label: string;
  readonly cells: readonly string[];
}

const LONGEST_LINE = 1500;
const LONGEST_LABEL = 160;
const DELIMITER = /[|\t]/;
const NO_AMOUNT = /%\)?$|^n\.?\/?[am]\.?$/i;
const DEPENDENT =
  /^(?:total|basic|(?:fully )?diluted|basic and diluted|assuming dilution|(?:dis)?continu\w+ operations|(?:the )?(?:owners|equity holders|shareholders) of .*)$/;

/** Cells are parted by bars, tabs, semicolons or wide gaps; in text copied from a PDF, by single spaces. */
function splitRow(line: string, mark: DecimalMark): TableSplit {
  const closed = line
    .replace(/\p{Sc}\s*(?=[\d(−–—-])|\p{Sc} *(?=[|\t])/gu, "")
    .replace(/(?<=\d)[\s|]+(?=[)%])|(?<=\()[\s|]+(?=\d)/g, "");
  const delimiter = [DELIMITER, /;(?=\S)|;$/, / {2,}|\.{3,}/].find((each) => each.test(closed.trim()));
  const parts = closed.split(delimiter ?? " ").flatMap((part) => part.replace(/\*\*/g, "").trim() || []);
  const from = parts.findLastIndex((part) => !readAmount(part, mark) && !NO_AMOUNT.test(part)) + 1;
  return { label: parts.slice(0, from).join(" "), cells: parts.slice(from) };
}

/** A line that ends in dates, or in what may stand beside them, and holds no other number but a par value. */
function isHeader(line: string, isExpected: boolean): boolean {
  const dates = findDates(line);
  const rest = removeDates(line).replace(/\([^()|]*\bexcept\b[^()|]*\)|000s?|\(\d\)/gi, "");
  if (dates.length === 0 || /\d/.test(rest)) return false;
  const words = normalizeCaption(rest).replace(
    /\b(?:notes?|fy|fiscal|years?|end(?:ed|ing)|as|at|of|for|the|to|in|(?:un)?audited|restated|adjusted|revised|recast|change|variance|usd|eur|gbp|chf|[mk]|millions?|thousands?)\b/g,
    "",
  );
  if (words.trim() === "") return true;
  const after = line.slice(line.lastIndexOf(dates.at(-1) ?? "") + (dates.at(-1)?.length ?? 0));
  const isLast =
    /^(?:(?:as )?(?:restated|adjusted|revised|recast))?$/.test(normalizeCaption(after)) || /^\W*[|\t]/.test(after);
  return dates.length > 1 && isLast && (isExpected || findKind(line) !== undefined || findScale(line) !== undefined);
}

/** The cells that stand under the periods, without a note's number before them or changes after them. */
function alignAmounts(cells: readonly string[], { header, below }: UnfinishedTable, mark: DecimalMark): Amount[] {
  const columns = findDates(header).length;
  const hasNote = /\bnotes?\b/i.test(header) && cells.length > columns && /^\d\d?(?:\.\d\d?)?$/.test(cells[0] ?? "");
  const amounts = cells.slice(hasNote ? 1 : 0).flatMap((cell) => readAmount(cell, mark) ?? []);
  const hasChanges = /(?:change|variance|%)\W*$/i.test(header) && amounts.length <= columns + 2;
  // Each period may have its share of sales beside it, with a per cent sign only on the first row.
  const hasShares = /%|percent/i.test(header + below.join()) && amounts.length === 2 * columns && !hasChanges;
  const own = hasChanges ? amounts.slice(0, columns) : amounts.filter((_, at) => !hasShares || at % 2 === 0);
  return own.length === columns ? own : [];
}

function inferShape(label: string, heading: string, amounts: readonly Amount[]): MeasureShape {
  const perShare = /\bper (?:\S+ ){0,3}(?:share|unit)(?![a-z])|\bEPS\b/i;
  const isSmall = amounts.every(({ value, step }) => value === 0 || (step < 1 && Math.abs(value) < 10_000));
  if (/\bshares\b/i.test(label) && /average|used in|outstanding|number of|dilut/i.test(label)) return "shares";
  if (perShare.test(label) || (isSmall && perShare.test(heading))) return "per-share";
  return "money";
}

function finishTable({ header, above, below, rows, after }: UnfinishedTable): FoundTable {
  // What stands before a title belongs to the page before.
  const own = above.slice(Math.max(0, above.findLastIndex(isTitle) - 1));
  const around = [...own, header, ...below].filter((each) => !/\d (?:million|billion|thousand)/i.test(each));
  const heading = [...above, header, ...below.filter(isTitle)];
  return { heading, after, rows, scale: findScale(around.join("\n")), periods: readPeriods(header, own) };
}

/** The tables of a text. `prose` has its lines, with those of tables left empty. */
export function findTables(paper: Paper, mark: DecimalMark): { tables: FoundTable[]; prose: string[] } {
  const prose = paper.text.split("\n");
  const drafts: UnfinishedTable[] = [];
  let since: string[] = [];
  let heading = "";
  for (const [at, line] of prose.entries()) {
    if (!/[\p{L}\d]/u.test(line) || line.length > LONGEST_LINE) continue;
    const draft = drafts.at(-1);
    if (isHeader(line, !draft?.rows.length || draft.isClosed === true)) {
      // A dated title is no header if another follows it.
      const title = draft?.rows.length === 0 ? [...(drafts.pop()?.above ?? []), draft.header] : [];
      drafts.push({ header: line, above: [...title, ...since].slice(-8), below: [], rows: [], after: [] });
      [since, heading] = [[], ""];
      continue;
    }
    const { label, cells } = splitRow(line, mark);
    const amounts = draft ? alignAmounts(cells, draft, mark) : [];
    const isSentence = !/[|\t]|;\S| {2}/.test(line) && (/\.$/.test(line.trim()) || amounts.length === 0);
    // A page's number, alone or in its footer, is no row.
    const isPageFoot = cells.length === 1 && amounts.length === 0 && /^$|\b(?:10-K|report|page)\b/i.test(label);
    if (!draft || draft.isClosed || cells.length === 0 || isSentence || isPageFoot) {
      since.push(line);
      if (draft?.rows.length === 0) draft.below.push(line);
      else if (draft)
        draft.isClosed ||= isFooter(line) || isNotesHeading(line) || (isTitle(line) && !/continued/i.test(line));
      if (cells.length > 0 && !isSentence) prose[at] = "";
      heading = label;
      continue;
    }
    const isWrapped = since.length > 0 && /^\p{Ll}/u.test(label) && /^\p{Lu}.*[^:]$/u.test(heading);
    const isDependent = isWrapped || DEPENDENT.test(normalizeCaption(label));
    const topic = heading.replace(/:$/, "");
    const full = /^(?:total)?$/.test(normalizeCaption(label))
      ? `Total ${topic}`
      : isDependent
        ? `${topic} ${label}`
        : label;
    const shape = inferShape(full, heading, amounts);
    draft.rows.push({
      line: at + 1,
      place: describeCitedPlace(paper, at + 1),
      label: full.trim().slice(0, LONGEST_LABEL),
      shape,
      amounts,
      ...(amounts.length === 0 && { unplaced: cells.flatMap((cell) => readAmount(cell, mark) ?? []) }),
    });
    if (full.startsWith("Total")) heading = "";
    [since, prose[at]] = [[], ""];
    draft.after = since;
  }
  return {
    tables: drafts.filter(({ rows }) => rows.some(({ amounts }) => amounts.length > 0)).map(finishTable),
    prose,
  };
}
