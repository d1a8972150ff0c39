import { type DecimalMark, multiply, readAmount } from "../accounts/amounts.js";
import { type FinancialMeasure, findCaptioned, normalizeCaption } from "../accounts/measures.js";
import { findDates, listLengths, type Period, readPeriods, removeDates } from "../accounts/periods.js";
import { describeCitedPlace, type Figure, type Paper } from "../accounts/schema.js";

const ANNOUNCED: readonly FinancialMeasure[] = [
  ...(["revenue", "gross_profit", "operating_income", "pretax_income", "net_income"] as const),
  ...(["eps_diluted", "operating_cash_flow", "investing_cash_flow", "financing_cash_flow", "total_assets"] as const),
];

const LONGEST_SENTENCE = 1000;
const UNITS: Readonly<Record<string, number>> = { k: 1e3, m: 1e6, b: 1e9, t: 1e12 };
const MONEY =
  /(?<open>[(−-])?(?:(?:\b[A-Z]{1,2})?\p{Sc}|\b(?:USD|EUR|GBP|CHF)) ?(?<number>[(−-]?\d(?:[\d.,]*\d)?\)?)(?: ?(?<unit>thousand|(?:[mb]|tr)illion|tn|bn|mn|[kmb])\b)?/giu;
/** What joins a caption to its level. "Rose by" and "up" lead to a change, which is not checked. */
const LINK =
  /(?:\b(?:was|were|of|totall?ed|reached|(?:came|amounted) to|(?:rose|grew|fell|increased|decreased|declined)(?: by)?(?: [\d.,]+ ?(?:%|per ?cent))?(?: year[ -]o\w+[ -]year)?,? to)|:)(?: a record|(?<loss>(?: an?)?(?: net)?(?: cash)? (?:loss|outflow|used?|usage|deficit)(?: of cash)? of| negative))? *$/i;
/** Where a caption may begin. Whatever else stands before it, as "Services" does before "revenue", is part of it. */
const OPENING = /^.*(?:[,;:•*]|\b(?:and|with|while|reported|posted|announced|recorded|generated|delivered|had)\b)/is;
/** An opening phrase that may name a part of the business, as "In Asia," does. */
const NARROWING = /^\W*((?:in|for|at|within) [^,]*),/i;
/** A caption that gives the sign in words. "Income (loss)" and "provided by (used in)" leave it to the number. */
const NEGATIVE =
  /^(?!.*\b(?:provided|generated|income(?! tax)|earnings|profit)\b).*\b(?:loss|used|outflows?|negative)\b/i;
const FILLER =
  /\b(?:the|an?|our|its|company|companys|group|record|gaap|consolidated|fiscal|full|year|first|second|third|fourth|half|for|in|of|ended|ending|as|at|fy)\b/g;
const NOT_REPORTED =
  /\b(?:expect\w*|outlook|guidance|forecast\w*|anticipat\w+|target\w*|will|would|adjusted|non-?gaap|underlying|excluding|pro forma|constant.currency|segment|division)\b/i;
/** What follows these words is of another period. */
const COMPARISON = /\b(?:compared|versus|vs|against|up|down|from (?=\W*\d|last|a year|the (?:prior|previous)))\b.*/is;

function findMeasure(words: string): FinancialMeasure | undefined {
  const caption = normalizeCaption(removeDates(words))
    .replace(/\beps\b/, "earnings per share")
    .replace(FILLER, " ")
    .replace(/ +/g, " ")
    .trim();
  if (
    /^(?:diluted )?(?:net )?(?:earnings|income|loss) per (?:diluted )?(?:common )?share(?: diluted)?$/.test(caption)
  ) {
    return caption.includes("diluted") ? "eps_diluted" : undefined;
  }
  return ANNOUNCED.find((measure) => findCaptioned(measure, [{ label: caption, shape: "money" }]) !== undefined);
}

/** The period that a text names, completed from the latest of that length before it. Null if it names several. */
function findPeriod(text: string, earlier: readonly Period[]): Period | null | undefined {
  const lengths = new Set(
    listLengths(text.replace(/(quarter|half|Q[1-4]) (?:of )?(?:the )?(?:fiscal|full)[ -]year/gi, "$1")),
  );
  if (lengths.size > 1) return null;
  const ended = /\b(?:end(?:ed|ing)|as (?:of|at)) (?:on )?(.{6,20}?(?:19|20)\d\d|\d{4}-\d\d-\d\d)/i.exec(text)?.[1];
  // "Years ended December 31, 2023 and 2024", or the same as a table's heading.
  if (/(?:19|20)\d\d *(?:\||,? and) *(?:19|20)\d\d/.test(text)) return null;
  // A full date with no "ended" before it is the date of the announcement, so only bare years count.
  const years = findDates(text).filter((date) => /^(?:FY ?\d\d|\d{4}(?:[/–-]\d+)?)$/i.test(date));
  if (!ended && new Set(years).size > 1) return null;
  const [named] = readPeriods(ended ?? years[0] ?? "", []);
  const [months = /\b(?:the year|fiscal|FY)/i.test(text) || named ? 12 : undefined] = lengths;
  if (months === undefined) return undefined;
  if (named?.end) return { ...named, months };
  const known = earlier.findLast((each) => each.months === months && (!named || each.year === named.year));
  const year = named?.year ?? earlier.at(-1)?.year;
  return known ?? (year === undefined ? null : { year, months });
}

/** Sentences, each with the line on which any of its characters stands. A sentence may be wrapped over lines. */
function splitSentences(lines: readonly string[]): { text: string; lineAt: (offset: number) => number }[] {
  let line = 1;
  const end =
    /(?<=(?<!\b(?:Inc|Corp|Ltd|Co|vs|[A-Z]|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec))[.!?])(?=\s)|(?=\n\s*?(?:\n|[-*•#] ))/;
  return lines
    .join("\n")
    .trimEnd()
    .split(end)
    .map((text) => {
      const first = line;
      const lineAt = (offset: number): number => first + text.slice(0, offset).split("\n").length - 1;
      line = lineAt(text.length);
      return { text: text.replaceAll("\n", " "), lineAt };
    });
}

/** Whether a phrase such as "in Asia" names something besides a period. */
function namesSegment(phrase = ""): boolean {
  return normalizeCaption(removeDates(phrase)).replace(FILLER, "").trim() !== "";
}

type AnnouncedFigure = Pick<Figure, "measure" | "value" | "step" | "label" | "printed">;

/** What one sum of money is said to be, from the words on either side of it. */
function readClaim(
  before: string,
  sum: RegExpExecArray,
  after: string,
  mark: DecimalMark,
): AnnouncedFigure | undefined {
  const link = LINK.exec(before);
  const isComparison = /\b(?:compared (?:with|to)|versus|against)\b[^;]*$/i.test(before);
  if (!link || isComparison || namesSegment(/^ (?:in|for|at) ((?:(?! and | compared )[^,.;])*)/.exec(after)?.[1]))
    return undefined;
  const phrase = before.slice(0, link.index).replace(/(?<=\d),(?= \d{4})/g, "");
  const label = phrase.replace(OPENING, "").replace(/^\W+/, "").trim();
  const { open, number = "", unit = "" } = sum.groups ?? {};
  const [measure, amount] = [findMeasure(label), readAmount(number.replace(/[()−-]/g, ""), mark)];
  if (!measure || !amount || (measure !== "eps_diluted" && /^ (?:per|a) /.test(after))) return undefined;
  const scale = /^thousand$/i.test(unit) ? 1e3 : (UNITS[unit.charAt(0).toLowerCase()] ?? 1);
  const isNegative = NEGATIVE.test(label) || link.groups?.loss || open || /^\D/.test(number);
  return {
    measure,
    label,
    printed: sum[0],
    value: multiply(amount.value, isNegative ? -scale : scale),
    step: multiply(amount.step, scale),
  };
}

/** The whole company's reported figures, where a sentence gives one under a conventional caption and a known period. */
export function findClaims(company: string, paper: Paper, prose: readonly string[], mark: DecimalMark): Figure[] {
  const claims: Figure[] = [];
  const periods: Period[] = [];
  let current: Period | null = null;
  for (const { text, lineAt } of splitSentences(prose)) {
    if (text.length > LONGEST_SENTENCE) continue;
    const own = text.replace(COMPARISON, "");
    const [named, sums] = [findPeriod(own, periods), [...text.matchAll(MONEY)]];
    const period: Period | null = named === undefined ? current : named;
    const isHeading = sums.length === 0 && !text.endsWith(".");
    // A year that a sentence mentions in passing does not govern the sentences after it.
    if (isHeading || !current || listLengths(own).length > 0) current = period;
    if (named) periods.push(named);
    if (NOT_REPORTED.test(text)) {
      if (isHeading) current = null;
      continue;
    }
    if (!period || namesSegment(NARROWING.exec(text)?.[1])) continue;
    for (const [at, sum] of sums.entries()) {
      const before = text.slice(sums[at - 1]?.index ?? 0, sum.index).replaceAll("**", "");
      const claim = readClaim(before, sum, text.slice(sum.index + sum[0].length), mark);
      const isBalance = claim?.measure === "total_assets";
      if (!claim || (isBalance && !period.end && period.months < 12)) continue;
      const where = { company, file: paper.file, place: describeCitedPlace(paper, lineAt(sum.index)) };
      claims.push({ ...claim, ...where, period: isBalance ? { ...period, months: 0 } : period, by: "caption" });
    }
  }
  return claims;
}
