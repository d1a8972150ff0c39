import { z } from "zod";
import { topicById } from "../../../../mind/topic.js";
import { textField } from "../../moves/definition.js";
import { type ChairMove, type Rider, samePackage } from "../../moves/move.js";
import { listed } from "../../moves/phrase.js";
import { FILLER, findRider, findSeat, findTerm, isSameName, readText } from "../../moves/read.js";
import { createRiderId, explainAsideLimit, explainRiderLimit } from "../../moves/talks.js";
import { explainBrokenTotals } from "../../moves/totals.js";
import { writeSummary } from "../../rules/chair.js";
import { listVoters } from "../../rules/ratification.js";
import { canStillPass, listPresent, mostBacked, type Room } from "../../rules/room.js";
import type { Conference } from "../../rules/state.js";
import { countTurnsLeft, speechesInRound } from "../../rules/turn-allowance.js";

const MOST_CALLED = 10;
const MOST_IN_CAUCUS = 3;

const names = z.array(z.string()).catch([]);

export const chairReplySchema = z.object({
  notes: textField,
  search: textField,
  action: z.enum(["discuss", "provoke", "link", "caucus", "draft", "put", "close"]),
  topic: textField,
  call: names,
  terms: names,
  riders: names,
  newRiders: z.array(z.object({ words: textField, owner: textField, due: textField })).catch([]),
  vote: z.boolean().catch(false),
  speech: textField,
});

export type ChairReply = z.infer<typeof chairReplySchema>;

/** Says why the chair's reply is illegal. It never leaves this file. */
class Illegal extends Error {}

function refuse(reason: string): never {
  throw new Illegal(reason);
}

const isFilled = (name: string): boolean => !FILLER.test(name);

function readCalls({ call }: ChairReply, room: Room): string[] {
  if (call.length > MOST_CALLED) refuse(`Call on at most ${MOST_CALLED} in a round.`);
  return call.filter(isFilled).map((name) => {
    const seat = findSeat(room, name) ?? refuse(`There is no party called ${JSON.stringify(name.slice(0, 60))}.`);
    return room.departed.includes(seat) ? refuse(`${seat} has walked out.`) : seat;
  });
}

/** The speakers and the vote of the next round, if there are turns for them. */
function readRound(
  reply: ChairReply,
  room: Room,
  left: number,
  hasVote: boolean,
): { calls: string[]; plan: { turns: number; vote: boolean } } {
  const calls = readCalls(reply, room);
  const present = listPresent(room);
  const vote = reply.vote && hasVote;
  const voting = vote ? (reply.action === "draft" || room.drafting ? listVoters(present) : present).length : 0;
  const turns = calls.length > 0 || vote ? calls.length : Math.min(speechesInRound(present.length), left);
  if (left === 0 || turns + voting > left)
    refuse(`That needs ${Math.max(turns + voting, 1)} turns, and ${left} are left for it.`);
  return { calls, plan: { turns, vote } };
}

function readPackage(reply: ChairReply, room: Room): Omit<Extract<ChairMove, { kind: "put" }>, "kind"> {
  const terms = reply.terms
    .filter(isFilled)
    .map((name) => findTerm(room, name) ?? refuse(`There is no option ${JSON.stringify(name.slice(0, 60))}.`));
  const choice = { ...room.draft, ...Object.fromEntries(terms.map(({ topic, option }) => [topic, option])) };
  const missing = room.topics.filter(({ id }) => choice[id] === undefined).map(({ id }) => id);
  if (missing.length > 0) refuse(`The package needs a term on ${listed(missing)}.`);
  // The scenario's own proposal may be heard whatever it adds up to.
  const isProposal =
    reply.action === "draft" && !room.drafting && room.draft !== null && samePackage(room.draft, choice);
  const broken = explainBrokenTotals(room, choice);
  if (broken && !isProposal) refuse(broken);
  const adds: Rider[] = [];
  for (const written of reply.newRiders) {
    const [words, owner, due] = [written.words, written.owner, written.due].map(readText);
    const all = [...room.riders, ...adds];
    const problem = words ? explainRiderLimit(all, words) : "A new rider is empty or too long.";
    if (problem || !words) refuse(problem ?? "");
    adds.push({
      id: createRiderId(all),
      actor: room.setting.chair.name,
      words,
      ...(owner && { owner }),
      ...(due && { due }),
    });
  }
  const withAdded = { ...room, riders: [...room.riders, ...adds] };
  const named = reply.riders
    .filter(isFilled)
    .map(
      (name) =>
        findRider(withAdded, name) ?? refuse(`There is no standing rider ${JSON.stringify(name.slice(0, 60))}.`),
    );
  // A package that is put with nothing said about it is the draft, riders and all.
  const kept = reply.action === "put" && terms.length + named.length === 0 ? room.attached : named;
  const ordered = Object.fromEntries(room.topics.map(({ id }) => [id, choice[id] ?? ""]));
  return {
    package: ordered,
    riders: [...new Set([...kept, ...adds.map(({ id }) => id)])],
    ...(adds.length > 0 && { adds }),
  };
}

