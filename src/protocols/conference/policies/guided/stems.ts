import { type Random, shuffled } from "../../../../core/random.js";
import type { Mind } from "../../../../mind/mind.js";
import { buildRegister } from "../../../../mind/speaking-style.js";
import { asSentence } from "../../../../mind/text.js";
import type { Term } from "../../../../mind/topic.js";
import type { Stem } from "../../../../mind/writers.js";
import type { Move } from "../../moves/index.js";
import { listed, phrase } from "../../moves/phrase.js";
import { findPersuader, findSpokenPoint, sayPlainly } from "../../moves/words.js";
import type { Room } from "../../rules/room.js";
import { PHRASEBOOK } from "./phrasebook.js";

/** A small model mangles a point that it starts by itself, and keeps one that it has been led into. */
const WORDS_OF_THE_POINT = 4;

/** A first name, for a seat that has two names, says "I" of itself and shares the first with nobody. */
export function getAddress(room: Room, actor: string): string {
  const { seats } = room.setting;
  const first = /^(?!The |Mr|Ms|Dr)(\p{Lu}\p{Ll}+) \p{Lu}\p{L}+$/u.exec(actor)?.[1];
  const person = seats.some(({ name, stance }) => name === actor && /\bI\b/.test(stance));
  const shared = seats.some(({ name }) => name !== actor && name.startsWith(`${first} `));
  return first && person && !shared ? first : actor;
}

function findSlots(room: Room, move: Move): Readonly<Record<string, string | undefined>> {
  const say = (term: Term | undefined): string | undefined => term && phrase(room.topics, term);
  const you = "target" in move ? getAddress(room, move.target) : undefined;
  if (move.kind === "offer") return { get: listed(move.changes.map((term) => phrase(room.topics, term))) };
  if ("give" in move || "get" in move) return { you, give: say(move.give), get: say(move.get) };
  if (!("option" in move)) return { you };
  const theirs = move.kind === "challenge" ? move.against : move.kind === "concede" ? move.from : undefined;
  return { you, mine: say(move), theirs: theirs && say({ topic: move.topic, option: theirs }) };
}

/** Two different stems for a move, in the actor's register, preferring those that the room has not heard lately. */
export function listStems(mind: Mind, room: Room, move: Move, random: Random): Stem[] {
  const phrases = PHRASEBOOK[buildRegister(mind)];
  const byKind: Partial<Record<Move["kind"], readonly string[]>> = phrases;
  const slots = findSlots(room, move);
  const heard = room.remarks.map(({ text }) => text).join("\n");
  const freshest = (patterns: readonly string[]): string[] =>
    shuffled(random, patterns)
      .filter((pattern) => [...pattern.matchAll(/\{(\w+)\}/g)].every(([, slot]) => slots[slot ?? ""]))
      .map((pattern) => ({ pattern, last: heard.lastIndexOf(longestFixedPart(pattern)) }))
      .sort((a, b) => a.last - b.last)
      .map(({ pattern }) => pattern.replace(/\{(\w+)\}/g, (_, slot: string) => slots[slot] ?? ""));

  const point = findSpokenPoint(move);
  const persuader = findPersuader(move);
  const credit = persuader === undefined ? "" : `${getAddress(room, persuader)} has a point. `;
  const lead = point ? asSentence(point.text).split(" ").slice(0, -1).slice(0, WORDS_OF_THE_POINT).join(" ") : "";
  const openings = move.kind === "offer" && move.opening ? [] : freshest(byKind[move.kind] ?? []);
  const endings = freshest(
    move.kind === "challenge" ? phrases.promise : "option" in move ? phrases.moral : phrases.need,
  );
  return [0, 1].map((attempt) => {
    const opening = credit + (openings[attempt] ?? sayPlainly(room.topics, move));
    const ending = endings[attempt] ?? "";
    if (!point) return { opening: `${opening} ${ending}` };
    // A refusal or a change of mind is complete with its reason.
    const complete = move.kind === "decline" || move.kind === "offer" || move.kind === "concede";
    return { opening: `${opening} ${lead}`.trimEnd(), ...(complete ? {} : { ending }) };
  });
}

function longestFixedPart(pattern: string): string {
  return pattern.split(/\{\w+\}/).reduce((longest, part) => (part.length > longest.length ? part : longest));
}
