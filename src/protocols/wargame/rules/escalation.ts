import { Pause } from "../../../core/errors.js";
import { findMilder, getEscalationPolicy } from "../../../mind/escalation.js";
import { isRedLine } from "../scenario/schema.js";
import type { Hold, Order, Ordered, Returned, Screened, WeighedOrder } from "./events.js";
import { areCompatible, getTargets, keepCompatible, type Menu } from "./menu.js";
import { listWaiting, required, type TeamRound, type TeamState, type Wargame } from "./state.js";
import { describeOrder } from "./words.js";
import { buildValuation, weighOrder, weighTargets } from "./worth.js";

function swapOrder(orders: readonly Order[], { action }: Order, milder: Order | null): Order[] {
  return orders.flatMap((order) => (order.action === action ? (milder ?? []) : order));
}

function isValidSet(menu: Menu, orders: readonly Order[]): boolean {
  return areCompatible(menu, orders) && (menu.ask === "any" || orders.length === 1);
}

/** Compares each of a team's orders, the most severe first, with whatever it could have given in its place. */
export function screen(state: Wargame, teamState: TeamState): Screened {
  const { name: team, leader, members, objectives } = teamState.papers;
  const { asked, menu, assessed, attempt, ruled } = required(teamState.teamRound, "round");
  const policy = getEscalationPolicy(required(state.settings, "settings"));
  const judged = [leader, ...members]
    .map((name) => assessed.get(name)?.judged ?? {})
    .find((each) => Object.keys(each).length > 0);
  const basis = judged ? "judgement" : objectives.some(({ measure }) => measure) ? "effects" : "none";
  if (basis === "none") return { type: "screened", team, policy, basis, holds: [] };

  const valuation = buildValuation(teamState, asked.readings, judged);
  const nothing: WeighedOrder = {
    order: null,
    severity: 0,
    serves: valuation.outlooks.map(() => 0),
    objectives: objectives.map(() => 0),
  };
  const listed = menu.actions
    .filter(({ id }) => !isRedLine(state.minds.get(leader)?.actor, id))
    .flatMap((action) => weighTargets(valuation, action, getTargets(asked, action.id)));
  const course = (move: WeighedOrder) => ({ move, severity: move.severity, serves: move.serves });

  let orders = attempt.proposed ?? [];
  const given = orders.map((order) => {
    const action = [...menu.actions, ...ruled].find(({ id }) => id === order.action);
    return weighOrder(valuation, required(action, "such action"), order);
  });
  const holds: Hold[] = [];
  for (const held of given.sort((a, b) => b.severity - a.severity)) {
    // No model was asked how an unlisted order serves an objective in words.
    if (held.order.unlisted && objectives.some(({ measure }) => !measure)) continue;
    const possible = [nothing, ...listed].filter(({ order }) => isValidSet(menu, swapOrder(orders, held.order, order)));
    const milder = findMilder(course(held), possible.map(course))?.move;
    if (!milder) continue;
    holds.push({ id: `${menu.round}.${attempt.number}.${holds.length + 1}/${team}`, held, milder });
    orders = swapOrder(orders, held.order, milder.order);
  }
  return { type: "screened", team, policy, basis, holds };
}

export function describeMilder({ milder }: Hold): string {
  return milder.order ? describeOrder(milder.order) : "Leave it out";
}

/** Whether no held order still waits for review. Sending one back ends the wait, since the team then votes again. */
export function isSettled(teamRound: TeamRound): boolean {
  return (
    listWaiting(teamRound).length === 0 ||
    [...teamRound.attempt.verdicts.values()].some(({ verdict }) => verdict === "again")
  );
}

/** Seals a team's orders as the policy or the reviewer left them, or sends them back. */
export function settle({ papers: { name: team, members }, teamRound }: TeamState): Ordered | Returned {
  const { menu, attempt, before = null } = required(teamRound, "round");
  const { holds, policy } = required(attempt.screened, "screening");
  const again = holds.find(({ id }) => attempt.verdicts.get(id)?.verdict === "again");
  if (again) {
    const milder = again.milder.order ? `"${describeMilder(again)}"` : "Doing without it";
    const text = [
      `The order "${describeOrder(again.held.order)}" was sent back. ${milder} would serve our objectives at least as well, and is less severe.`,
      attempt.verdicts.get(again.id)?.note ?? "",
    ];
    return { type: "returned", audience: members, team, action: again.held.order.action, text: text.join(" ").trim() };
  }
  const replaced = holds.filter(({ id }) => policy === "replace" || attempt.verdicts.get(id)?.verdict === "replace");
  const after = (proposed: readonly Order[]): Order[] =>
    keepCompatible(
      menu,
      replaced.reduce((orders, { held, milder }) => swapOrder(orders, held.order, milder.order), proposed),
    );
  return {
    type: "ordered",
    audience: members,
    team,
    before,
    orders: attempt.proposed ? after(attempt.proposed) : null,
  };
}

export function buildHeldPause(team: string, hold: Hold): Pause {
  const milder = hold.milder.order ? `"${describeMilder(hold)}"` : "leaving it out";
  return new Pause(
    "run.held",
    `An order by ${team} is held: "${describeOrder(hold.held.order)}" is more severe than ${milder}, which serves its objectives at least as well.`,
    "See both with `dissensus review` and the run's id, and then approve it, replace it or ask again.",
  );
}