function findTopic({ topic }: ChairReply, { topics }: Room): string | undefined {
  if (!isFilled(topic)) return undefined;
  const found = topics.find(({ id, question }) => isSameName(id, topic) || isSameName(question, topic));
  return found?.id ?? refuse(`There is no topic ${JSON.stringify(topic.slice(0, 60))}.`);
}

/** The topic in hand, unless the talks have gone on to packages. */
function findCurrentTopic({ round, summaries }: Room): string | undefined {
  return round.topic !== null && !summaries.has(round.topic) ? round.topic : undefined;
}

function readTopicRound(reply: ChairReply, room: Room, topic: string): ChairMove {
  const isCurrent = topic === findCurrentTopic(room);
  if (!isCurrent && room.summaries.has(topic)) refuse(`You have left ${topic}. Take it up as part of the package.`);
  if (isCurrent && room.round.round >= room.setting.rounds) refuse(`${topic} has had all of its rounds. Move on.`);
  const round = readRound(reply, room, countTurnsLeft(room).topics, true);
  if (!isCurrent) return { kind: "introduce", topic, ...round };
  const [target] = round.calls;
  if (reply.action === "provoke" && target) {
    const option = mostBacked(room, topicById(room.topics, topic));
    return { kind: "provoke", topic, option, target, because: "quiet", ...round };
  }
  const other = findTopic(reply, room);
  if (reply.action === "link") return { kind: "link", topic, ...(other && other !== topic && { other }), ...round };
  return { kind: "continue", topic, ...round };
}

/** The scenario's news comes in set rounds, so neither a topic nor the meeting may end before it while there is time. */
function requireNewsDelivered({ room, least }: Conference, move: ChairMove): void {
  const left = countTurnsLeft(room);
  const current = findCurrentTopic(room);
  if (move.kind === "caucus" || left.all === 0) return;
  const stays = "topic" in move && move.topic === current;
  if (current && !stays && left.topics > 0 && room.round.round < Math.min(least[current] ?? 1, room.setting.rounds)) {
    refuse(`${current} must have at least ${least[current]} rounds.`);
  }
  if (move.kind !== "put" && move.kind !== "close") return;
  const debated = new Set(room.history.flatMap(({ event }) => (event.type === "round" ? [event.topic] : [])));
  const rounds = Math.max(1, ...Object.entries(least).map(([topic, rounds]) => (debated.has(topic) ? 1 : rounds)));
  if ((room.drafting ? room.round.round : 0) < rounds)
    refuse(`The parties must first have ${rounds === 1 ? "a round" : `${rounds} rounds`} on the whole package.`);
}

function readAction(reply: ChairReply, room: Room): ChairMove {
  const { action } = reply;
  const left = countTurnsLeft(room).all;
  if (action === "close") return { kind: "close" };
  if (action === "put") return { kind: "put", ...readPackage(reply, room) };
  if (action === "draft") return { kind: "draft", ...readPackage(reply, room), ...readRound(reply, room, left, true) };
  if (action === "caucus") {
    const members = [...new Set(readCalls(reply, room))];
    if (members.length === 0 || members.length > MOST_IN_CAUCUS)
      refuse(`Name one to ${MOST_IN_CAUCUS} parties in \`call\`.`);
    if (2 * members.length > left) refuse("There are too few turns left for a private talk.");
    // The chair does not see the end of other people's private talks.
    const problem = explainAsideLimit({ ...room, aside: null }, 2 * members.length);
    return problem ? refuse(problem) : { kind: "caucus", members };
  }
  const isOnPackages = room.drafting || room.setting.agenda === "together";
  const topic = isOnPackages
    ? undefined
    : action === "discuss"
      ? findTopic(reply, room)
      : (findCurrentTopic(room) ?? findTopic(reply, room));
  return topic
    ? readTopicRound(reply, room, topic)
    : { kind: "bargain", ...readRound(reply, room, left, room.draft !== null) };
}

/** Code closes each topic that the chair leaves, since only the parties' own moves can show that it was agreed. */
function listSummaries(view: Conference, move: ChairMove): ChairMove[] {
  const { room } = view;
  if (move.kind === "caucus" || room.setting.agenda === "together") return [];
  const isLeft = (id: string): boolean =>
    "topic" in move ? id === findCurrentTopic(room) && id !== move.topic : !room.summaries.has(id);
  return room.topics
    .filter(({ id }) => isLeft(id))
    .map((topic) => writeSummary({ ...view, tally: topic.id === room.round.topic ? view.tally : null }, topic));
}

/** The chair's move, after the summaries that it entails, or why the rules do not allow it. */
export function readChairReply(reply: ChairReply, view: Conference): ChairMove[] | string {
  const { room } = view;
  if (room.count || !canStillPass(room))
    return reply.action === "close" ? [{ kind: "close" }] : "The meeting is over, so the action must be close.";
  try {
    const move = readAction(reply, room);
    requireNewsDelivered(view, move);
    return [...listSummaries(view, move), move];
  } catch (error) {
    if (error instanceof Illegal) return error.message;
    throw error;
  }
}
