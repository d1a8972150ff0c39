import { type Amount, amountOf, type DecimalMark, scaleIn } from "./amounts.js";
import { MEASURES, measuresOn, plain, type Shape, type Statement } from "./measures.js";
import { datesIn, type Period, periodsOf, withoutDates } from "./periods.js";
import { type Paper, placeIn } from "./schema.js";

export interface Row {
  /** Counted from 1. */
  readonly line: number;
  readonly place: string;
  /** With the heading above it, if it means nothing alone, as "Diluted" does. */
  readonly label: string;
  readonly shape: Shape;
  /** One for each period, or none if they could not be matched to the columns. */
  readonly amounts: readonly Amount[];
}

export interface Table {
  readonly file: string;
  /** Absent from a table that is none of the three. */
  readonly statement?: Statement;
  /** The worth of 1. Absent if the table states no unit. */
  readonly scale?: number;
  readonly periods: readonly Period[];
  readonly rows: readonly Row[];
}

interface Split {
  readonly label: string;
  readonly cells: readonly string[];
}

const LONGEST_LINE = 600;
const LONGEST_LABEL = 160;
const DELIMITER = /[|\t]/;
const NO_AMOUNT = /%\)?$|^n\.?\/?[am]\.?$/i;
const DEPENDENT =
  /^(?:total|basic|(?:fully )?diluted|basic and diluted|assuming dilution|(?:dis)?continu\w+ operations|(?:the )?(?:owners|equity holders|shareholders) of .*)$/;

const TITLES: readonly (readonly [Statement, RegExp])[] = [
  ["cashflow", /cash[ _-]?flow/i],
  ["balance", /balance(?:[ _-]?sheet|\.|$)|financial (?:position|condition)/i],
  [
    "income",
    /statements? of (?!comprehensive)(?:\w+ )?(?:operations|income|earnings)|(?<!comprehensive )income[ _-]?(?:statement|\.|$)|profit (?:and|or|&) loss|P&L/i,
  ],
];

/** Tables with a statement's captions, whose figures are not the company's reported ones. */
const OTHER_BASIS = /\b(?:segments?|non-?GAAP|pro forma|parent company only|outlook|guidance|budget|forecast)\b/i;

/** Cells are parted by bars, tabs, semicolons or wide gaps; in text copied from a PDF, by single spaces. */
function split(line: string, mark: DecimalMark): Split {
  const closed = line.replace(/\p{Sc}\s*(?=[\d(−–—-])|\p{Sc} *(?=[|\t])/gu, "").replace(/(?<=\d)[\s|]+(?=[)%])/g, "");
  const delimiter = [DELIMITER, /;(?=\S)|;$/, / {2,}|\.{3,}/].find((each) => each.test(closed.trim()));
  const parts = closed.split(delimiter ?? " ").flatMap((part) => part.replace(/\*\*/g, "").trim() || []);
  const from = parts.findLastIndex((part) => !amountOf(part, mark) && !NO_AMOUNT.test(part)) + 1;
  return { label: parts.slice(0, from).join(" "), cells: parts.slice(from) };
}

/** A line that ends in dates, or in what may stand beside them, and holds no other number. */
function isHeader(line: string, isFirst: boolean): boolean {
  const dates = datesIn(line);
  const rest = withoutDates(line).replace(/000s?|\(\d\)/g, "");
  if (dates.length === 0 || /\d/.test(rest)) return false;
  const words = plain(rest).replace(
    /\b(?:notes?|fy|fiscal|years?|end(?:ed|ing)|as|at|of|for|the|to|in|(?:un)?audited|restated|change|variance|usd|eur|gbp|chf|[mk]|millions?|thousands?)\b/g,
    "",
  );
  if (words.trim() === "") return true;
  const after = line.slice(line.lastIndexOf(dates.at(-1) ?? "") + (dates.at(-1)?.length ?? 0));
  const isLast = plain(after) === "" || /^\W*[|\t]/.test(after);
  return dates.length > 1 && isLast && (isFirst || TITLES.some(([, title]) => title.test(line)));
}

/** The cells that stand under the periods, without a note's number before them or changes after them. */
function aligned(cells: readonly string[], header: string, columns: number, mark: DecimalMark): Amount[] {
  const hasNote = /\bnotes?\b/i.test(header) && cells.length > columns && /^\d\d?(?:\.\d\d?)?$/.test(cells[0] ?? "");
  const amounts = cells.slice(hasNote ? 1 : 0).flatMap((cell) => amountOf(cell, mark) ?? []);
  const hasChanges = /(?:change|variance|%)\W*$/i.test(header) && amounts.length <= columns + 2;
  const own = hasChanges ? amounts.slice(0, columns) : amounts;
  return own.length === columns ? own : [];
}

