import { sortByKey } from "../../../core/groups.js";
import { type Random, sample } from "../../../core/random.js";
import { getHeldOption, getPriority } from "../../../mind/belief.js";
import { listUnvoiced, type Mind } from "../../../mind/mind.js";
import { topicById } from "../../../mind/topic.js";
import { findPledge, saidBy } from "../moves/talks.js";
import { listLastAnswers } from "./answers.js";
import type { FloorGiven } from "./events.js";
import { listPresent, type Room } from "./room.js";
import type { Conference } from "./state.js";
import { findAnswerer } from "./turn-allowance.js";

/** Whoever has been asked a question answers it. Otherwise the floor is drawn by stake and temperament. */
export function giveFloor({ room, minds, settings }: Conference, random: Random): FloorGiven[] {
  const { topic, speakers } = room.round;
  const last = speakers.at(-1);
  const provoked = room.chairMove?.kind === "provoke" && last === undefined ? room.chairMove.target : undefined;
  const called =
    findAnswerer(room) ??
    provoked ??
    // A chair who plans its own rounds might never call on a person.
    (room.chairMove && "plan" in room.chairMove ? findPersonDue(room, settings?.people) : undefined) ??
    room.round.calls[0] ??
    (topic === null ? findNextToAnswer(room) : undefined) ??
    findPersonDue(room, settings?.people);
  if (called !== undefined) return [{ type: "floor", audience: "all", actor: called }];

  const previous = room.remarks.findLast((remark) => remark.move)?.actor;
  const barred = [...room.departed, topic === null ? last : previous];
  const bidders = sortByKey(minds.values(), ({ actor }) => actor.name).filter(
    ({ actor }) => !barred.includes(actor.name),
  );
  const words = topic === null && room.draft ? listLastAnswers(room, room.draft) : undefined;
  const consulted = new Set(room.setting.seats.flatMap(({ name, votes }) => (votes === 0 ? [name] : [])));
  const mind = sample(random, bidders, (each) =>
    topic === null
      ? bidOnDraft(each, room, words?.get(each.actor.name)?.accepts, consulted.has(each.actor.name))
      : bidOnTopic(each, room, topic),
  );
  const actor = mind.actor.name;
  const opposed = topic !== null && last !== undefined && saidBy(room, last, topic) !== saidBy(room, actor, topic);
  const cutsIn = opposed && random() < 0.5 * mind.traits.assertiveness ** 2;
  return [{ type: "floor", audience: "all", actor, ...(cutsIn ? { interrupts: last } : {}) }];
}

/** A person speaks in every round, early enough to leave a turn for the answer to a trade. */
function findPersonDue(room: Room, people: readonly string[] = []): string | undefined {
  const { round, draft } = room;
  if (round.topic === null && !draft) return undefined;
  const unheard = listPresent(room).filter(({ name }) => people.includes(name) && !round.speakers.includes(name));
  return round.turns - round.speakers.length <= unheard.length + 1 ? unheard[0]?.name : undefined;
}

/** In direct talks the floor goes round by name, from whoever opened. */
function findNextToAnswer(room: Room): string | undefined {
  if (!room.setting.chair.absent) return undefined;
  if (!room.draft && room.debate.spoken.size === 0) return undefined;
  const present = sortByKey(listPresent(room), ({ name }) => name);
  const last = present.findIndex(({ name }) => name === room.remarks.at(-1)?.actor);
  return present[(last + 1) % present.length]?.name;
}

function bidOnTopic(mind: Mind, room: Room, topic: string): number {
  const { name } = mind.actor;
  const said = saidBy(room, name, topic);
  const last = room.remarks.at(-1);
  const factors: [boolean, number][] = [
    [!room.speeches.has(name), 4],
    [!room.debate.spoken.has(name), 3],
    [listUnvoiced(mind, topic).length === 0, 0.2],
    [findPledge(room, name, topic) !== undefined, 0.02],
    [last?.move?.kind === "challenge" && last.move.target === name, 3],
    [last?.move !== undefined && saidBy(room, last.actor, topic) !== said, 2],
    [mind.pending.some(({ point }) => point.source === null), 2],
    [getHeldOption(mind, topicById(room.topics, topic)) !== (said ?? null), 2],
  ];
  const urge = (0.3 + mind.traits.assertiveness) * (0.4 + getPriority(mind, topic));
  return factors.reduce((bid, [applies, factor]) => (applies ? bid * factor : bid), urge);
}

/** The chair hears a refusal first and then a backer, and those who have not yet spoken on a draft before the rest. */
function bidOnDraft(mind: Mind, room: Room, accepts: boolean | undefined, consulted: boolean): number {
  const { name } = mind.actor;
  // Only a voter can open direct talks.
  if (!room.draft) return consulted ? 0 : 0.3 + mind.traits.assertiveness;
  const wanted = accepts === room.round.speakers.length > 0;
  const unheard = !room.speeches.has(name) || (consulted && !room.debate.spoken.has(name));
  const repeating = room.debate.spoken.get(name)?.kind === (accepts ? "endorse" : "offer");
  return (0.3 + mind.traits.assertiveness) * (wanted ? 100 : 1) * (unheard ? 200 : 1) * (repeating ? 0.005 : 1);
}
