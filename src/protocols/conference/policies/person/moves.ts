import { getHeldOption } from "../../../../mind/belief.js";
import type { Mind } from "../../../../mind/mind.js";
import { findNames } from "../../../../mind/person.js";
import { contentWords, overlap, splitSentences } from "../../../../mind/text.js";
import { type Term, topicById } from "../../../../mind/topic.js";
import type { Move } from "../../moves/index.js";
import { getDefinition, readMove, type WrittenMove } from "../../moves/lookup.js";
import { changesFrom, listTerms, type Package } from "../../moves/move.js";
import { listed } from "../../moves/phrase.js";
import { LONGEST_POINT } from "../../moves/read.js";
import { findTwinRider, openTrade, saidBy } from "../../moves/talks.js";
import { listBackers, type Room } from "../../rules/room.js";
import type { Meaning } from "./meaning.js";
import { listOthers } from "./menu.js";
import { makesPoint } from "./terms.js";

/** A person's turn: who they are, how the talks stand, and what they say aloud. */
export interface Speaking {
  readonly mind: Mind;
  readonly room: Room;
  readonly speech: string;
}

/** Moves in order, and the room as they leave it. */
export interface Made {
  readonly moves: readonly Move[];
  readonly room: Room;
}

function nameTerm({ topic, option }: Term): string {
  return `${topic}:${option}`;
}

/** Of two terms on one topic, the later counts. */
export function toPackage(terms: readonly Term[]): Package {
  return Object.fromEntries(terms.map(({ topic, option }) => [topic, option]));
}

/** A move holds less text than a speech may. */
function clip(text: string): string {
  return text.length <= LONGEST_POINT ? text : `${text.slice(0, LONGEST_POINT - 1).replace(/\p{Cs}$/u, "")}…`;
}

function writePoint({ speech, room }: Speaking): string {
  return makesPoint(speech, room) ? clip(speech) : "";
}

/** The terms, with first the one that the speech is most about, since a point is about one term. */
function sortByBearing(terms: readonly Term[], { speech, room }: Speaking): Term[] {
  const measure = ({ topic, option }: Term): number => {
    const { question, options } = topicById(room.topics, topic);
    return overlap(contentWords(`${topic} ${question} ${options[option]}`), contentWords(speech));
  };
  return terms.toSorted((a, b) => measure(b) - measure(a));
}

/** Speech that moves nothing. An argument is made for the person's own position, so that the others weigh it. */
function writeTalk({ opposed, target, passes }: Meaning, speaking: Speaking): WrittenMove {
  const { mind, room, speech } = speaking;
  const { name } = mind.actor;
  const point = writePoint(speaking);
  const own = listTerms(room.said.get(name) ?? {}).filter(({ topic }) => topic === (room.round.topic ?? topic));
  const [stand] = [...own.filter(({ topic }) => opposed[0]?.topic === topic), ...sortByBearing(own, speaking)];
  if (!stand || (room.round.topic === null && point === "")) {
    return { kind: passes ? "pass" : "comment", point: clip(speech) };
  }
  const attacked = opposed.find(({ topic, option }) => topic === stand.topic && option !== stand.option);
  const rival = target ?? (attacked && listBackers(room, attacked)[0]);
  const theirs = rival && saidBy(room, rival, stand.topic);
  return {
    kind: theirs && theirs !== stand.option ? "challenge" : "argue",
    option: nameTerm(stand),
    target: rival,
    point,
  };
}

/** Whom a trade is put to: the one who is named, or else the last speaker, or else anyone who has yet to back its price. */
function findPartner({ target }: Meaning, get: Term, { mind, room, speech }: Speaking): string | undefined {
  const others = listOthers(room, mind.actor.name);
  const open = [...room.remarks.map(({ actor }) => actor).toReversed(), ...others].filter(
    (name) => others.includes(name) && saidBy(room, name, get.topic) !== get.option,
  );
  return findNames(speech, others)[0] ?? target ?? open[0] ?? others[0];
}

function writeOnTopic(meaning: Meaning, speaking: Speaking): WrittenMove[] {
  const { room, mind } = speaking;
  const { offered, required, target } = meaning;
  const named = listTerms(toPackage([...offered, ...required]));
  const isOwn = ({ topic, option }: Term): boolean => saidBy(room, mind.actor.name, topic) === option;
  const [give, get] = named.toSorted((a, b) => Number(isOwn(a)) - Number(isOwn(b)));
  // Giving way on one topic while insisting on another is a trade, however it was put.
  if (give && get && (required.length > 0 || isOwn(give) !== isOwn(get))) {
    return [{ kind: "trade", target: findPartner(meaning, get, speaking), give: nameTerm(give), get: nameTerm(get) }];
  }
  const point = writePoint(speaking);
  return named.map((term, at) => ({ kind: "argue", option: nameTerm(term), target, point: at === 0 ? point : "" }));
}

