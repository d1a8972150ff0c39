import { sortByKey } from "../../../core/groups.js";
import type { Random } from "../../../core/random.js";
import { type Term, type Topic, topicById } from "../../../mind/topic.js";
import { type ChairMove, type Package, samePackage } from "../moves/move.js";
import { saidBy } from "../moves/talks.js";
import { allAgree, listSigners } from "./answers.js";
import { findBestPackage, listMostDoubtful } from "./draft.js";
import type { ConferenceEvent } from "./events.js";
import { inferAcceptance } from "./inference.js";
import { passes } from "./ratification.js";
import { canStillPass, listBackers, listPresent, mostBacked, type Room } from "./room.js";
import type { Conference } from "./state.js";
import { getDraftAllowance, getTopicAllowance } from "./turn-allowance.js";

const OFFERS_REMEMBERED = 100;

/** Direct talks have no chair, so a rule moves them on, from what is public. */
export function proceed(state: Conference, random: Random): ConferenceEvent[] {
  const actor = state.room.setting.chair.name;
  return [
    { type: "chaired", audience: "all", actor, move: decideChairMove(state, random), text: "", wording: "plain" },
  ];
}

export function decideChairMove(view: Conference, random: Random): ChairMove {
  const { room } = view;
  if (room.count || !canStillPass(room)) return { kind: "close" };
  const { topic } = room.round;
  if (topic !== null && !room.summaries.has(topic)) return decideAfterRound(view, topicById(room.topics, topic));
  const next = room.setting.agenda === "together" ? undefined : room.topics.find(({ id }) => !room.summaries.has(id));
  return next ? { kind: "introduce", topic: next.id } : decideOnPackages(view, random);
}

/** How the room stands on a topic's leading option: whether anyone opposes it aloud, or in the secret ballot. */
function findDivision({ room, tally }: Conference, topic: Topic): { term: Term; opposed: boolean; doubted: boolean } {
  const term = { topic: topic.id, option: mostBacked(room, topic) };
  const opposed = room.setting.seats.some(({ name }) => (saidBy(room, name, topic.id) ?? term.option) !== term.option);
  const doubted = Object.entries(tally ?? {}).some(([option, count]) => option !== term.option && count > 0);
  return { term, opposed, doubted };
}

export function writeSummary(view: Conference, topic: Topic): ChairMove {
  const { term, opposed, doubted } = findDivision(view, topic);
  return { kind: "summarise", ...term, agreed: listBackers(view.room, term).length > 0 && !opposed && !doubted };
}

function decideAfterRound(view: Conference, topic: Topic): ChairMove {
  const { room, least } = view;
  const { round, debate } = room;
  const { term, opposed, doubted } = findDivision(view, topic);
  const summary = writeSummary(view, topic);
  if (round.round >= room.setting.rounds || getTopicAllowance(room).turns === 0) return summary;

  const falseHarmony = !opposed && doubted;
  const quiet = !(round.objected || round.moved || debate.provoked || debate.linked);
  if (!room.setting.chair.absent && (falseHarmony || quiet)) {
    return {
      kind: "provoke",
      ...term,
      target: findLikelyDoubter(room, topic.id, term.option),
      because: falseHarmony ? "ballot" : "quiet",
    };
  }
  const mayClose = round.round >= (least[topic.id] ?? 1);
  if (!opposed) return mayClose ? summary : { kind: "continue", topic: topic.id };
  if (!round.moved && !debate.linked) return { kind: "link", topic: topic.id, ...findMostDivided(room, topic.id) };
  return mayClose && !round.moved && !round.fresh ? summary : { kind: "continue", topic: topic.id };
}

/** Somebody who began elsewhere, or failing that whoever has said least. */
function findLikelyDoubter(room: Room, topic: string, option: string): string {
  const doubt = (name: string): number =>
    (room.first.get(name)?.[topic] === option ? 0 : 2) + 1 / (1 + (room.speeches.get(name) ?? 0));
  return sortByKey(listPresent(room).map(({ name }) => name)).reduce((best, name) =>
    doubt(name) > doubt(best) ? name : best,
  );
}

/** The other topic with most to trade: the one on which fewest agree. */
function findMostDivided(room: Room, except: string): { readonly other?: string } {
  const [other] = sortByKey(room.topics, ({ id }) => id)
    .filter(({ id }) => id !== except)
    .map((topic) => ({
      id: topic.id,
      backers: listBackers(room, { topic: topic.id, option: mostBacked(room, topic) }).length,
    }))
    .filter(({ backers }) => backers < room.setting.seats.length)
    .sort((a, b) => a.backers - b.backers);
  return other ? { other: other.id } : {};
}

function decideOnPackages({ room, least }: Conference, random: Random): ChairMove {
  const { seats, rule, agenda, chair } = room.setting;
  const { draft } = room;
  const { turns, vote } = getDraftAllowance(room);
  // News may change a mind or a mandate, so only what is said after the last of it settles anything.
  const since = agenda === "together" ? Math.max(...Object.values(least)) : 0;
  if (draft && allAgree(room, since)) return { kind: "put", package: draft };
  if (chair.absent && turns > 0) return { kind: "bargain" };
  if (chair.absent) return draft ? { kind: "put", package: findMostSigned(room, draft, since) } : { kind: "close" };

  const guess = inferAcceptance(room, random);
  // The scenario's own proposal is heard before it is amended.
  const best = draft && !room.drafting ? draft : findBestPackage(room, guess, turns === 0, since);
  const stuck = draft !== null && samePackage(best, draft) && passes(rule, seats, listSigners(room, draft, since));
  if (turns === 0 || (vote && stuck && agenda !== "together")) return { kind: "put", package: best };
  if (vote) return { kind: "draft", package: best };
  const calls = listMostDoubtful(room, guess, best, since)
    .filter((name) => !room.departed.includes(name))
    .slice(0, turns);
  return { kind: calls.length > 0 ? "draft" : "put", package: best, ...(calls.length > 0 && { calls }) };
}

/** Of the offers that have enough backers to pass, the one with most. Failing that, the last offer. */
function findMostSigned(room: Room, last: Package, since: number): Package {
  const { rule, seats } = room.setting;
  const [best] = [
    last,
    ...room.answers
      .slice(-OFFERS_REMEMBERED)
      .map((answer) => answer.package)
      .reverse(),
  ]
    .map((choice) => ({ choice, signers: listSigners(room, choice, since) }))
    .filter(({ signers }) => passes(rule, seats, signers))
    .sort((a, b) => b.signers.length - a.signers.length);
  return best?.choice ?? last;
}
