import { splitIntoGroups } from "../../../core/groups.js";
import { MEASURES } from "../reading/measures.js";
import { isSame } from "../reading/periods.js";
import { type CheckedFigure, type CrossCheckFinding, type Fact, type Figure, toCitation } from "../schema.js";
import { amountWords, getSubject } from "../words.js";
import { differBy, findSplits, ratioBetween, type Split, splitWords } from "./splits.js";
import { agree, agrees, findOwn, listWitnesses, type Stated, type Witness } from "./witnesses.js";

/** One figure against all else that speaks of its measure and period. */
interface Hearing {
  readonly figure: Figure;
  readonly check: CheckedFigure["check"];
  /** Its own filing's XBRL speaks of it, so no split or restatement can come between them. */
  readonly hasOwn: boolean;
  readonly support: readonly Stated[];
  /** What each source that differs says. */
  readonly dissent: readonly Stated[];
  /** The dissent that no share split accounts for. */
  readonly unexplained: readonly Stated[];
}

const getStem = (file: string): string => file.replace(/\.\w+$/, "");
const isAlike = (a: Figure, b: Figure): boolean => a.measure === b.measure && isSame(a.period, b.period);

function buildSources(
  figure: Figure,
  figures: readonly Figure[],
  facts: readonly Fact[],
): { xbrl: Witness[]; papers: Witness[] } {
  const others = figures.filter((other) => other !== figure && isAlike(other, figure));
  const papers = others.map((other) => ({ file: other.file, values: [other] }));
  return { xbrl: listWitnesses(facts, figure.measure, figure.period), papers };
}

function splitBetween(figure: Figure, other: Stated, splits: readonly Split[]): Split | undefined {
  return MEASURES[figure.measure].shape === "money"
    ? undefined
    : splits.find(({ ratio }) => differBy(figure, other, ratio));
}

function hear(figure: Figure, { xbrl, papers }: ReturnType<typeof buildSources>, splits: readonly Split[]): Hearing {
  const said = ({ values }: Witness): Stated[] =>
    [values.find((each) => agree(each, figure)) ?? values.slice(0, 1)].flat();
  const all = [...xbrl, ...papers].flatMap(said);
  const dissent = all.filter((each) => !agree(each, figure));
  const isSplit = (witness: Witness): boolean =>
    !agrees(witness, figure) && said(witness).some((each) => splitBetween(figure, each, splits));
  const own = findOwn(xbrl, figure.file);
  // The same statement in another format can contradict a figure, and cannot confirm it.
  const isCopy = (paper: Witness): boolean => getStem(paper.file) === getStem(figure.file) && agrees(paper, figure);
  const judges =
    [
      own,
      ...[xbrl, papers.filter((paper) => !isCopy(paper))].map((some) => some.filter((each) => !isSplit(each))),
    ].find((some) => some.length > 0) ?? [];
  const check =
    judges.length === 0 ? "unchecked" : judges.some((judge) => agrees(judge, figure)) ? "confirmed" : "disputed";
  const unexplained =
    check === "disputed" ? judges.flatMap(said) : dissent.filter((each) => !splitBetween(figure, each, splits));
  return {
    figure,
    check,
    hasOwn: own.length > 0,
    support: all.filter((each) => agree(each, figure)),
    dissent,
    unexplained,
  };
}

/** The commonest slips, as a lead for whoever looks into it. */
function describeLead(figure: Figure, other: Stated, figures: readonly Figure[]): string {
  const scaled = (factor: number): boolean =>
    agree({ value: figure.value * factor, step: figure.step * Math.abs(factor) }, other);
  if (scaled(-1)) return "Only the sign differs.";
  if ([1e-6, 1e-3, 1e3, 1e6].some(scaled)) return "The digits agree, and the unit does not.";
  const beside = figures.filter(
    ({ file, place, measure }) => file === figure.file && place === figure.place && measure === figure.measure,
  );
  if (beside.some((each) => agree(each, other))) return "That value stands in another column of the same line.";
  return `The difference is ${amountWords(Number(Math.abs(figure.value - other.value).toPrecision(12)))}.`;
}

