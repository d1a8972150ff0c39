import type { HeldCourse, Holds, WaitingOrder } from "../../../core/held-orders.js";
import { computeState } from "../../../core/view.js";
import { toWords } from "../../../mind/topic.js";
import { observe } from "../lens/observe.js";
import { conference } from "../protocol.js";
import type { Rated, Reviewed } from "../rules/events.js";
import type { ConferenceLog } from "./record/log.js";

export function listHeldOrders(log: ConferenceLog): Holds {
  const holds = log.filter((event) => event.type === "held").filter(({ policy }) => policy === "review");
  const verdicts = log.filter((event) => event.type === "reviewed");
  const settled = holds.flatMap(({ seq, actor }, at) => {
    const given = verdicts.find((each) => each.seq > seq && (each.hold ?? seq) === seq);
    return given ? { number: at + 1, team: actor, fate: given.verdict } : [];
  });
  return { waiting: listWaiting(log, holds.length), settled };
}

function listWaiting(log: ConferenceLog, number: number): WaitingOrder[] {
  const { phase, room } = computeState(conference, log);
  const held = room.review?.holds.at(-1);
  if (phase !== "review" || !held) return [];
  const { actor } = held;
  const { decisions, speeches } = observe(log);
  const courseOf = (rated: Rated): HeldCourse => ({
    words: toWords(room.topics, rated),
    severity: rated.severity,
    objectives: [],
    points: { quiet: rated.worth, worst: rated.worth, best: rated.worth },
  });
  const ballots = decisions.slice(-1).map(({ reason, moves, memories }) => ({
    actor,
    backed: true,
    reason,
    moves: moves.map(({ words, probability }) => ({ words: words.slice(actor.length + 1), probability })),
    recalled: memories.flatMap((seq) => speeches.find((speech) => speech.seq === seq)?.text ?? []),
  }));
  return [
    {
      order: {
        number,
        team: actor,
        round: room.round.round,
        held: courseOf(held.severe),
        milder: courseOf(held.milder),
        basis: "effects",
        ballots,
      },
      reviewed: (verdict, note): Reviewed => ({ type: "reviewed", audience: [actor], hold: held.seq, verdict, note }),
    },
  ];
}
