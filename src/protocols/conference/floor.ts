import { type Random, sample } from "../../core/random.js";
import { heldOn, priorityOf } from "../../mind/belief.js";
import { type Mind, unvoiced } from "../../mind/mind.js";
import { topicById } from "../../mind/topic.js";
import type { FloorGiven } from "./events.js";
import { latestPolls, openTrade, pledgeOn, type Room, saidBy } from "./room.js";
import type { Conference } from "./state.js";

/** Whoever has been asked a question answers it. Otherwise the floor is drawn by stake and temperament. */
export function giveFloor({ room, minds }: Conference, random: Random): FloorGiven[] {
  const { topic, speakers } = room.round;
  const last = speakers.at(-1);
  const provoked = room.chairMove?.kind === "provoke" && last === undefined ? room.chairMove.target : undefined;
  const called = openTrade(room)?.target ?? provoked;
  if (called !== undefined) return [{ type: "floor", audience: "all", actor: called }];

  const previous = room.remarks.findLast((remark) => remark.move)?.actor;
  const bidders = [...minds.values()].filter((mind) => mind.actor.name !== (topic === null ? last : previous));
  const mind = sample(random, bidders, (each) =>
    topic === null ? bidOnDraft(each, room) : bidOnTopic(each, room, topic),
  );
  const actor = mind.actor.name;
  const opposed = topic !== null && last !== undefined && saidBy(room, last, topic) !== saidBy(room, actor, topic);
  const cutsIn = opposed && random() < 0.5 * mind.traits.assertiveness ** 2;
  return [{ type: "floor", audience: "all", actor, ...(cutsIn ? { interrupts: last } : {}) }];
}

function bidOnTopic(mind: Mind, room: Room, topic: string): number {
  const { name } = mind.actor;
  const said = saidBy(room, name, topic);
  const last = room.remarks.at(-1);
  const factors: [boolean, number][] = [
    [!room.speeches.has(name), 4],
    [!room.debate.spoken.has(name), 3],
    [unvoiced(mind, topic).length === 0, 0.2],
    [pledgeOn(room, name, topic) !== undefined, 0.02],
    [last?.move?.kind === "challenge" && last.move.target === name, 3],
    [last?.move !== undefined && saidBy(room, last.actor, topic) !== said, 2],
    [mind.pending.some(({ point }) => point.source === null), 2],
    [heldOn(mind, topicById(room.topics, topic)) !== (said ?? null), 2],
  ];
  const urge = (0.3 + mind.traits.assertiveness) * (0.4 + priorityOf(mind, topic));
  return factors.reduce((bid, [applies, factor]) => (applies ? bid * factor : bid), urge);
}

/** The chair hears a refusal first and then a backer, and those who have not yet spoken on a draft before the rest. */
function bidOnDraft(mind: Mind, room: Room): number {
  const { name } = mind.actor;
  const accepts = latestPolls(room).some((poll) => poll.actor === name && poll.accepts);
  const wanted = accepts === room.round.speakers.length > 0;
  const repeating = room.debate.spoken.get(name)?.kind === (accepts ? "endorse" : "offer");
  return (0.3 + mind.traits.assertiveness) * (wanted ? 100 : 1) * (repeating ? 0.005 : 1);
}
