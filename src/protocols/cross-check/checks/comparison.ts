import { keepFirst, splitIntoGroups } from "../../../core/groups.js";
import { agree } from "../accounts/amounts.js";
import { MEASURES } from "../accounts/measures.js";
import { isSamePeriod } from "../accounts/periods.js";
import { type CheckedFigure, type CrossCheckFinding, type Fact, type Figure, toCitation } from "../accounts/schema.js";
import { describeAmount, describeSubject } from "../accounts/words.js";
import { confirms, findOwnXbrl, listXbrlSources, type SecondSource, type StatedNumber } from "./sources.js";
import { describeSplit, differBy, findSplitRatio, findSplits, type ShareSplit } from "./splits.js";

/** One figure compared with every other source for its measure and period. */
interface SourceComparison {
  readonly figure: Figure;
  readonly check: CheckedFigure["check"];
  /** Its own filing's XBRL gives it, so no share split or restatement could explain a difference. */
  readonly hasOwn: boolean;
  readonly support: readonly StatedNumber[];
  /** What each source that differs says. */
  readonly dissent: readonly StatedNumber[];
  /** The dissent that no share split accounts for. */
  readonly unexplained: readonly StatedNumber[];
}

const getStem = (file: string): string => file.replace(/\.\w+$/, "");
const isAlike = (a: Figure, b: Figure): boolean => a.measure === b.measure && isSamePeriod(a.period, b.period);

function findSources(
  figure: Figure,
  figures: readonly Figure[],
  facts: readonly Fact[],
): { xbrl: SecondSource[]; papers: SecondSource[] } {
  const others = figures.filter((other) => other !== figure && isAlike(other, figure));
  const papers = others.map((other) => ({ file: other.file, values: [other] }));
  return { xbrl: listXbrlSources(facts, figure.measure, figure.period), papers };
}

function findSplit(figure: Figure, other: StatedNumber, splits: readonly ShareSplit[]): ShareSplit | undefined {
  return MEASURES[figure.measure].shape === "money"
    ? undefined
    : splits.find(({ ratio }) => differBy(figure, other, ratio));
}

function compareWithSources(
  figure: Figure,
  { xbrl, papers }: ReturnType<typeof findSources>,
  splits: readonly ShareSplit[],
): SourceComparison {
  const said = ({ values }: SecondSource): StatedNumber[] =>
    [values.find((each) => agree(each, figure)) ?? values.slice(0, 1)].flat();
  const all = [...xbrl, ...papers].flatMap(said);
  const dissent = all.filter((each) => !agree(each, figure));
  const isSplit = (source: SecondSource): boolean =>
    !confirms(source, figure) && said(source).some((each) => findSplit(figure, each, splits));
  const own = findOwnXbrl(xbrl, figure.file);
  // The same statement in another format can contradict a figure, and cannot confirm it.
  const isCopy = (paper: SecondSource): boolean =>
    getStem(paper.file) === getStem(figure.file) && confirms(paper, figure);
  const deciding =
    [
      own,
      ...[xbrl, papers.filter((paper) => !isCopy(paper))].map((some) => some.filter((each) => !isSplit(each))),
    ].find((some) => some.length > 0) ?? [];
  const check =
    deciding.length === 0
      ? "unchecked"
      : deciding.some((source) => confirms(source, figure))
        ? "confirmed"
        : "disputed";
  const unexplained =
    check === "disputed" ? deciding.flatMap(said) : dissent.filter((each) => !findSplit(figure, each, splits));
  const support = all.filter((each) => agree(each, figure));
  return { figure, check, hasOwn: own.length > 0, support, dissent, unexplained };
}

/** Names the kind of mistake, if it is a common one, to help whoever looks into it. */
function describeLikelySlip(figure: Figure, other: StatedNumber, figures: readonly Figure[]): string {
  const scaled = (factor: number): boolean =>
    agree({ value: figure.value * factor, step: figure.step * Math.abs(factor) }, other);
  if (scaled(-1)) return "Only the sign differs.";
  if ([1e-6, 1e-3, 1e3, 1e6].some(scaled)) return "The digits agree, and the unit does not.";
  const beside = figures.filter(
    ({ file, place, measure }) => file === figure.file && place === figure.place && measure === figure.measure,
  );
  if (beside.some((each) => agree(each, other))) return "That value stands in another column of the same line.";
  return `The difference is ${describeAmount(Number(Math.abs(figure.value - other.value).toPrecision(12)))}.`;
}