/** A line that the model chose, and that no source confirms in any period. */
export function isGuess({ by, file, place }: Figure, figures: readonly CheckedFigure[]): boolean {
  return (
    by === "model" && !figures.some((each) => each.file === file && each.place === place && each.check === "confirmed")
  );
}

function listComparisonFindings(
  hearings: readonly Hearing[],
  figures: readonly CheckedFigure[],
  splits: readonly Split[],
): CrossCheckFinding[] {
  // Among figures that are all disputed, a rounded one is the likelier to be a retelling.
  const disputed = hearings.filter(({ check }) => check === "disputed").sort((a, b) => b.figure.step - a.figure.step);
  const hearing =
    disputed[0] ??
    hearings.find(({ unexplained }) => unexplained.length > 0) ??
    hearings.find(({ dissent }) => dissent.length > 0);
  const other = hearing?.unexplained[0] ?? hearing?.dissent[0];
  if (!hearing || !other) return [];
  const { figure } = hearing;
  const split = hearing.unexplained.length === 0 ? splitBetween(figure, other, splits) : undefined;
  const stated = [
    figure,
    other,
    ...hearings.flatMap((each) => [each.figure, ...each.support, ...each.dissent]),
    ...(split?.evidence ?? []),
  ];
  const citations = splitIntoGroups(stated.map(toCitation), (each) => JSON.stringify(each)).flatMap((same) =>
    same.slice(0, 1),
  );
  const opening = `${getSubject(figure)} is ${amountWords(figure.value)} in ${figure.file}, and ${amountWords(other.value)} ${other.file === figure.file ? `at ${other.place}` : `in ${other.file}`}.`;
  const found = (
    kind: CrossCheckFinding["kind"],
    status: CrossCheckFinding["status"],
    more: string,
  ): CrossCheckFinding[] => [{ company: figure.company, kind, status, text: `${opening} ${more}`, citations }];
  if (split) {
    return found(
      "split",
      "explained",
      `A ${splitWords(split.ratio)} share split accounts for it: the filings' counts of shares differ by that ratio. Each is right on its own basis.`,
    );
  }
  const ratio = MEASURES[figure.measure].shape === "money" ? undefined : ratioBetween(figure, other);
  const maybe = ratio && `A ${splitWords(ratio)} share split would fit, but no count of shares shows one.`;
  if (disputed.length === 0)
    return found("revision", "open", maybe || "Another source confirms the first, so one filing may have restated it.");
  if (disputed.every((each) => isGuess(each.figure, figures))) {
    return found("mismatch", "open", "The model chose this line, and may have chosen wrongly.");
  }
  return maybe && !hearing.hasOwn
    ? found("mismatch", "open", maybe)
    : found("mismatch", "discrepancy", describeLead(figure, other, figures));
}

/** Checks each of a company's figures against its XBRL and its other papers. No source is preferred in silence. */
export function compare(
  figures: readonly Figure[],
  facts: readonly Fact[],
): { figures: CheckedFigure[]; findings: CrossCheckFinding[] } {
  const splits = findSplits(figures, (figure) => {
    const { xbrl, papers } = buildSources(figure, figures, facts);
    return [...xbrl, ...papers].flatMap(({ values }) => values);
  });
  const hearings = figures.map((figure) => hear(figure, buildSources(figure, figures, facts), splits));
  const checked = hearings.map(({ figure, check, support }) => ({
    ...figure,
    check,
    ...(check === "confirmed" && support.every(({ file }) => file === figure.file) && { onlyByTag: true }),
  }));
  const cases = splitIntoGroups(hearings, ({ figure }) =>
    String(figures.findIndex((other) => other === figure || isAlike(other, figure))),
  );
  return { figures: checked, findings: cases.flatMap((each) => listComparisonFindings(each, checked, splits)) };
}
