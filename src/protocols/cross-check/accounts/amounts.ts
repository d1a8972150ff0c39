/** A number as a statement prints it. */
export interface Amount {
  readonly printed: string;
  readonly value: number;
  /** The value of one unit in its last digit: 1 for 1,234 and 0.01 for 6.08. */
  readonly step: number;
}

export type DecimalMark = "." | ",";

const CURRENCY = /(?:\b[A-Z]{1,2})?\p{Sc}|\b(?:USD|EUR|GBP|CHF)/gu;
const NUMBER = /^([(<]?)([-+]?)(\d[\d.,' ]*|[.,]\d+)[pc]?([)>]?)(-?)[pc]?$/;
const GROUPED = {
  ".": /^(?:\d{1,3}(?:(?:,\d\d)*[,' ]\d{3})+|\d*)(?:\.(\d+))?$/,
  ",": /^(?:\d{1,3}(?:[.' ]\d{3})+|\d*)(?:,(\d+))?$/,
};

/** Which mark the text's own numbers show to be the decimal one. Null if they could be read either way, as 1.234 can. */
export function findDecimalMark(text: string): DecimalMark | null {
  const numbers = text.replace(/\b\d\d?\.\d\d?\.\d{4}\b/g, "").match(/\d[\d.,]*\d/g) ?? [];
  const votes = (pattern: RegExp): number => numbers.filter((number) => pattern.test(number)).length;
  const point = votes(/^[\d,]+\.(?:\d\d?|\d{4,})$|,\d{3}[,.]|^0\./);
  const comma = votes(/^[\d.]+,\d\d?$|\.\d{3}[.,]/);
  if (point !== comma) return point > comma ? "." : ",";
  return votes(/\.\d{3}$/) > votes(/,\d{3}$/) ? null : ".";
}

/** Brackets and minus signs of every kind are negative, and a dash alone is zero. */
export function readAmount(cell: string, mark: DecimalMark): Amount | undefined {
  const printed = cell.replace(CURRENCY, "").trim();
  const bare = printed
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/’/g, "'")
    .replace(/(?<=[\d)])\s*(?:\*+|\[\w\]|\([a-z]\))$/, "")
    .replace(/(?<!\d) +| +(?!\d)/g, "");
  if (/^(?:-+|nil)$/i.test(bare)) return { printed, value: 0, step: 1 };
  const [, open, sign, digits = "", close, trailing] = NUMBER.exec(bare) ?? [];
  const grouped = digits === "" ? null : GROUPED[mark].exec(digits);
  if (!grouped || Boolean(open) !== Boolean(close)) return undefined;
  const decimals = grouped[1]?.length ?? 0;
  const size = Number(`${digits.replace(/\D/g, "")}e-${decimals}`);
  return { printed, value: open || trailing || sign === "-" ? 0 - size : size, step: Number(`1e-${decimals}`) };
}

const SCALES: readonly (readonly [number, RegExp])[] = [
  [1e9, /\bbillions?\b|\bbn\b/i],
  [1e6, /\bmillions?\b|(?:\p{Sc}|\b(?:USD|EUR|GBP|CHF)) ?(?:m|mm|mn)\b|\bM(?:USD|EUR)\b/iu],
  [
    1e3,
    /\bthousands?\b|(?<![\d,.])['’]?000['’]?s?(?![\d,.])|(?:\p{Sc}|\b(?:USD|EUR|GBP|CHF)) ?k\b|\b[KT](?:USD|EUR)\b/iu,
  ],
];

/** The unit of money that a heading states. A unit that it gives only for shares is ignored. */
export function findScale(heading: string): number | undefined {
  const ofMoney = heading.replace(/(?<!and )\bshares?(?: \w+){0,4}? in (?:thousands|millions)/gi, "");
  const found = SCALES.map(([scale, pattern]) => ({ scale, at: ofMoney.search(pattern) })).filter(({ at }) => at >= 0);
  return found.sort((a, b) => a.at - b.at)[0]?.scale;
}

/** Multiplies without floating-point error, so that 1.1 million is exactly 1,100,000. */
export function multiply(value: number, scale: number): number {
  return Number((value * scale).toPrecision(15));
}

export type Rounded = Pick<Amount, "value" | "step">;

/** Whether the coarser of the two is the other, rounded. */
export function agree(a: Rounded, b: Rounded): boolean {
  return Math.abs(a.value - b.value) <= Math.max(a.step, b.step) * 0.500001;
}