/** A line that the model chose, and that no source confirms in any period. */
export function isGuess({ by, file, place }: Figure, figures: readonly CheckedFigure[]): boolean {
  return (
    by === "model" && !figures.some((each) => each.file === file && each.place === place && each.check === "confirmed")
  );
}

function listComparisonFindings(
  comparisons: readonly SourceComparison[],
  figures: readonly CheckedFigure[],
  splits: readonly ShareSplit[],
): CrossCheckFinding[] {
  // Among figures that are all disputed, a rounded one is more likely to be the misquoted one.
  const disputed = comparisons
    .filter(({ check }) => check === "disputed")
    .sort((a, b) => b.figure.step - a.figure.step);
  const comparison =
    disputed[0] ??
    comparisons.find(({ unexplained }) => unexplained.length > 0) ??
    comparisons.find(({ dissent }) => dissent.length > 0);
  const other = comparison?.unexplained[0] ?? comparison?.dissent[0];
  if (!comparison || !other) return [];
  const { figure } = comparison;
  const split = comparison.unexplained.length === 0 ? findSplit(figure, other, splits) : undefined;
  const stated = [
    figure,
    other,
    ...comparisons.flatMap((each) => [each.figure, ...each.support, ...each.dissent]),
    ...(split?.evidence ?? []),
  ];
  const citations = keepFirst(stated.map(toCitation), (each) => JSON.stringify(each));
  const opening = `${describeSubject(figure)} is ${describeAmount(figure.value)} in ${figure.file}, and ${describeAmount(other.value)} ${other.file === figure.file ? `at ${other.place}` : `in ${other.file}`}.`;
  const found = (
    kind: CrossCheckFinding["kind"],
    status: CrossCheckFinding["status"],
    more: string,
  ): CrossCheckFinding[] => [{ company: figure.company, kind, status, text: `${opening} ${more}`, citations }];
  if (split) {
    const why = `A ${describeSplit(split.ratio)} share split accounts for it: the filings' counts of shares differ by that ratio. Each is right on its own basis.`;
    return found("split", "explained", why);
  }
  const ratio = MEASURES[figure.measure].shape === "money" ? undefined : findSplitRatio(figure, other);
  const maybe = ratio && `A ${describeSplit(ratio)} share split would fit, but no count of shares shows one.`;
  if (disputed.length === 0)
    return found("revision", "open", maybe || "Another source confirms the first, so one filing may have restated it.");
  if (disputed.every((each) => isGuess(each.figure, figures))) {
    return found("mismatch", "open", "The model chose this line, and may have chosen wrongly.");
  }
  return maybe && !comparison.hasOwn
    ? found("mismatch", "open", maybe)
    : found("mismatch", "discrepancy", describeLikelySlip(figure, other, figures));
}

/** Checks each of a company's figures against its XBRL and its other papers. A finding cites every source. */
export function compare(
  figures: readonly Figure[],
  facts: readonly Fact[],
): { figures: CheckedFigure[]; findings: CrossCheckFinding[] } {
  const splits = findSplits(figures, (figure) => {
    const { xbrl, papers } = findSources(figure, figures, facts);
    return [...xbrl, ...papers].flatMap(({ values }) => values);
  });
  const comparisons = figures.map((figure) => compareWithSources(figure, findSources(figure, figures, facts), splits));
  const checked = comparisons.map(({ figure, check, support }) => ({
    ...figure,
    check,
    ...(check === "confirmed" && support.every(({ file }) => file === figure.file) && { onlyByTag: true }),
  }));
  const cases = splitIntoGroups(comparisons, ({ figure }) =>
    String(figures.findIndex((other) => other === figure || isAlike(other, figure))),
  );
  return { figures: checked, findings: cases.flatMap((each) => listComparisonFindings(each, checked, splits)) };
}
