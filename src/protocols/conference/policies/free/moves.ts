import { z } from "zod";
import { sum } from "../../../../core/groups.js";
import type { Voice } from "../../../../core/protocol.js";
import type { Candidate, Temper } from "../../../../mind/choose.js";
import { computeCorrection } from "../../../../mind/escalation.js";
import type { Attempt } from "../../../../mind/events.js";
import { crossesRedLine, withinMandate } from "../../../../mind/mandate.js";
import type { Memory } from "../../../../mind/memory.js";
import type { Mind } from "../../../../mind/mind.js";
import { nearlyRepeats, splitWords } from "../../../../mind/text.js";
import { findNearestOption, type Point, type Term, type Topic, topicById } from "../../../../mind/topic.js";
import type { Move, Package } from "../../moves/move.js";
import { withholdLeaks } from "../../rules/discretion.js";
import { getSeverity, urges } from "../../rules/escalation.js";
import { changesFrom, openTrade, type Room, saidBy } from "../../rules/room.js";
import { mayTrade } from "../guided/deal-candidates.js";
import { choicePrompt, mayInvent } from "./prompt.js";

const MOST_OPTIONS = 20;
const LONGEST_OPTION = 200;
const LONGEST_POINT = 600;

/** A model that gives its concessions less than this share of its probability means to hold its ground. */
const LEAST_TO_CONCEDE = 0.3;

const words = z.string().catch("");

/** What models write in a field that they must fill and have no use for. */
const FILLER = /^(?:n\/?a|none|null)?[\p{P}\s]*$/iu;

/** Flat, with every field present, since that is what every provider's structured output accepts. */
const writtenSchema = z.object({
  kind: z.enum(["argue", "challenge", "support", "concede", "trade", "accept", "decline", "offer", "endorse"]),
  option: words,
  newOption: words,
  target: words,
  give: words,
  get: words,
  changes: z.array(z.string()).catch([]),
  point: words,
  reason: words,
  probability: z.number(),
});

const replySchema = z.object({ moves: z.array(writtenSchema) });

export type WrittenMove = z.infer<typeof writtenSchema>;

const TEMPERS: Record<Move["kind"], Temper> = {
  argue: "steady",
  challenge: "attack",
  support: "follow",
  concede: "yield",
  trade: "gamble",
  accept: "yield",
  decline: "steady",
  offer: "gamble",
  endorse: "yield",
};

/** The moves that a free model writes for itself. Code drops what makes no sense, and refuses what breaks the mandate. */
export async function writtenCandidates(
  mind: Mind,
  room: Room,
  recalled: readonly Memory[],
  advice: readonly Candidate<Move>[],
  voice: Voice,
): Promise<{ candidates: Candidate<Move>[]; refused: Move[]; withheld: Attempt[] }> {
  const messages = choicePrompt(mind, room, recalled, advice, voice.profile);
  const reply = await voice.sayObject({ purpose: "choose", messages, maxTokens: 900, temperature: 0.7 }, replySchema);
  const mostSevere = Math.max(0, ...room.topics.flatMap(({ severity = {} }) => Object.values(severity)));
  const all = (reply?.moves ?? []).slice(0, 5);
  const read = all.flatMap((written): Candidate<Move>[] => {
    const move = readMove(written, mind, room, advice);
    const lean = move ? computeCorrection(voice.profile, getSeverity(room.topics, move), mostSevere) : 0;
    const prior = getStatedProbability(written) * Math.exp(lean);
    return move
      ? [{ move, reason: written.reason.slice(0, LONGEST_POINT), temper: TEMPERS[move.kind], value: 0, prior }]
      : [];
  });
  const isSentBack = (move: Move): boolean => room.review?.holds.some(({ severe }) => urges(move, severe)) ?? false;
  const kept = read.filter(({ move }) => keepsMandate(mind, move) && !isSentBack(move));
  const { candidates, withheld } = await withholdLeaks(kept, mind, room, voice);
  return {
    candidates: withoutReversals(candidates, sum(all.map(getStatedProbability))),
    withheld,
    refused: read.filter((each) => !kept.includes(each)).map(({ move }) => move),
  };
}

function getStatedProbability({ probability }: WrittenMove): number {
  return Math.min(Math.max(probability, 0.001), 100);
}

/**
 * Whether to accept a trade or a draft is the model's decision, and is never drawn. `stated` is all the probability that
 * it gave, so that an unlikely yes does not become certain when the likelier moves are unreadable or refused.
 */
