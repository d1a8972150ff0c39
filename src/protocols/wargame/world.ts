import {
  type Action,
  ANYONE,
  type Comparison,
  type Condition,
  type Effect,
  OWN,
  type Reference,
  TARGET,
  type Test,
  type Variable,
} from "./scenario.js";

/** The value of each variable, by key. */
export type World = Readonly<Record<string, number>>;

/** Whom `own` and `target` stand for. */
export interface Parties {
  readonly team?: string;
  readonly target?: string;
}

/** The teams that have given each action as an order, by the action's id. */
export type Given = ReadonlyMap<string, ReadonlySet<string>>;

export interface Facts {
  readonly world: World;
  /** Missing for a team that is still choosing, and cannot know the orders of the same round. */
  readonly latest?: Given;
  readonly ever: Given;
  /** Decides a test that these facts cannot. */
  readonly suppose?: (test: Test) => boolean;
}

const COMPARE: Record<Comparison, (a: number, b: number) => boolean> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  ">=": (a, b) => a >= b,
  ">": (a, b) => a > b,
};

export function rounded(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0;
}

export function note(given: Map<string, Set<string>>, action: string, team: string): void {
  given.set(action, (given.get(action) ?? new Set<string>()).add(team));
}

function teamOf(name: string, { team, target }: Parties): string | undefined {
  return name === OWN ? team : name === TARGET ? target : name;
}

export function keyOf({ variable, of }: Reference, parties: Parties): string {
  return of === undefined ? variable : `${teamOf(of, parties)}.${variable}`;
}

/** Before any `not`. Undefined when the facts do not say. */
export function resultOf(test: Test, facts: Facts, parties: Parties): boolean | undefined {
  if ("ordered" in test) {
    const given = test.ever ? facts.ever : facts.latest;
    const wanted = (team: string): boolean =>
      test.team === ANYONE ? team !== parties.team : team === teamOf(test.team, parties);
    return given && [...(given.get(test.ordered) ?? [])].some(wanted);
  }
  const [left, right] = [test.left, test.right].map((side) =>
    typeof side === "number" ? side : facts.world[keyOf(side, parties)],
  );
  return left === undefined || right === undefined ? undefined : COMPARE[test.is](left, right);
}

export function holds(condition: Condition | undefined, facts: Facts, parties: Parties = {}): boolean {
  const passes = (test: Test): boolean =>
    (resultOf(test, facts, parties) ?? facts.suppose?.(test) ?? false) !== test.not;
  return condition?.some((clause) => clause.every(passes)) ?? true;
}

/** What effects would add to each variable. A variable that is not known can only be added to. */
export function changesOf(effects: readonly Effect[], world: World, parties: Parties = {}): World {
  return sumOf(
    effects.map((effect) => {
      const key = keyOf(effect, parties);
      const now = world[key];
      if (effect.how === "add") return { [key]: effect.by };
      return now === undefined ? {} : { [key]: (effect.how === "set" ? effect.by : now * effect.by) - now };
    }),
  );
}

export function sumOf(changes: readonly World[]): World {
  const sum: Record<string, number> = {};
  for (const [key, by] of changes.flatMap((each) => Object.entries(each))) sum[key] = rounded((sum[key] ?? 0) + by);
  return sum;
}

export function within({ min, max }: Pick<Variable, "min" | "max">, value: number): number {
  return rounded(Math.min(max, Math.max(min, value)));
}

export function changed(variables: readonly Variable[], world: World, changes: World): World {
  return Object.fromEntries(
    variables.map((each) => [each.key, within(each, (world[each.key] ?? each.start) + (changes[each.key] ?? 0))]),
  );
}

export function seenBy(team: string, variables: readonly Variable[], world: World): World {
  const seen = variables.filter((variable) => variable.seenBy.includes(team));
  return Object.fromEntries(seen.map(({ key, start }) => [key, world[key] ?? start]));
}

/** An action's odds and what it changes either way, once its cases are counted. Of their odds, the last wins. */
export function prospectOf(
  action: Action,
  facts: Facts,
  parties: Parties,
): { odds: number; success: World; failure: World } {
  const cases = action.cases.filter(({ when }) => holds(when, facts, parties));
  const always = cases.flatMap(({ effects }) => effects);
  return {
    odds: cases.findLast(({ odds }) => odds !== undefined)?.odds ?? action.odds,
    success: changesOf([...action.effects, ...always], facts.world, parties),
    failure: changesOf([...action.failure, ...always], facts.world, parties),
  };
}
