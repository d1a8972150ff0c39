import { splitIntoGroups } from "../../../core/groups.js";
import { type FinancialMeasure, MEASURES } from "../accounts/measures.js";
import { countDays, isSamePeriod, type Period } from "../accounts/periods.js";
import { type CheckedFigure, type CrossCheckFinding, type Figure, toCitation } from "../accounts/schema.js";
import { describeAmount, describePercent, describeSubject, describeWhen } from "../accounts/words.js";
import { isGuess } from "./comparison.js";

/** The change in a year from which a measure is worth a question. */
const SWINGS: Readonly<Partial<Record<FinancialMeasure, number>>> = {
  ...{ revenue: 0.25, total_assets: 0.25 },
  ...{ operating_income: 0.5, net_income: 0.5, operating_cash_flow: 0.5 },
};
/** How far from the median of its peers a company's growth or margin must lie. */
const PEER_GAP = 0.2;
const FEWEST_PEERS = 2;
/** Operating cash flow below this share of net income. */
const LEAST_CASH = 0.5;

interface Ratio {
  readonly words: string;
  readonly share: number;
  readonly figures: readonly [Figure, Figure];
}

function isYearBefore(earlier: Period, later: Period): boolean {
  if (!earlier.end || !later.end) return isSamePeriod({ ...earlier, end: undefined, year: earlier.year + 1 }, later);
  return earlier.months === later.months && Math.abs(countDays(earlier.end, later.end) - 365) <= 14;
}

/** The figure of a year earlier. The same line is preferred, since another filing may have restated it. */
function findYearBefore(figure: Figure, figures: readonly Figure[]): Figure | undefined {
  const all = figures.filter(
    ({ measure, period }) => measure === figure.measure && isYearBefore(period, figure.period),
  );
  return all.find(({ file, place }) => file === figure.file && place === figure.place) ?? all[0];
}

function createRisk(kind: "swing" | "peer", text: string, figures: readonly [Figure, ...Figure[]]): CrossCheckFinding {
  return { company: figures[0].company, kind, status: "risk", text, citations: figures.map(toCitation) };
}

function findSwings(figure: Figure, figures: readonly Figure[]): CrossCheckFinding[] {
  const [limit, earlier] = [SWINGS[figure.measure], findYearBefore(figure, figures)];
  if (!limit || !earlier || earlier.value === 0) return [];
  const change = (figure.value - earlier.value) / Math.abs(earlier.value);
  if (Math.abs(change) < limit) return [];
  const isTurn = figure.value * earlier.value < 0;
  const how = isTurn
    ? `turned ${change > 0 ? "positive" : "negative"}`
    : `${change > 0 ? "rose" : "fell"} ${describePercent(Math.abs(change))}`;
  const text = `${describeSubject(figure)} ${how}, from ${describeAmount(earlier.value)} to ${describeAmount(figure.value)}.`;
  return [createRisk("swing", text, [figure, earlier])];
}

function findInSamePeriod(figure: Figure, measure: FinancialMeasure, figures: readonly Figure[]): Figure | undefined {
  return figures.find((other) => other.measure === measure && isSamePeriod(other.period, figure.period));
}

function findCashRisks(net: Figure, figures: readonly Figure[]): CrossCheckFinding[] {
  const cash = net.measure === "net_income" && net.value > 0 && findInSamePeriod(net, "operating_cash_flow", figures);
  if (!cash || cash.value >= LEAST_CASH * net.value) return [];
  const text = `${describeSubject(cash)} is ${describeAmount(cash.value)}, less than half of ${MEASURES.net_income.words}, ${describeAmount(net.value)}.`;
  return [createRisk("swing", text, [cash, net])];
}

function computeRatios(revenue: Figure, figures: readonly Figure[]): Ratio[] {
  if (revenue.measure !== "revenue" || revenue.period.months !== 12 || revenue.value <= 0) return [];
  const [earlier, operating] = [
    findYearBefore(revenue, figures),
    findInSamePeriod(revenue, "operating_income", figures),
  ];
  const ratios: Ratio[] = [];
  if (earlier && earlier.value > 0)
    ratios.push({ words: "Revenue growth", share: revenue.value / earlier.value - 1, figures: [revenue, earlier] });
  if (operating)
    ratios.push({ words: "Operating margin", share: operating.value / revenue.value, figures: [revenue, operating] });
  return ratios;
}

/** The calendar year that holds most of a financial one. */
function findCalendarYear({ year, end }: Period): number {
  return end && Number(end.slice(5, 7)) < 6 ? year - 1 : year;
}

function findPeerOutliers(ratios: readonly Ratio[]): CrossCheckFinding[] {
  const groups = splitIntoGroups(ratios, ({ words, figures }) => `${words} ${findCalendarYear(figures[0].period)}`);
  return groups.flatMap((group) =>
    group.flatMap(({ words, share, figures }) => {
      const peers = group
        .filter((other) => other.figures[0].company !== figures[0].company)
        .sort((a, b) => a.share - b.share);
      if (peers.length < FEWEST_PEERS) return [];
      const middle = peers.slice((peers.length - 1) >> 1, (peers.length >> 1) + 1);
      const median = middle.reduce((sum, each) => sum + each.share, 0) / middle.length;
      // One extreme peer can skew the median of a few, so a company must also lie outside all of them.
      const isOutside = peers.every((each) => each.share < share) || peers.every((each) => each.share > share);
      const isBetweenTwo = peers.length === 2 && middle.some((each) => Math.abs(each.share - share) < PEER_GAP);
      if (Math.abs(share - median) < PEER_GAP || !isOutside || isBetweenTwo) return [];
      const text = `${words} ${describeWhen(figures[0].period)} is ${describePercent(share)}, against a median of ${describePercent(median)} among ${peers.length} other companies.`;
      return [createRisk("peer", text, [...figures, ...middle.flatMap((each) => each.figures)])];
    }),
  );
}

/** Unusual swings between years, and differences from the folder's other companies. Doubtful figures take no part. */
export function findRisks(all: readonly CheckedFigure[]): CrossCheckFinding[] {
  const companies = splitIntoGroups(all, ({ company }) => company).map((own) => {
    const sound = own
      .filter((figure) => figure.check !== "disputed" && !isGuess(figure, own))
      .sort((a, b) => a.step - b.step);
    const once = sound.filter((figure) => (findInSamePeriod(figure, figure.measure, sound) ?? figure) === figure);
    return { sound, once: once.sort((a, b) => b.period.year - a.period.year) };
  });
  return [
    ...companies.flatMap(({ sound, once }) =>
      once.flatMap((figure) => [...findSwings(figure, sound), ...findCashRisks(figure, sound)]),
    ),
    ...findPeerOutliers(companies.flatMap(({ sound, once }) => once.flatMap((figure) => computeRatios(figure, sound)))),
  ];
}
