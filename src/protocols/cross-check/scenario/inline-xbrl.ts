import { multiply } from "../accounts/amounts.js";
import { toPeriod } from "../accounts/periods.js";
import type { Fact, Tag } from "../accounts/schema.js";

/** An `ix:nonFraction` element. Its attributes' names are in lower case. */
export interface TaggedNumber {
  readonly attributes: Readonly<Record<string, string>>;
  readonly text: string;
}

/** An `xbrli:context` or an `xbrli:unit`: the elements inside it, named without their prefixes. */
export type XbrlResource = { readonly name: string; readonly dimension?: string; readonly text: string }[];

export const removePrefix = (name: string): string => name.slice(name.indexOf(":") + 1);

/** The digits of a tagged number, by the XBRL transformation registry's formats. Most numbers in words give none. */
function readDigits(text: string, format: string): string | undefined {
  const name = removePrefix(format).replaceAll("-", "");
  if (/^(?:fixedzero|zerodash|numdash)$/.test(name) || /^(?:no|none|nil|zero)$/i.test(text.trim())) return "0";
  const isComma = /^num(?:commadecimal|dotcomma|spacecomma|comma$)/.test(name);
  const digits = text.replace(isComma ? /[\s.'’]/g : /[\s,'’]/g, "").replace(",", ".");
  return /^(?:\d+\.?\d*|\.\d+)$/.test(digits) ? digits : undefined;
}

/** What a tag says. Undefined if it is nil, or has no number or no period. */
export function readTag(
  { attributes, text }: TaggedNumber,
  resources: ReadonlyMap<string, XbrlResource>,
): (Pick<Fact, "concept" | "period" | "value" | "step"> & Pick<Tag, "scope" | "isMoney" | "isPart">) | undefined {
  const { name = "", contextref = "", unitref = "", format = "", scale = "0", decimals, sign } = attributes;
  const [context = [], unit = []] = [resources.get(contextref), resources.get(unitref)];
  const day = (wanted: string): string | undefined =>
    context.find((each) => each.name === wanted)?.text.match(/\d{4}-\d\d-\d\d/)?.[0];
  const [start, end, digits] = [day("startdate"), day("enddate") ?? day("instant"), readDigits(text, format)];
  const worth = Number(`1e${scale}`);
  if (!end || digits === undefined || !Number.isFinite(worth)) return undefined;
  const members = context.flatMap(({ dimension, text }) => (dimension ? `${dimension}=${text}` : [])).sort();
  const measures = unit.flatMap(({ name, text }) => (name === "measure" ? text : []));
  const printedStep = Number(digits) === 0 ? 0 : multiply(10 ** -(digits.split(".")[1]?.length ?? 0), worth);
  return {
    concept: removePrefix(name),
    period: toPeriod(start, end),
    value: multiply(Number(digits), sign === "-" ? -worth : worth) + 0,
    // A tag may claim more precision than the digits that it wraps.
    step: Math.max(printedStep, Number(`1e${-Number(decimals)}`) || 0),
    scope: [name, start, end, ...measures, ...members].join(" "),
    isMoney: measures.length === 1 && /^iso4217:/i.test(measures[0] ?? ""),
    isPart: members.length > 0,
  };
}
