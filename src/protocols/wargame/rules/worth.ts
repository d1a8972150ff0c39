import type { Action, Objective, Test } from "../scenario/schema.js";
import type { Assessed, Order, Weighed } from "./events.js";
import { buildOrder } from "./menu.js";
import type { TeamState } from "./state.js";
import { buildResult, computeProspect, type Facts, rounded, type World, within } from "./world.js";

/** Worth is counted in points: hundredths of a variable's range, times the objective's weight. */
const POINTS = 100;

/** What it is worth to help an objective that has no measure, by a model's judgement. */
const JUDGED_POINTS = 10;

/** What a team can work out for itself about its orders. */
export interface Reckoning extends Pick<TeamState, "variables"> {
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

function computeSignature(test: Test): string {
  return "ordered" in test ? test.ordered : JSON.stringify([test.left, test.is, test.right]);
}

export function computeWorths(
  { papers, variables, actions, seen }: Pick<TeamState, "papers" | "variables" | "actions" | "seen">,
  readings: World,
  judged: Assessed["judged"] = {},
): Reckoning {
  const facts = { world: readings, ever: seen };
  const unknown = (test: Test): boolean => buildResult(test, facts, { team: papers.name }) === undefined;
  const clauses = actions.flatMap(({ cases }) => cases.flatMap(({ when }) => when));
  const supposed = clauses.flatMap((clause) => {
    const open = clause.filter(unknown);
    return [open.filter((test) => !test.not), ...open.map((test) => [test])].map((tests) =>
      tests.map(computeSignature).sort(),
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
  { objectives, variables, facts, judged }: Reckoning,
  action: Action,
  parties: { readonly team: string; readonly target?: string },
  outlook: ReadonlySet<string> = new Set(),
): number[] {
  const suppose = (test: Test): boolean => outlook.has(computeSignature(test));
  const { odds, success, failure } = computeProspect(action, { ...facts, suppose }, parties);
  return objectives.map(({ measure, weight }, at) => {
    const variable = variables.find(({ key }) => key === measure?.key);
    if (!measure || !variable) return weight * JUDGED_POINTS * (judged[action.id]?.[at] ?? 0);
    const now = facts.world[measure.key];
    const gain = ({ [measure.key]: by = 0 }: World): number =>
      now === undefined ? by : within(variable, now + by) - now;
    const expected = odds * gain(success) + (1 - odds) * gain(failure);
    return rounded((weight * measure.sign * expected * POINTS) / (variable.max - variable.min));
  });
}

export function sum(values: readonly number[]): number {
  return rounded(values.reduce((total, value) => total + value, 0));
}

export function weigh(reckoning: Reckoning, action: Action, order: Order): Weighed & { order: Order } {
  const parties = { team: reckoning.team, target: order.target };
  const points = reckoning.outlooks.map((outlook) => listPoints(reckoning, action, parties, outlook));
  return { order, severity: action.severity, serves: points.map(sum), objectives: points[0] ?? [] };
}

/** The action weighed as an order against each target, or as one order if it has none. */
export function weighTargets(
  reckoning: Reckoning,
  action: Action,
  targets: readonly string[],
): (Weighed & { order: Order })[] {
  return (targets.length > 0 ? targets : [undefined]).map((to) => weigh(reckoning, action, buildOrder(action, to)));
}

/** One figure to choose by: the quiet outlook counts for half, and the others share the rest. */
export function computeExpectedWorth({ serves: [quiet = 0, ...others] }: Weighed): number {
  return others.length === 0 ? quiet : rounded((quiet + sum(others) / others.length) / 2);
}
