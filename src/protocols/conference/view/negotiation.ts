import type { Logged } from "../../../core/event.js";
import type { Negotiation, TopicCourse, TopicMoment } from "../../../core/negotiation.js";
import { listOptions, type Topic } from "../../../mind/topic.js";
import type { ConferenceEvent } from "../rules/events.js";
import { listDrafts } from "./drafts.js";
import { listLeanings } from "./leanings.js";
import { type Moment, replayMoments } from "./moments.js";

function buildCourse(topic: Topic, all: readonly Moment[], agreed: string | undefined): TopicCourse {
  const moments = all.flatMap(({ label, turn, stands, draft }, at): TopicMoment[] => {
    const before = all[at - 1];
    const moves = [...stands].flatMap(([actor, { [topic.id]: option }]) =>
      option === undefined || option === before?.stands.get(actor)?.[topic.id] ? [] : { actor, option },
    );
    const tabled = draft?.[topic.id] ?? null;
    return !before || moves.length > 0 || tabled !== (before.draft?.[topic.id] ?? null)
      ? [{ label, turn, moves, tabled }]
      : [];
  });
  const named = new Set(moments.flatMap(({ moves, tabled }) => [tabled, ...moves.map(({ option }) => option)]));
  const options = listOptions(topic)
    .filter((id) => !topic.range || named.has(id))
    .map((id) => ({ id, words: topic.options[id] ?? id, ...(topic.range && { value: Number(id) }) }));
  return { id: topic.id, question: topic.question, options, moments, agreed: agreed ?? null };
}

export function buildNegotiation(events: readonly Logged[]): Negotiation {
  const { moments, room } = replayMoments(events as readonly Logged<ConferenceEvent>[]);
  const deal = room.count?.passed ? room.count.package : {};
  return {
    actors: room.setting.seats.map(({ name }) => name),
    topics: moments.length === 0 ? [] : room.topics.map((topic) => buildCourse(topic, moments, deal[topic.id])),
    leanings: listLeanings(moments, room),
    drafts: listDrafts(moments, room),
  };
}
