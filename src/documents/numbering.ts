/** How one level of a list is numbered. */
export interface NumberingLevel {
  /** "1", "01", "a", "A", "i" or "I", as HTML and OpenDocument name them, or a name of Word's. */
  readonly format: string;
  /** Such as "%1.%2", where %1 is the number of the first level. */
  readonly template: string;
  readonly start: number;
  /** Only an item of a level above this one, counted from 0, restarts it. By default any higher item does. */
  readonly restartsAbove?: number;
  /** The higher levels show as digits, whatever their own format. */
  readonly isLegal?: boolean;
}

/** Counts the next item of a level, and gives its label. `counts` holds the list's current number at each level. */
export function countItem(
  counts: (number | undefined)[],
  levels: readonly (NumberingLevel | undefined)[],
  at: number,
): string {
  for (let higher = 0; higher < at; higher++) counts[higher] ??= levels[higher]?.start ?? 1;
  counts[at] = (counts[at] ?? (levels[at]?.start ?? 1) - 1) + 1;
  for (let lower = at + 1; lower < counts.length; lower++)
    if (at < (levels[lower]?.restartsAbove ?? lower)) counts[lower] = undefined;
  return (levels[at]?.template ?? "").slice(0, 100).replace(/%(\d+)%?/g, (_, number) => {
    const format = levels[number - 1]?.format ?? "1";
    return formatNumber(counts[number - 1] ?? 1, levels[at]?.isLegal && format !== "decimalZero" ? "1" : format);
  });
}

const ROMAN = { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };
const ORDINAL: Readonly<Record<string, string>> = { one: "st", two: "nd", few: "rd" };

/** A format that is not known here gives digits. */
export function formatNumber(number: number, format: string): string {
  if (format === "none" || format === "") return "";
  if (!(number >= 1 && number < 4000)) return String(number);
  if (/^(?:A|I|upperLetter|upperRoman)$/.test(format))
    return formatNumber(number, format === "I" || format === "upperRoman" ? "i" : "a").toUpperCase();
  if (format === "a" || format === "lowerLetter")
    return String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
  if (format === "i" || format === "lowerRoman") {
    const [letters, value] = Object.entries(ROMAN).find(([, value]) => value <= number) ?? ["", number];
    return letters + (number > value ? formatNumber(number - value, "i") : "");
  }
  if (format === "decimalZero" || format.startsWith("01")) return String(number).padStart(2, "0");
  if (/^ordinal|^1st/.test(format))
    return `${number}${ORDINAL[new Intl.PluralRules("en", { type: "ordinal" }).select(number)] ?? "th"}`;
  if (/^(?:chinese|japanese|taiwanese)Counting|^一/.test(format) && number < 100) {
    const digit = (value: number): string => " 一二三四五六七八九".charAt(value).trim();
    return (number >= 20 ? digit(Math.floor(number / 10)) : "") + (number >= 10 ? "十" : "") + digit(number % 10);
  }
  return String(number);
}
