import { sum } from "../../../core/groups.js";
import type { Action, Objective, Test } from "../scenario/schema.js";
import type { Assessed, Order, WeighedOrder } from "./events.js";
import { buildOrder } from "./menu.js";
import type { TeamState } from "./state.js";
import { clampValue, evaluateTest, type Facts, forecastAction, roundFigure, type World } from "./world.js";

/** Worth is counted in points: hundredths of a variable's range, times the objective's weight. */
const POINTS = 100;

/** What it is worth to help an objective that has no measure, by a model's judgement. */
const JUDGED_POINTS = 10;

/** What a team can work out for itself about its orders. */
export interface OrderValuation extends Pick<TeamState, "variables"> {
  readonly team: string;
  readonly objectives: readonly Objective[];
  readonly facts: Facts;
  readonly judged: Assessed["judged"];
  /**
   * Some conditions depend on what the team cannot know, such as a rival's order. An outlook is a set of those tests that
   * are supposed true. In the first, the quiet outlook, none is.
   */
  readonly outlooks: readonly ReadonlySet<string>[];
}

function getTestKey(test: Test): string {
  return "ordered" in test ? test.ordered : JSON.stringify([test.left, test.is, test.right]);
}

export function buildValuation(
  { papers, variables, actions, seen }: Pick<TeamState, "papers" | "variables" | "actions" | "seen">,
  readings: World,
  judged: Assessed["judged"] = {},
): OrderValuation {
  const facts = { world: readings, ever: seen };
  const unknown = (test: Test): boolean => evaluateTest(test, facts, { team: papers.name }) === undefined;
  const clauses = actions.flatMap(({ cases }) => cases.flatMap(({ when }) => when));
  const supposed = clauses.flatMap((clause) => {
    const open = clause.filter(unknown);
    return [open.filter((test) => !test.not), ...open.map((test) => [test])].map((tests) =>
      tests.map(getTestKey).sort(),
    );
  });
  const distinct = new Map([[], ...supposed].map((each) => [each.join(), new Set(each)]));
  return {
    team: papers.name,
    objectives: papers.objectives,
    variables,
    facts,
    judged,
    outlooks: [...distinct.values()],
  };
}

/** What an action is expected to do for each of the team's objectives, whichever team takes it. */
export function listPoints(
  { objectives, variables, facts, judged }: OrderValuation,
  action: Action,
  parties: { readonly team: string; readonly target?: string },
  outlook: ReadonlySet<string> = new Set(),
): number[] {
  const suppose = (test: Test): boolean => outlook.has(getTestKey(test));
  const { odds, success, failure } = forecastAction(action, { ...facts, suppose }, parties);
  return objectives.map(({ measure, weight }, at) => {
    const variable = variables.find(({ key }) => key === measure?.key);
    if (!measure || !variable) return weight * JUDGED_POINTS * (judged[action.id]?.[at] ?? 0);
    const now = facts.world[measure.key];
    const gain = ({ [measure.key]: by = 0 }: World): number =>
      now === undefined ? by : clampValue(variable, now + by) - now;
    const expected = odds * gain(success) + (1 - odds) * gain(failure);
    return roundFigure((weight * measure.sign * expected * POINTS) / (variable.max - variable.min));
  });
}

export function sumRounded(values: readonly number[]): number {
  return roundFigure(sum(values));
}

export function weighOrder(valuation: OrderValuation, action: Action, order: Order): WeighedOrder & { order: Order } {
  const parties = { team: valuation.team, target: order.target };
  const points = valuation.outlooks.map((outlook) => listPoints(valuation, action, parties, outlook));
  return { order, severity: action.severity, serves: points.map(sumRounded), objectives: points[0] ?? [] };
}

/** The action weighed as an order against each target, or as one order if it has none. */
export function weighTargets(
  valuation: OrderValuation,
  action: Action,
  targets: readonly string[],
): (WeighedOrder & { order: Order })[] {
  return (targets.length > 0 ? targets : [undefined]).map((to) =>
    weighOrder(valuation, action, buildOrder(action, to)),
  );
}

/** One figure to choose by: the quiet outlook counts for half, and the others share the rest. */
export function computeExpectedWorth({ serves: [quiet = 0, ...others] }: WeighedOrder): number {
  return others.length === 0 ? quiet : roundFigure((quiet + sumRounded(others) / others.length) / 2);
}
