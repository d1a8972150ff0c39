import type { ActContext } from "../../core/protocol.js";
import type { Random } from "../../core/random.js";
import { speak } from "../../mind/speak.js";
import { type Topic, topicById } from "../../mind/topic.js";
import { mostBacked } from "./candidates.js";
import { chairScript, chairWords } from "./chair-words.js";
import { draftAllowance, topicAllowance } from "./clock.js";
import { bestPackage } from "./draft.js";
import type { ConferenceEvent } from "./events.js";
import type { ChairMove } from "./move.js";
import { backersOf, latestPolls, type Room, saidBy, samePackage } from "./room.js";
import { passes } from "./rule.js";
import type { Conference } from "./state.js";
import { inEnglish } from "./stems.js";

/** The chair's act. Its view holds what is public and the tallies of secret ballots, and no actor's brief. */
export async function chair(view: Conference, context: ActContext): Promise<ConferenceEvent[]> {
  const { room } = view;
  const actor = room.setting.chair.name;
  const move = decide(view, context.random);
  const words = chairWords(room, move);
  // A small model garbles counts and terms, so its chair reads the procedure out as written, if it is in the right language.
  const asWritten = words === "" || (context.voice?.profile.latitude === "guided" && inEnglish(room));
  const speech = await speak(actor, words, { ...context, silent: context.silent || asWritten }, () =>
    chairScript(room, words),
  );
  return [
    ...speech.events,
    { type: "chaired", audience: "all", actor, move, text: speech.text, wording: speech.wording },
  ];
}

function decide(view: Conference, random: Random): ChairMove {
  const { room } = view;
  if (room.count) return { kind: "close" };
  const { topic } = room.round;
  if (topic !== null && !room.summaries.has(topic)) return afterRound(view, topicById(room.topics, topic));
  const next = room.topics.find(({ id }) => !room.summaries.has(id));
  return next ? { kind: "introduce", topic: next.id } : onPackages(room, random);
}

function afterRound({ room, tally, least }: Conference, topic: Topic): ChairMove {
  const { round, debate } = room;
  const term = { topic: topic.id, option: mostBacked(room, topic) };
  const opposed = room.setting.seats.some(({ name }) => (saidBy(room, name, topic.id) ?? term.option) !== term.option);
  const doubted = Object.entries(tally ?? {}).some(([option, count]) => option !== term.option && count > 0);
  const backed = backersOf(room, term).length > 0;
  const summary: ChairMove = { kind: "summarise", ...term, agreed: backed && !opposed && !doubted };
  if (round.round >= room.setting.rounds || topicAllowance(room).turns === 0) return summary;

  const falseHarmony = !opposed && doubted;
  if (falseHarmony || !(round.objected || round.moved || debate.provoked || debate.linked)) {
    return {
      kind: "provoke",
      ...term,
      target: likelyDoubter(room, topic.id, term.option),
      because: falseHarmony ? "ballot" : "quiet",
    };
  }
  const mayClose = round.round >= (least[topic.id] ?? 1);
  if (!opposed) return mayClose ? summary : { kind: "continue", topic: topic.id };
  if (!round.moved && !debate.linked) return { kind: "link", topic: topic.id, ...mostDivided(room, topic.id) };
  return mayClose && !round.moved && !round.fresh ? summary : { kind: "continue", topic: topic.id };
}

/** Somebody who began elsewhere, or failing that whoever has said least. */
function likelyDoubter(room: Room, topic: string, option: string): string {
  const doubt = (name: string): number =>
    (room.first.get(name)?.[topic] === option ? 0 : 2) + 1 / (1 + (room.speeches.get(name) ?? 0));
  return room.setting.seats.map(({ name }) => name).reduce((best, name) => (doubt(name) > doubt(best) ? name : best));
}

/** The other topic with most to trade: the one on which fewest agree. */
function mostDivided(room: Room, except: string): { readonly other?: string } {
  const [other] = room.topics
    .filter(({ id }) => id !== except)
    .map((topic) => ({
      id: topic.id,
      backers: backersOf(room, { topic: topic.id, option: mostBacked(room, topic) }).length,
    }))
    .filter(({ backers }) => backers < room.setting.seats.length)
    .sort((a, b) => a.backers - b.backers);
  return other ? { other: other.id } : {};
}

function onPackages(room: Room, random: Random): ChairMove {
  const { seats, rule } = room.setting;
  const accepted = latestPolls(room).flatMap((poll) => (poll.accepts ? [poll.actor] : []));
  if (room.draft && accepted.length === seats.length) return { kind: "put", package: room.draft };
  const more = draftAllowance(room, room.draft ? room.round.round + 1 : 1).vote;
  const best = bestPackage(room, random, !more);
  const settled = room.draft !== null && samePackage(best, room.draft) && passes(rule, seats, accepted);
  return { kind: more && !settled ? "draft" : "put", package: best };
}