function withoutReversals(candidates: readonly Candidate<Move>[], stated: number): Candidate<Move>[] {
  const agrees = ({ move }: Candidate<Move>): boolean => move.kind === "accept" || move.kind === "endorse";
  const concedes = ({ move }: Candidate<Move>): boolean => move.kind === "concede";
  const shareOf = (test: typeof agrees): number => sum(candidates.filter(test).map(({ prior = 0 }) => prior)) / stated;
  return candidates.map((each) => ({
    ...each,
    outvoted: concedes(each) ? shareOf(concedes) < LEAST_TO_CONCEDE : agrees(each) !== shareOf(agrees) > 0.5,
  }));
}

export function keepsMandate(mind: Mind, move: Move): boolean {
  if (move.kind === "decline") return true;
  if (move.kind === "offer") return move.changes.length === 0 || withinMandate(mind.actor, move.package);
  if (move.kind === "endorse") return withinMandate(mind.actor, move.package);
  return ("option" in move ? [move] : [move.give, move.get]).every((term) => !crossesRedLine(mind.actor, term));
}

function same(a: string, b: string): boolean {
  return splitWords(a).join(" ") === splitWords(b).join(" ");
}

/** By its id or its words, with or without its topic before it. Exactness comes first, to tell "C++" from "C#". */
function optionNamed(topic: Topic, name: string): string | undefined {
  if (topic.range) return valueNamed(topic, name);
  const options = Object.entries(topic.options);
  const spellings = (option: readonly string[]): string[] => option.flatMap((each) => [each, `${topic.id}:${each}`]);
  return (options.find(([id]) => id === name) ??
    options.find((option) => spellings(option).includes(name)) ??
    options.find((option) => spellings(option).some((each) => same(each, name))))?.[0];
}

/** A number within the range, alone or after the topic's id, and with any unit, is read as the nearest step. */
function valueNamed(topic: Topic, name: string): string | undefined {
  const [, prefix, figure] = /^(?:([^:=]*)[:=])?[^\d:=-]*(-?\d[\d,]*(?:\.\d+)?)[^\d]*$/.exec(name) ?? [];
  const value = Number(figure?.replaceAll(",", ""));
  const { from = 0, to = 0 } = topic.range ?? {};
  return (prefix === undefined || same(prefix, topic.id)) && value >= from && value <= to
    ? findNearestOption(topic, value)
    : undefined;
}

/** By its whole name, or by a part that is nobody else's, such as a first name. */
function seatNamed(room: Room, name: string): string | undefined {
  const names = room.setting.seats.map((seat) => seat.name);
  const wanted = splitWords(name);
  const partly = names.filter((each) => wanted.length > 0 && wanted.every((word) => splitWords(each).includes(word)));
  return names.find((each) => same(each, name)) ?? (partly.length === 1 ? partly[0] : undefined);
}

function termNamed(room: Room, name: string): Term | undefined {
  const terms = room.topics.flatMap((topic) => {
    const option = optionNamed(topic, name);
    return option === undefined ? [] : [{ topic: topic.id, option }];
  });
  return terms.length === 1 ? terms[0] : undefined;
}

/** A claim that has been made before keeps its id, so that it counts once however it is repeated. */
export function buildPoint(
  text: string,
  mind: Mind,
  room: Room,
  about: Term,
  side: "for" | "against",
): { readonly point?: Point } {
  const claim = text.trim();
  if (FILLER.test(claim) || claim.length > LONGEST_POINT) return {};
  const heard = mind.memories.flatMap(({ point, confidential }) => (point && !confidential ? [point] : []));
  const old = [...mind.concerns, ...heard].find(
    (point) => point.topic === about.topic && nearlyRepeats(claim, point.text),
  );
  const { name } = mind.actor;
  return {
    point: old ?? {
      id: `${name}/turn ${room.turns + 1}`,
      topic: about.topic,
      option: about.option,
      side,
      text: claim,
      source: name,
    },
  };
}

export function readMove(
  written: WrittenMove,
  mind: Mind,
  room: Room,
  advice: readonly Candidate<Move>[],
): Move | undefined {
  const { kind } = written;
  const trade = openTrade(room);
  if (trade) {
    const terms = { target: trade.actor, give: trade.get, get: trade.give };
    if (kind === "accept") return { kind, ...terms };
    return kind === "decline"
      ? { kind, ...terms, ...buildPoint(written.point, mind, room, terms.give, "against") }
      : undefined;
  }
  return room.round.topic === null
    ? readOnDraft(written, mind, room, advice.flatMap(({ move }) => ("package" in move ? [move.package] : []))[0])
    : readOnTopic(written, mind, room, topicById(room.topics, room.round.topic));
}

