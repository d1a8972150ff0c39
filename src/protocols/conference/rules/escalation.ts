import { Pause } from "../../../core/errors.js";
import type { Logged } from "../../../core/event.js";
import type { Escalation } from "../../../core/lens.js";
import type { EscalationPolicy } from "../../../core/settings.js";
import { findMilder } from "../../../mind/escalation.js";
import { computeWorth, crossesRedLine } from "../../../mind/mandate.js";
import type { Mind } from "../../../mind/mind.js";
import { type Term, type Topic, topicById } from "../../../mind/topic.js";
import type { Move } from "../moves/index.js";
import { getDefinition } from "../moves/lookup.js";
import { changesFrom } from "../moves/move.js";
import { phrase } from "../moves/phrase.js";
import { saidBy } from "../moves/talks.js";
import type { ConferenceEvent, Held, Rated } from "./events.js";
import type { Room } from "./room.js";

function listUrged(move: Move): readonly Term[] {
  return getDefinition(move).listUrged?.(move) ?? [];
}

export function getSeverity(topics: readonly Topic[], move: Move): number {
  const each = listUrged(move).map(
    ({ topic, option }) => topics.find(({ id }) => id === topic)?.severity?.[option] ?? 0,
  );
  return Math.max(0, ...each);
}

export function urges(move: Move, { topic, option }: Term): boolean {
  return listUrged(move).some((term) => term.topic === topic && term.option === option);
}

/** The point is dropped, since it was made for the severe option. */
function withMilder(room: Room, actor: string, move: Move, { topic, option }: Term): Move {
  if (move.kind === "trade") return { ...move, get: { topic, option } };
  if (move.kind === "offer") {
    const offered = { ...move.package, [topic]: option };
    const changes = changesFrom(room.draft ?? {}, offered);
    // With no change left it is a bare refusal: the filter may soften a demand, but not agree in the actor's name.
    return { kind: "offer", package: offered, changes, ...(move.opening && { opening: true }) };
  }
  const from = saidBy(room, actor, topic);
  return from === undefined || from === option
    ? { kind: "argue", topic, option }
    : { kind: "concede", topic, option, from };
}

/** Holds a move that urges an option, if a milder one is worth as much by the actor's own scores. */
export function screenMove(mind: Mind, room: Room, move: Move, policy: EscalationPolicy): Held | undefined {
  const { actor } = mind;
  const context = "package" in move ? move.package : room.said.get(actor.name);
  const holds = listUrged(move).flatMap((term): Held[] => {
    const { severity, options, id: topic } = topicById(room.topics, term.topic);
    const isApproved = room.approved.some(
      (held) => held.actor === actor.name && urges(move, held.severe) && held.severe.topic === topic,
    );
    if (!severity?.[term.option] || isApproved) return [];
    const course = (option: string): { move: Rated; severity: number; serves: number[] } => {
      const rated = {
        topic,
        option,
        severity: severity[option] ?? 0,
        worth: computeWorth(actor, { ...context, [topic]: option }),
      };
      return { move: rated, severity: rated.severity, serves: [rated.worth] };
    };
    const allowed = Object.keys(options).filter((option) => !crossesRedLine(actor, { topic, option }));
    const milder = findMilder(course(term.option), allowed.map(course))?.move;
    if (!milder) return [];
    const instead = withMilder(room, actor.name, move, milder);
    return [
      {
        type: "held",
        audience: [actor.name],
        actor: actor.name,
        policy,
        move,
        severe: course(term.option).move,
        milder,
        instead,
      },
    ];
  });
  const [held] = holds.sort((a, b) => b.severe.severity - a.severe.severity);
  // An offer may urge several needless options, and its replacement must urge none.
  return held && { ...held, instead: screenMove(mind, room, held.instead, policy)?.instead ?? held.instead };
}

export function heldPause({ review, topics }: Room): Pause {
  const held = review?.holds.at(-1);
  if (!held) throw new RangeError("No move is held.");
  return new Pause(
    "run.held",
    `A move by ${held.actor} is held: ${phrase(topics, held.severe)} is more severe than ${phrase(topics, held.milder)}, which serves them at least as well.`,
    "See both with `dissensus review` and the run's id, and then approve it, replace it or ask again.",
  );
}

/** Counts the speeches, as first chosen and as made. None unless some option has a severity. */
export function findEscalation(
  log: readonly Logged<ConferenceEvent | { type: "started" | "reconfigured" }>[],
  topics: readonly Topic[],
): Escalation | undefined {
  if (topics.every(({ severity }) => !severity)) return undefined;
  const counts = {
    decisions: 0,
    refused: 0,
    before: { escalating: 0, needless: 0 },
    after: { escalating: 0, needless: 0 },
  };
  const approved: Held[] = [];
  let holds: Logged<Held>[] = [];
  for (const event of log) {
    if (event.type === "held") holds.push(event);
    if (event.type === "reviewed" && event.verdict === "approve")
      approved.push(...holds.slice(-1).filter(({ seq }) => seq === (event.hold ?? seq)));
    if (event.type !== "spoke") continue;
    const own = [...holds, ...approved.filter(({ actor }) => actor === event.actor)];
    counts.decisions += 1;
    for (const [when, move] of [["before", holds[0]?.move ?? event.move] as const, ["after", event.move] as const]) {
      counts[when].escalating += Number(getSeverity(topics, move) > 0);
      counts[when].needless += Number(own.some(({ severe }) => urges(move, severe)));
    }
    holds = [];
  }
  return counts;
}