function shapeOf(label: string, heading: string, amounts: readonly Amount[]): Shape {
  const perShare = /\bper (?:\S+ ){0,3}(?:share|unit)(?![a-z])|\bEPS\b/i;
  const isSmall = amounts.every(({ value, step }) => value === 0 || (step < 1 && Math.abs(value) < 10_000));
  if (/\bshares\b/i.test(label) && /average|used in|outstanding|number of|dilut/i.test(label)) return "shares";
  if (perShare.test(label) || (isSmall && perShare.test(heading))) return "per-share";
  return "money";
}

function statementOf(titles: readonly string[], file: string, rows: readonly Row[]): Statement | undefined {
  if (titles.slice(-4).some((title) => title.length < 120 && OTHER_BASIS.test(title))) return undefined;
  const titled = (text: string) => TITLES.find(([, title]) => title.test(text))?.[0];
  const captioned = (statement: Statement): number =>
    measuresOn(statement).filter((measure) =>
      rows.some(({ label }) => MEASURES[measure].captions.some((caption) => caption.test(plain(label)))),
    ).length;
  const likeliest = TITLES.map(([statement]) => statement).sort((a, b) => captioned(b) - captioned(a))[0];
  const guess = likeliest && captioned(likeliest) >= 3 ? likeliest : undefined;
  return titles.map(titled).findLast(Boolean) ?? titled(file) ?? guess;
}

/** The tables of a text. `prose` has its lines, with those of tables left empty. */
export function tablesIn(paper: Paper, mark: DecimalMark): { tables: Table[]; prose: string[] } {
  const { file, text } = paper;
  const prose = text.split("\n");
  const drafts: { header: string; above: string[]; below: string[]; rows: Row[] }[] = [];
  let since: string[] = [];
  let heading = "";
  for (const [at, line] of prose.entries()) {
    if (!/[\p{L}\d]/u.test(line) || line.length > LONGEST_LINE) continue;
    const draft = drafts.at(-1);
    if (isHeader(line, !draft?.rows.length)) {
      // A dated title is no header if another follows it.
      const title = draft?.rows.length === 0 ? [...(drafts.pop()?.above ?? []), draft.header] : [];
      drafts.push({ header: line, above: [...title, ...since].slice(-8), below: [], rows: [] });
      [since, heading] = [[], ""];
      continue;
    }
    const { label, cells } = split(line, mark);
    const amounts = draft ? aligned(cells, draft.header, datesIn(draft.header).length, mark) : [];
    const isSentence = !/[|\t;]| {2}/.test(line) && (/\.$/.test(line.trim()) || amounts.length === 0);
    if (!draft || cells.length === 0 || isSentence) {
      since.push(line);
      if (draft?.rows.length === 0) draft.below.push(line);
      heading = label;
      continue;
    }
    const isWrapped = since.length > 0 && /^\p{Ll}/u.test(label) && /^\p{Lu}.*[^:]$/u.test(heading);
    const isDependent = isWrapped || DEPENDENT.test(plain(label));
    const topic = heading.replace(/:$/, "");
    const full = /^(?:total)?$/.test(plain(label)) ? `Total ${topic}` : isDependent ? `${topic} ${label}` : label;
    const shape = shapeOf(full, heading, amounts);
    draft.rows.push({
      line: at + 1,
      place: placeIn(paper, at + 1),
      label: full.trim().slice(0, LONGEST_LABEL),
      shape,
      amounts,
    });
    if (full.startsWith("Total")) heading = "";
    [since, prose[at]] = [[], ""];
  }
  const read = drafts.filter(({ rows }) => rows.some(({ amounts }) => amounts.length > 0));
  // A unit that is stated once, above the first table or below the last, holds for the file.
  let scale = scaleIn(since.filter((line) => /\bin\b/i.test(line) && !/[1-9]/.test(line)).join("\n"));
  const tables = read.map(({ header, above, below, rows }): Table => {
    const around = [...above, header, ...below].filter((each) => !/\d (?:million|billion|thousand)/i.test(each));
    scale = scaleIn(around.join("\n")) ?? scale;
    const statement = statementOf([...above, header], read.length > 1 ? "" : (file.split("/").at(-1) ?? ""), rows);
    const periods = periodsOf(header, above).map((each) => (statement === "balance" ? { ...each, months: 0 } : each));
    return { file, statement, scale, periods, rows };
  });
  return { tables, prose };
}