/** What the person last said that they would sign, or else where they stand on each topic. */
function findLastAsk({ mind, room }: Speaking): Package {
  const { name } = mind.actor;
  const last = room.answers.findLast(({ actor, accepts, instead }) => actor === name && (accepts || instead));
  const held = room.topics.map((topic) => [topic.id, getHeldOption(mind, topic) ?? Object.keys(topic.options)[0]]);
  return {
    ...(room.draft ?? Object.fromEntries(held)),
    ...(last ? (last.instead ?? last.package) : room.said.get(name)),
  };
}

function writeOnDraft(meaning: Meaning, speaking: Speaking): WrittenMove[] | string {
  const { accepts, offered, required, opposed, conditions, riders, passes } = meaning;
  const { draft, topics, attached } = speaking.room;
  const asked = passes ? findLastAsk(speaking) : toPackage([...offered, ...required]);
  const changes = sortByBearing(changesFrom(draft ?? {}, asked), speaking);
  const offer = { kind: "offer", changes: [...changes.map(nameTerm), ...riders], point: writePoint(speaking) };
  if (!draft) {
    const missing = topics.filter(({ id }) => asked[id] === undefined).map(({ id }) => id);
    if (changes.length === 0) return [];
    return missing.length > 0 ? `A first offer needs every term. It lacks ${listed(missing)}.` : [offer];
  }
  const isChange = (rider: string): boolean => rider.startsWith("-") === attached.includes(rider.slice(1));
  if (changes.length > 0 || riders.some(isChange)) return [offer];
  if (accepts === false || opposed.some(({ topic, option }) => draft[topic] === option)) {
    return [{ kind: "decline" }];
  }
  const repeatsDraft = topics.every(({ id }) => asked[id] !== undefined);
  return accepts || repeatsDraft || conditions.length > 0 ? [{ kind: "endorse" }] : [];
}

/** A question is the sentences that end in a question mark, if any do. */
function writeWords({ kind }: WrittenMove, speech: string): string {
  const questions = kind === "ask" ? splitSentences(speech).filter((sentence) => /[?？؟]$/.test(sentence)) : [];
  return clip(questions.join(" ") || speech);
}

function writeMoves(meaning: Meaning, speaking: Speaking): WrittenMove[] | string {
  const { room, mind, speech } = speaking;
  const isTrading = openTrade(room) !== undefined;
  const terms = isTrading ? [] : (room.round.topic === null ? writeOnDraft : writeOnTopic)(meaning, speaking);
  if (typeof terms === "string") return terms;
  const others = meaning.others.map((move) => ({ point: writeWords(move, speech), ...move }));
  const riders = meaning.conditions.map((point) => ({ kind: "rider", point: clip(point) }));
  // An offer carries the riders that come before it, and a refusal must carry none.
  const moves: WrittenMove[] = [
    ...(isTrading ? [{ kind: meaning.accepts ? "accept" : "decline", point: writePoint(speaking) }] : []),
    ...(terms[0]?.kind === "decline" ? [...terms, ...riders] : [...riders, ...terms]),
    ...others.filter(({ kind }) => kind !== "leave"),
    ...others.filter(({ kind }) => kind === "leave"),
  ];
  if (moves.length > 0) return moves;
  const isAsked = room.questions.some(({ target }) => target === mind.actor.name) && !meaning.passes;
  return [writeTalk(meaning, speaking), ...(isAsked ? [{ kind: "answer", point: clip(speech) }] : [])];
}

/** A condition that is made again asks for the rider that it became. */
function reuseRiders(meaning: Meaning, { riders, round }: Room): Meaning {
  if (round.topic !== null) return meaning;
  const twins = meaning.conditions.map((words) => findTwinRider(riders, words));
  return {
    ...meaning,
    conditions: meaning.conditions.filter((_, at) => !twins[at]),
    riders: [...meaning.riders, ...twins.flatMap((twin) => (twin ? `+${twin.id}` : []))],
  };
}

/** Turns a meaning into the moves that a free actor has, by the same rules, or says why it cannot be. */
export function makeMoves(meaning: Meaning, speaking: Speaking): Made | string {
  const written = writeMoves(reuseRiders(meaning, speaking.room), speaking);
  if (typeof written === "string") return written;
  const { mind, room: before } = speaking;
  const room = { ...before, said: new Map(before.said), round: { ...before.round } };
  const moves: Move[] = [];
  for (const each of new Map(written.map((move) => [JSON.stringify(move), move])).values()) {
    const proposed = moves.flatMap((move) => (move.kind === "rider" ? [move.id] : []));
    const move = readMove(each, { mind, talks: room, proposed });
    if (typeof move === "string") return move;
    getDefinition(move).apply?.(room, mind.actor.name, move);
    moves.push(move);
  }
  return { moves, room };
}