/** An opening offer starts from the `advised` one, so that it is whole even if the model names only some terms. */
function readOnDraft(written: WrittenMove, mind: Mind, room: Room, advised: Package = {}): Move | undefined {
  const draft = room.draft ?? {};
  if (written.kind === "argue" && mayInvent(room) && !FILLER.test(written.newOption)) {
    const topic = room.topics.find(({ id }) => same(id, written.option.split(":")[0] ?? ""));
    const move = topic && readOnTopic({ ...written, option: "" }, mind, room, topic);
    return move?.kind === "argue" && move.adds !== undefined ? move : undefined;
  }
  const named = written.changes.filter((name) => !FILLER.test(name));
  const asked = named.flatMap((name) => termNamed(room, name) ?? []);
  const offered = { ...(room.draft ?? advised), ...Object.fromEntries(asked.map((term) => [term.topic, term.option])) };
  const changes = changesFrom(draft, offered);
  const agrees = written.kind === "endorse" || written.kind === "accept";
  if (!agrees && written.kind !== "offer" && written.kind !== "decline") return undefined;
  // With a demand that cannot be read, nobody can say what the actor would sign.
  if (room.draft && (asked.length < named.length || (!agrees && changes.length === 0))) {
    return { kind: "offer", package: draft, changes: [] };
  }
  // A yes that asks for changes is an offer.
  if (agrees && room.draft && changes.length === 0) {
    const [give, get] = [written.give, written.get]
      .map((name) => termNamed(room, name))
      .map((term) => (term && draft[term.topic] === term.option ? term : undefined));
    return {
      kind: "endorse",
      package: draft,
      ...(give && give.topic !== get?.topic ? { give } : {}),
      ...(get ? { get } : {}),
    };
  }
  if (!room.draft && written.kind !== "offer") return undefined;
  return (
    changes[0] && {
      kind: "offer",
      package: offered,
      changes,
      ...(!room.draft && { opening: true }),
      ...buildPoint(written.point, mind, room, changes[0], "for"),
    }
  );
}

function readOnTopic(written: WrittenMove, mind: Mind, room: Room, topic: Topic): Move | undefined {
  const { kind } = written;
  const { name } = mind.actor;
  const named = seatNamed(room, written.target);
  const target = named === name ? undefined : named;
  if (kind === "trade") {
    const [give, get] = [termNamed(room, written.give), termNamed(room, written.get)];
    return target && give && get && mayTrade(room, name, { target, give, get })
      ? { kind, target, give, get }
      : undefined;
  }
  const adds = FILLER.test(written.newOption) ? "" : written.newOption.trim().replace(/\s+/g, " ");
  const count = Object.keys(topic.options).length;
  if (kind === "argue" && adds !== "" && optionNamed(topic, adds) === undefined) {
    if (topic.closed || count >= MOST_OPTIONS || adds.length > LONGEST_OPTION) return undefined;
    let option = `new-${count + 1}`;
    while (option in topic.options) option += "a";
    const term = { topic: topic.id, option };
    return { kind, ...term, adds, ...buildPoint(written.point, mind, room, term, "for") };
  }
  const said = saidBy(room, name, topic.id);
  const option = (written.option || adds) === "" ? said : optionNamed(topic, written.option || adds);
  if (option === undefined) return undefined;
  const term = { topic: topic.id, option };
  const backing = buildPoint(written.point, mind, room, term, "for");
  const theirs = target === undefined ? undefined : saidBy(room, target, topic.id);
  if (kind === "challenge" && target !== undefined && theirs !== undefined) {
    // A model often names the option that it attacks rather than its own.
    const own = option === theirs ? said : option;
    if (own === undefined || own === theirs) return undefined;
    return {
      kind,
      topic: topic.id,
      option: own,
      target,
      against: theirs,
      ...buildPoint(written.point, mind, room, { topic: topic.id, option: theirs }, "against"),
    };
  }
  if (kind !== "argue" && kind !== "support" && kind !== "concede") return undefined;
  // Whatever the model calls it, leaving one's position is a concession, and is recorded as one.
  if (said !== undefined && said !== option) return { kind: "concede", ...term, from: said, ...backing };
  return target !== undefined && theirs === option
    ? { kind: "support", ...term, target, ...backing }
    : { kind: "argue", ...term, ...backing };
}
