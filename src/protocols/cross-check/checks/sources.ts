import { splitIntoGroups } from "../../../core/groups.js";
import { agree, type Rounded } from "../accounts/amounts.js";
import { type FinancialMeasure, MEASURES } from "../accounts/measures.js";
import { describePeriod, isSamePeriod, type Period } from "../accounts/periods.js";
import type { Citation, Fact, Tag } from "../accounts/schema.js";

/** A number as one source gives it. */
export interface StatedNumber extends Citation {
  readonly value: number;
  readonly step: number;
}

/** What one filing's XBRL says of one measure and period. It has several values where a total's parts share its concept. */
export interface SecondSource {
  readonly file: string;
  readonly filed?: string;
  readonly tag?: Tag;
  /** The largest first. */
  readonly values: readonly StatedNumber[];
}

const IN_FULL = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });

export function confirms({ values }: Pick<SecondSource, "values">, number: Rounded): boolean {
  return values.some((each) => agree(each, number));
}

export function toStatedNumber({ file, concept, period, value, step, filed, tag }: Fact): StatedNumber {
  const dated = `${period.months === 12 ? `year to ${period.end}` : describePeriod(period)}${filed ? `, filed ${filed}` : ""}`;
  return { file, place: tag?.place ?? dated, label: concept, printed: IN_FULL.format(value), value, step };
}

export function listXbrlSources(facts: readonly Fact[], measure: FinancialMeasure, period: Period): SecondSource[] {
  const { concepts } = MEASURES[measure];
  const all = concepts.flat();
  const relevant = facts.filter(
    (fact) =>
      (fact.measure ? fact.measure === measure : all.includes(fact.concept)) && isSamePeriod(fact.period, period),
  );
  // A balance that gives only its year is that of the year's end, and not of a quarter's.
  const isUndated = period.months === 0 && !period.end;
  const ends = isUndated ? facts.flatMap((fact) => (fact.period.months === 12 ? [fact.period.end] : [])) : [];
  const dated = ends.length > 0 ? relevant.filter((fact) => ends.includes(fact.period.end)) : relevant;
  return splitIntoGroups(dated, ({ file, filed }) => `${file}\n${filed}`).flatMap((filing) => {
    const best = concepts.find((group) => filing.some(({ concept }) => group.includes(concept)));
    const given = filing.filter(({ concept, measure }) => measure || best?.includes(concept));
    // A filing repeats a figure, rounded, in its notes. That copy would agree with too much.
    const exact = given.filter((fact) => !given.some((other) => other.step < fact.step && agree(fact, other)));
    const values = exact.map(toStatedNumber).sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
    return filing.slice(0, 1).map(({ file, filed, tag }) => ({ file, filed, tag, values }));
  });
}

const getFolder = (file: string): string => file.slice(0, file.lastIndexOf("/") + 1);

/** Inline XBRL is its own file's. A list of one filing's facts is taken to be that of the papers in its folder. */
export function isOwnXbrl({ file, filed, tag }: Omit<SecondSource, "values">, paper: string): boolean {
  return tag ? file === paper : filed === undefined && getFolder(file) === getFolder(paper);
}

/** The paper's own XBRL. A separate file outranks the tags, which change with the digits that they wrap. */
export function findOwnXbrl(sources: readonly SecondSource[], paper: string): SecondSource[] {
  const own = sources.filter((source) => isOwnXbrl(source, paper));
  return own.some(({ tag }) => !tag) ? own.filter(({ tag }) => !tag) : own;
}

/** The paper's own XBRL, or else all that there is. */
export function pickDecidingSources(sources: readonly SecondSource[], paper: string): readonly SecondSource[] {
  const own = findOwnXbrl(sources, paper);
  return own.length > 0 ? own : sources;
}
