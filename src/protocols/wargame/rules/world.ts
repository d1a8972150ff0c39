import { groupBy, sum } from "../../../core/groups.js";
import {
  type Action,
  ANYONE,
  type ComparisonOperator,
  type Condition,
  type Effect,
  getKey,
  getTeam,
  type Parties,
  type Test,
  type Variable,
} from "../scenario/schema.js";

/** The value of each variable, by key. */
export type World = Readonly<Record<string, number>>;

/** The teams that have given each action as an order, by the action's id. */
export type OrdersGiven = ReadonlyMap<string, ReadonlySet<string>>;

export interface Facts {
  readonly world: World;
  /** Missing for a team that is still choosing, and cannot know the orders of the same round. */
  readonly latest?: OrdersGiven;
  readonly ever: OrdersGiven;
  /** Decides a test that these facts cannot. */
  readonly suppose?: (test: Test) => boolean;
}

const COMPARE: Record<ComparisonOperator, (a: number, b: number) => boolean> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  ">=": (a, b) => a >= b,
  ">": (a, b) => a > b,
};

export function roundFigure(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0;
}

export function recordOrder(given: Map<string, Set<string>>, action: string, team: string): void {
  given.set(action, (given.get(action) ?? new Set<string>()).add(team));
}

/** The result of a test, ignoring its `not`. Undefined when the facts do not say. */
export function evaluateTest(test: Test, facts: Facts, parties: Parties): boolean | undefined {
  if ("ordered" in test) {
    const given = test.ever ? facts.ever : facts.latest;
    const wanted = (team: string): boolean =>
      test.team === ANYONE ? team !== parties.team : team === getTeam(test.team, parties);
    return given && [...(given.get(test.ordered) ?? [])].some(wanted);
  }
  const [left, right] = [test.left, test.right].map((side) =>
    typeof side === "number" ? side : facts.world[getKey(side, parties)],
  );
  return left === undefined || right === undefined ? undefined : COMPARE[test.is](left, right);
}

export function isMet(condition: Condition | undefined, facts: Facts, parties: Parties = {}): boolean {
  const passes = (test: Test): boolean =>
    (evaluateTest(test, facts, parties) ?? facts.suppose?.(test) ?? false) !== test.not;
  return condition?.some((clause) => clause.every(passes)) ?? true;
}

/** An effect on one variable, with its team worked out. */
export interface ResolvedEffect extends Pick<Effect, "how" | "by"> {
  readonly key: string;
}

export function resolveEffects(effects: readonly Effect[], parties: Parties = {}): ResolvedEffect[] {
  return effects.map((effect) => ({ key: getKey(effect, parties), how: effect.how, by: effect.by }));
}

/**
 * What effects that happen at once would add to each variable, whatever their order: it is set to the mean of their
 * values, multiplied by their factors, and then added to. A variable that is not known can only be added to.
 */
export function combineEffects(effects: readonly ResolvedEffect[], world: World): World {
  const changes: Record<string, number> = {};
  for (const [key, own] of groupBy(effects, (effect) => effect.key)) {
    const amounts = (how: Effect["how"]): number[] => own.flatMap((effect) => (effect.how === how ? effect.by : []));
    const [now, set, added] = [world[key], amounts("set"), amounts("add")];
    if (now !== undefined) {
      const from = set.length > 0 ? sum(set) / set.length : now;
      changes[key] = roundFigure(amounts("times").reduce((value, factor) => value * factor, from) + sum(added) - now);
    } else if (added.length > 0) changes[key] = roundFigure(sum(added));
  }
  return changes;
}

export function clampValue({ min, max }: Pick<Variable, "min" | "max">, value: number): number {
  return roundFigure(Math.min(max, Math.max(min, value)));
}

export function updateWorld(variables: readonly Variable[], world: World, changes: World): World {
  return Object.fromEntries(
    variables.map((each) => [each.key, clampValue(each, (world[each.key] ?? each.start) + (changes[each.key] ?? 0))]),
  );
}

export function readVariables(team: string, variables: readonly Variable[], world: World): World {
  const seen = variables.filter((variable) => variable.seenBy.includes(team));
  return Object.fromEntries(seen.map(({ key, start }) => [key, world[key] ?? start]));
}

/** An action's odds and what it changes either way, once its cases are counted. If several cases give odds, the last counts. */
export function forecastAction(
  action: Action,
  facts: Facts,
  parties: Parties,
): { odds: number; success: World; failure: World; effects: Record<"success" | "failure", ResolvedEffect[]> } {
  const cases = action.cases.filter(({ when }) => isMet(when, facts, parties));
  const always = cases.flatMap(({ effects }) => effects);
  const [success, failure] = [
    resolveEffects([...action.effects, ...always], parties),
    resolveEffects([...action.failure, ...always], parties),
  ];
  return {
    odds: cases.findLast(({ odds }) => odds !== undefined)?.odds ?? action.odds,
    success: combineEffects(success, facts.world),
    failure: combineEffects(failure, facts.world),
    effects: { success, failure },
  };
}
