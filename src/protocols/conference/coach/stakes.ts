import type { SeatOutcome } from "../../../core/coaching.js";
import { sum } from "../../../core/groups.js";
import { computeWorth, ROUNDING, withinMandate } from "../../../mind/mandate.js";
import { toWords } from "../../../mind/topic.js";
import { computeHindsight, couldPass, inventedTerms, listAllPackages } from "../lens/hindsight.js";
import { listTerms, type Package } from "../moves/move.js";
import { measureShortfall } from "../moves/totals.js";
import { type Conference, getMind } from "../rules/state.js";

/** A package that the person could sign, with what it is worth to them and, on average, to the others. */
export interface RatedPackage {
  readonly choice: Package;
  readonly worth: number;
  readonly others: number;
  readonly passes: boolean;
}

/** What there was to win for one person, now that every card is on the table. */
export interface Stakes {
  readonly name: string;
  readonly state: Conference;
  readonly others: readonly string[];
  readonly deal: Package | undefined;
  readonly best: Package | undefined;
  /** Their walk-away value or, without one, the worth of their worst package. */
  readonly floor: number;
  /** From `floor` to the best deal. The coach's thresholds are shares of it. */
  readonly span: number;
  /** What they came away with. NaN for a deal with an invented option. */
  readonly result: number;
  readonly packages: readonly RatedPackage[];
  /** NaN for a package with an invented option, so that no comparison with it holds, and no note rests on it. */
  worth(choice: Package, actor?: string): number;
}

const FRONTIER_POINTS = 40;

export function roundPoints(value: number): number | null {
  return Number.isFinite(value) ? Math.round(value * 10) / 10 : null;
}

export function computeStakes(state: Conference, name: string): Stakes {
  const { room } = state;
  const { actor } = getMind(state, name);
  const others = [...state.minds.keys()].filter((other) => other !== name);
  const worth = (choice: Package, who = name): number =>
    inventedTerms(room, choice).length > 0 ? Number.NaN : computeWorth(getMind(state, who).actor, choice);
  const { best, dominant } = computeHindsight(state, name);
  const deal = room.count?.passed ? room.count.package : undefined;
  const packages = [...(listAllPackages(state) ?? [best, dominant].filter((choice) => choice !== undefined))]
    .filter((choice) => withinMandate(actor, choice) && measureShortfall(room, choice) === 0)
    .map((choice) => ({
      choice,
      worth: worth(choice),
      others: sum(others.map((other) => worth(choice, other))) / others.length,
      passes: couldPass(state, name, choice),
    }));
  const floor =
    actor.walkAway ?? sum(Object.values(actor.scores ?? {}).map((scores) => Math.min(...Object.values(scores))));
  const span = best && worth(best) > floor ? worth(best) - floor : Number.NaN;
  return { name, state, others, deal, best, floor, span, result: deal ? worth(deal) : floor, packages, worth };
}

function findTop(packages: readonly RatedPackage[], merit: (each: RatedPackage) => number): Package | undefined {
  return packages.reduce<RatedPackage | undefined>(
    (top, each) => (!top || merit(each) > merit(top) ? each : top),
    undefined,
  )?.choice;
}

/** The person's best package among those that leave none of the others worse off than this one. */
export function findFreeGain({ packages, others, worth }: Stakes, from: Package): Package | undefined {
  const had = others.map((other) => worth(from, other) - ROUNDING);
  const harmless = packages.filter(({ choice }) => others.every((other, at) => worth(choice, other) >= (had[at] ?? 0)));
  return findTop(harmless, (each) => each.worth);
}

/** Of the packages that are worth at least so much to the person, the one that the others would soonest take. */
export function findEasiestAsk({ packages }: Stakes, least: number): Package | undefined {
  const enough = packages.filter(({ worth }) => worth >= least - ROUNDING);
  const passing = enough.filter(({ passes }) => passes);
  return findTop(passing.length > 0 ? passing : enough, ({ others }) => others);
}

function listFrontier({ packages }: Stakes): SeatOutcome["frontier"] {
  const frontier: RatedPackage[] = [];
  for (const each of packages.filter(({ passes }) => passes).sort((a, b) => b.worth - a.worth || b.others - a.others))
    if (each.others > (frontier.at(-1)?.others ?? Number.NEGATIVE_INFINITY)) frontier.push(each);
  const stride = Math.ceil(frontier.length / FRONTIER_POINTS);
  return frontier
    .filter((_, at) => at % stride === 0 || at === frontier.length - 1)
    .map(({ worth, others }) => ({ worth: roundPoints(worth) ?? 0, others: roundPoints(others) ?? 0 }));
}

export function describeOutcome(stakes: Stakes): SeatOutcome {
  const { name, state, deal, best, floor, span, result, others, worth } = stakes;
  const free = deal && findFreeGain(stakes, deal);
  const share = Math.min(Math.max((result - floor) / span, 0), 1);
  const terms = listTerms(deal ?? {}).map((term) => toWords(state.room.topics, term));
  return {
    deal: deal ? terms.join("; ") : null,
    worth: roundPoints(result),
    walkAway: getMind(state, name).actor.walkAway ?? null,
    best: best ? roundPoints(worth(best)) : null,
    share: Number.isNaN(share) ? null : Math.round(share * 100) / 100,
    wasted: free ? roundPoints(Math.max(worth(free) - result, 0)) : null,
    others: deal ? roundPoints(sum(others.map((other) => worth(deal, other))) / others.length) : null,
    frontier: listFrontier(stakes),
  };
}
