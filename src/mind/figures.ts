/** A number in a text, however it was spelled. */
export interface SpokenFigure {
  readonly value: number;
  /** The word after it, such as "percent" or "months". Empty at the end of a sentence. */
  readonly unit: string;
}

const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";

const NUMBER_WORDS: ReadonlyMap<string, number> = new Map([
  ...SMALL.split(" ").map((word, at) => [word, at] as const),
  ...TENS.split(" ").map((word, at) => [word, 20 + 10 * at] as const),
]);

const SCALES: ReadonlyMap<string, number> = new Map(
  Object.entries({
    "hundred 百": 1e2,
    "thousand grand k 千": 1e3,
    "万 萬": 1e4,
    "lakh lakhs": 1e5,
    "million millions m mn mm mil mio": 1e6,
    "crore crores": 1e7,
    "亿 億": 1e8,
    "billion billions b bn": 1e9,
    "trillion tn": 1e12,
  }).flatMap(([words, scale]) => words.split(" ").map((word) => [word, scale] as const)),
);

/** Thousands set apart by any usual mark. */
const GROUPED = String.raw`[1-9]\d{0,2}(?:,\d\d(?=,\d))*(?:[,.'’ _]\d{3}(?!\d))+`;
const NUMERAL = new RegExp(String.raw`^(?:(${GROUPED})|(\d+))(?:[.,](\d+))?$`);
const TOKEN = new RegExp(String.raw`(?:${GROUPED}|\d+)(?:[.,]\d+)?|\p{sc=Han}|[\p{L}\p{M}]+|[^\s\p{Pd}]`, "gu");

/** Rewrites phrases that are hard to parse. A fourth decimal keeps "1.250 million" from being read as thousands. */
function normalise(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\b\d+\.\d{3}(?= ?[mb]illion)/g, (decimal) => `${decimal}0`)
    .replace(/%|\bper cent\b/g, " percent ")
    .replace(/\bhalf an? (?=[mb]illion)/g, "0.5 ")
    .replace(/\b(?:a )?quarter of an? (?=[mb]illion)/g, "0.25 ")
    .replace(/\ban? (?=hundred|thousand|[mb]illion)/g, "one ")
    .replace(/ and a half\b/g, " point five")
    .replace(/(?<=hundred|thousand|[mb]illion) and\b|(?<=thousand),(?= \w+ hundred)/g, "");
}

function readNumeral(token: string): number | undefined {
  const [, grouped, plain, fraction = "0"] = NUMERAL.exec(token) ?? [];
  const whole = grouped?.replace(/\D/g, "") ?? plain;
  return whole === undefined ? undefined : Number(`${whole}.${fraction}`);
}

/** Reads the longest number that starts at a token. */
function readNumber(tokens: readonly string[], start: number): { value: number; end: number } {
  let [total, group, end] = [0, 0, start];
  /** The next part must be less than this: "forty one" is one number, and "one forty" is two. */
  let room = Number.POSITIVE_INFINITY;
  let decimalPlace = 0;
  let lastScale = Number.POSITIVE_INFINITY;
  for (; end < tokens.length; end++) {
    const token = tokens[end] ?? "";
    const word = NUMBER_WORDS.get(token);
    const [part, scale] = [word ?? readNumeral(token), SCALES.get(token)];
    if (decimalPlace > 0 && word !== undefined && word < 10) {
      group += word / 10 ** decimalPlace++;
    } else if (part !== undefined && part < room) {
      // "Four thousand and five thousand" are two numbers.
      if ((SCALES.get(tokens[end + 1] ?? "") ?? 0) >= lastScale) break;
      group += part;
      room = word !== undefined && word >= 20 ? 10 : 0;
    } else if (scale !== undefined && group > 0) {
      [total, group] = scale === 100 ? [total, group * scale] : [total + group * scale, 0];
      [room, decimalPlace, lastScale] = [scale, 0, scale === 100 ? lastScale : scale];
    } else if (token === "point" && end > start && NUMBER_WORDS.has(tokens[end + 1] ?? "")) {
      [room, decimalPlace] = [0, 1];
    } else break;
  }
  return { value: Number((total + group).toPrecision(14)), end };
}

/** Reads 4100, 4,100, 4.100, 4 100, 4.1k and "forty-one hundred" alike. Number words are English. */
export function findFigures(text: string): SpokenFigure[] {
  const tokens = normalise(text).match(TOKEN) ?? [];
  const figures: SpokenFigure[] = [];
  for (let at = 0; at < tokens.length; ) {
    const { value, end } = readNumber(tokens, at);
    if (end > at) figures.push({ value, unit: tokens[end]?.match(/^\p{L}+/u)?.[0] ?? "" });
    at = Math.max(end, at + 1);
  }
  return figures;
}
