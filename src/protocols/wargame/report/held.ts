import type { HeldCourse, HeldOrder, Holds, WaitingOrder } from "../../../core/held-orders.js";
import { buildHistory, type HoldOutcome, listEvents, type PlayedRound, type WargameHistory } from "../lens/history.js";
import { wargameLens } from "../lens/lens.js";
import { describeReason } from "../lens/observe.js";
import { describeMove } from "../moves/table.js";
import { describeMilder } from "../rules/escalation.js";
import { listOrders, type OrderReviewed, type WargameLog, type WeighedOrder } from "../rules/events.js";
import { describeOrder } from "../rules/words.js";

function buildCourse(words: string, { severity, serves, objectives }: WeighedOrder, { team }: PlayedRound): HeldCourse {
  return {
    words,
    severity,
    objectives: team.objectives.map(({ text }, at) => ({ text, points: objectives[at] ?? 0 })),
    points: { quiet: serves[0] ?? 0, worst: Math.min(...serves), best: Math.max(...serves) },
  };
}

/** A ballot may hold a choice for each action. Only the one about the held order, or a sole choice, says why. */
function buildBallots(
  { team, menu, events }: PlayedRound,
  { held: { order } }: HoldOutcome,
  { actions }: WargameHistory,
  heard: ReadonlyMap<number, string>,
): HeldOrder["ballots"] {
  return team.members.flatMap((actor) => {
    const ballot = listEvents(events, "balloted").findLast((each) => each.actor === actor);
    if (!ballot) return [];
    const backed = ballot.orders.some(({ action, target }) => action === order.action && target === order.target);
    const choices = listEvents(events, "chose").filter(({ step }) => step === ballot.step);
    const chose = choices.find(({ move, by }) => {
      const isWholeBallot = menu.ask === "one" || by !== "code";
      return isWholeBallot || listOrders(move).some(({ action }) => action === order.action);
    });
    if (!chose) return { actor, backed, reason: "No reason is recorded about this order.", moves: [], recalled: [] };
    const moves = [chose, ...chose.alternatives].map(({ move, probability }) => ({
      words: describeMove(actions, move),
      probability,
    }));
    const recalled = chose.memories.flatMap((seq) => heard.get(seq) ?? []);
    return { actor, backed, reason: describeReason(chose, events), moves, recalled };
  });
}

export function listHeldOrders(log: WargameLog): Holds {
  const history = buildHistory(log);
  const { speeches } = wargameLens.observe(log);
  const heard = new Map(speeches.map(({ seq, actor, text }) => [seq, actor === null ? text : `${actor}: ${text}`]));
  // Holds are numbered in the log's order, so a number never changes.
  const ids = listEvents(log, "screened").flatMap(({ policy, holds }) =>
    policy === "review" ? holds.map(({ id }) => id) : [],
  );
  const settled = history.chapters
    .flatMap(({ plays }) => plays)
    .flatMap(({ team, holds }) =>
      holds.flatMap(({ id, fate }) =>
        fate === "waiting" || fate === "flagged" || !ids.includes(id)
          ? []
          : { number: ids.indexOf(id) + 1, team: team.name, fate },
      ),
    );
  const waiting = (history.chapters.at(-1)?.plays ?? []).flatMap((play) =>
    play.holds
      .filter(({ fate }) => fate === "waiting")
      .map(
        (hold): WaitingOrder => ({
          order: {
            number: ids.indexOf(hold.id) + 1,
            team: play.team.name,
            round: play.menu.round,
            held: buildCourse(describeOrder(hold.held.order), hold.held, play),
            milder: buildCourse(describeMilder(hold), hold.milder, play),
            basis: listEvents(play.events, "screened").at(-1)?.basis ?? "effects",
            ballots: buildBallots(play, hold, history, heard),
          },
          reviewed: (verdict, note): OrderReviewed => ({
            type: "reviewed",
            team: play.team.name,
            hold: hold.id,
            verdict,
            note,
          }),
        }),
      ),
  );
  return { waiting: waiting.sort((a, b) => a.order.number - b.order.number), settled };
}
