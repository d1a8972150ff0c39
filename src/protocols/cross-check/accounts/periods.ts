/** What a column covers. */
export interface Period {
  /** Of its last day, or as the statement names it where it gives no day. */
  readonly year: number;
  /** Its last day, as 2024-12-31. */
  readonly end?: string;
  /** Its length; 0 for a balance, which is of one day. */
  readonly months: number;
  /** Such as Q2 or H1, where the column is so named. */
  readonly part?: string;
}

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH = `\\b(?:${MONTHS.join("|")})[a-z]{0,6}\\b\\.?`;
const DAY = "\\b\\d\\d?(?:st|nd|rd|th)?(?!\\d)";
const MONTH_DAY = new RegExp(`${DAY}[ -]${MONTH}|${MONTH} +${DAY}`, "gi");
const YEAR = "(?:19|20)\\d\\d";
const DATE = new RegExp(
  [
    `(?:${MONTH_DAY.source})[, -]*${YEAR}\\b`,
    `\\b${YEAR}[/.-]\\d\\d[/.-]\\d\\d\\b`,
    `${DAY}-${MONTH}-\\d\\d\\b|\\b\\d\\d?/\\d\\d?/\\d\\d\\b`,
    `\\b\\d\\d?[./]\\d\\d?[./]${YEAR}\\b`,
    `(?<![\\d,.])${YEAR}(?:[/–-](?:20)?\\d\\d)?(?![,.]?\\d)`,
    "\\bFY ?\\d\\d\\b",
  ].join("|"),
  "gi",
);

const LENGTHS: readonly (readonly [number, string])[] = [
  [3, "(?:three|3)[ -]months?|1[2-7] weeks|quarter(?:s|ly)?|Q[1-4]"],
  [6, "(?:six|6)[ -]months?|2[4-7] weeks|half[ -]year|H[12]"],
  [9, "(?:nine|9)[ -]months?|(?:3[69]|40) weeks"],
  [
    12,
    "(?:twelve|12)[ -]months?|(?:5[23]|fifty-t(?:wo|hree))[ -]weeks?|years? end(?:ed|ing)|(?:full|fiscal)[ -]year|annual|for the year",
  ],
];
const LENGTH = new RegExp(`\\b(?:${LENGTHS.map(([, words]) => `(${words})`).join("|")})\\b`, "gi");

/** The lengths of period that a text names, in order. */
export function listLengths(text: string): number[] {
  return [...text.matchAll(LENGTH)].map(([, ...groups]) => LENGTHS[groups.findIndex(Boolean)]?.[0] ?? 12);
}

export function findDates(text: string): string[] {
  return text.match(DATE) ?? [];
}

export function removeDates(text: string): string {
  return text.replace(DATE, " ").replace(MONTH_DAY, " ").replace(LENGTH, " ");
}

function getDay(date: string): [month: number, day: number] | undefined {
  const [words] = date.match(MONTH_DAY) ?? [];
  if (words) return [MONTHS.findIndex((name) => words.toLowerCase().includes(name)) + 1, Number(/\d+/.exec(words))];
  const [first = 0, second = 0, third] = date.match(/\d+/g)?.map(Number) ?? [];
  if (third === undefined) return undefined;
  if (first > 31) return [second, third];
  // 01/02/2024 could be either day, so only its year is taken.
  return first > 12 ? [second, first] : second > 12 ? [first, second] : undefined;
}

function getYear(date: string): number {
  const short = /^(?:FY ?|\d{4}[/–-](?:20)?|\d\d?[/-]\w+[/-])(\d\d)$/i.exec(date)?.[1];
  return short ? 2000 + Number(short) : Number(/\d{4}/.exec(date));
}

/** Finds the heading of a column, where a heading such as "Three months ended" spans several. */
function spreadOverColumns<T>(items: readonly T[], column: number, columns: number): T | undefined {
  return columns % items.length === 0 ? items[Math.floor((column * items.length) / columns)] : items.at(-1);
}

/** The columns of a header line. The lines `above` may give their days and lengths. */
export function readPeriods(header: string, above: readonly string[]): Period[] {
  const dates = findDates(header);
  const nearest = <T>(find: (line: string) => T[]): T[] =>
    [...above, header].map(find).findLast((found) => found.length > 0) ?? [];
  const days = nearest((line) => [...(line.match(MONTH_DAY) ?? [])]);
  const parts = nearest((line) => [...(line.match(/\b(?:Q[1-4]|H[12])\b/gi) ?? [])]);
  const own = header.split(DATE).map((before) => listLengths(before.replace(/\bFY ?$/i, "annual"))[0]);
  const lengths = own.slice(0, dates.length).every(Boolean) ? own.slice(0, dates.length) : nearest(listLengths);
  return dates.map((date, at) => {
    const year = getYear(date);
    const day = getDay(date) ?? getDay(spreadOverColumns(days, at, dates.length) ?? "");
    const end = day && [year, ...day].map((part) => String(part).padStart(2, "0")).join("-");
    const months = spreadOverColumns(lengths, at, dates.length) ?? 12;
    const part = spreadOverColumns(parts, at, dates.length)?.toUpperCase();
    return {
      year,
      ...(end && !Number.isNaN(Date.parse(end)) && { end }),
      months,
      ...(part && months < 12 && { part }),
    };
  });
}

export function countDays(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / 86_400_000;
}

const DAYS_A_MONTH = 30.44;

/** An XBRL period. A balance has no start. */
export function toPeriod(start: string | null | undefined, end: string): Period {
  // Quarters of 12 to 17 weeks are all quarters.
  const length = start ? countDays(start, end) / DAYS_A_MONTH : 0;
  return { year: Number(end.slice(0, 4)), end, months: length < 2.5 ? Math.ceil(length) : 3 * Math.round(length / 3) };
}

/** A year of 52 or 53 weeks ends within a week of its nominal day. */
export function isSamePeriod(a: Period, b: Period): boolean {
  if (a.months !== b.months || Math.abs(a.year - b.year) > 1) return false;
  if (a.end && b.end) return a.end === b.end || Math.abs(countDays(a.end, b.end)) <= 7;
  // A quarter with neither a day nor a number could be any of four.
  return a.year === b.year && (a.months % 12 === 0 || (a.part !== undefined && a.part === b.part));
}

export function describePeriod({ year, end, months, part }: Period): string {
  if (part) return `${part} ${year}`;
  if (months === 0) return end ?? `the end of ${year}`;
  if (months === 12) return String(year);
  return `${months} months ${end ? `to ${end}` : `of ${year}`}`;
}
