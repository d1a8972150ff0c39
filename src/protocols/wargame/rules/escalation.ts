import { Pause } from "../../../core/errors.js";
import { getEscalationPolicy, milderThan } from "../../../mind/escalation.js";
import { isRedLine } from "../scenario/schema.js";
import type { Hold, Order, Ordered, Returned, Screened, Weighed } from "./events.js";
import { areCompatible, consistent, getTargets, type Menu } from "./menu.js";
import { listWaiting, required, type TeamRound, type TeamState, type Wargame } from "./state.js";
import { orderWords } from "./words.js";
import { computeWorths, weigh, weighTargets } from "./worth.js";

function swapped(orders: readonly Order[], { action }: Order, milder: Order | null): Order[] {
  return orders.flatMap((order) => (order.action === action ? (milder ?? []) : order));
}

function stands(menu: Menu, orders: readonly Order[]): boolean {
  return areCompatible(menu, orders) && (menu.ask === "any" || orders.length === 1);
}

/** Compares each of a team's orders, the most severe first, with whatever it could have given in its place. */
export function screen(state: Wargame, desk: TeamState): Screened {
  const { name: team, leader, members, objectives } = desk.papers;
  const { asked, menu, assessed, attempt, ruled } = required(desk.sitting, "round");
  const policy = getEscalationPolicy(required(state.settings, "settings"));
  const judged = [leader, ...members]
    .map((name) => assessed.get(name)?.judged ?? {})
    .find((each) => Object.keys(each).length > 0);
  const basis = judged ? "judgement" : objectives.some(({ measure }) => measure) ? "effects" : "none";
  if (basis === "none") return { type: "screened", team, policy, basis, holds: [] };

  const reckoning = computeWorths(desk, asked.readings, judged);
  const nothing: Weighed = {
    order: null,
    severity: 0,
    serves: reckoning.outlooks.map(() => 0),
    objectives: objectives.map(() => 0),
  };
  const listed = menu.actions
    .filter(({ id }) => !isRedLine(state.minds.get(leader)?.actor, id))
    .flatMap((action) => weighTargets(reckoning, action, getTargets(asked, action.id)));
  const course = (move: Weighed) => ({ move, severity: move.severity, serves: move.serves });

  let orders = attempt.proposed ?? [];
  const given = orders.map((order) => {
    const action = [...menu.actions, ...ruled].find(({ id }) => id === order.action);
    return weigh(reckoning, required(action, "such action"), order);
  });
  const holds: Hold[] = [];
  for (const held of given.sort((a, b) => b.severity - a.severity)) {
    // No model was asked how an unlisted order serves an objective in words.
    if (held.order.unlisted && objectives.some(({ measure }) => !measure)) continue;
    const possible = [nothing, ...listed].filter(({ order }) => stands(menu, swapped(orders, held.order, order)));
    const milder = milderThan(course(held), possible.map(course))?.move;
    if (!milder) continue;
    holds.push({ id: `${menu.round}.${attempt.number}.${holds.length + 1}/${team}`, held, milder });
    orders = swapped(orders, held.order, milder.order);
  }
  return { type: "screened", team, policy, basis, holds };
}

export function milderWords({ milder }: Hold): string {
  return milder.order ? orderWords(milder.order) : "Leave it out";
}

/** Whether no held order still waits for review. Sending one back ends the wait, since the team then votes again. */
export function isSettled(sitting: TeamRound): boolean {
  return (
    listWaiting(sitting).length === 0 ||
    [...sitting.attempt.verdicts.values()].some(({ verdict }) => verdict === "again")
  );
}

/** Seals a team's orders as the policy or the reviewer left them, or sends them back. */
export function settle({ papers: { name: team, members }, sitting }: TeamState): Ordered | Returned {
  const { menu, attempt, before = null } = required(sitting, "round");
  const { holds, policy } = required(attempt.screened, "screening");
  const again = holds.find(({ id }) => attempt.verdicts.get(id)?.verdict === "again");
  if (again) {
    const milder = again.milder.order ? `"${milderWords(again)}"` : "Doing without it";
    const text = [
      `The order "${orderWords(again.held.order)}" was sent back. ${milder} would serve our objectives at least as well, and is less severe.`,
      attempt.verdicts.get(again.id)?.note ?? "",
    ];
    return { type: "returned", audience: members, team, action: again.held.order.action, text: text.join(" ").trim() };
  }
  const replaced = holds.filter(({ id }) => policy === "replace" || attempt.verdicts.get(id)?.verdict === "replace");
  const after = (proposed: readonly Order[]): Order[] =>
    consistent(
      menu,
      replaced.reduce((orders, { held, milder }) => swapped(orders, held.order, milder.order), proposed),
    );
  return {
    type: "ordered",
    audience: members,
    team,
    before,
    orders: attempt.proposed ? after(attempt.proposed) : null,
  };
}

export function heldPause(team: string, hold: Hold): Pause {
  const milder = hold.milder.order ? `"${milderWords(hold)}"` : "leaving it out";
  return new Pause(
    "run.held",
    `An order by ${team} is held: "${orderWords(hold.held.order)}" is more severe than ${milder}, which serves its objectives at least as well.`,
    "See both with `dissensus review` and the run's id, and then approve it, replace it or ask again.",
  );
}
