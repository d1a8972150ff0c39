import type { EngineEvent, Logged } from "../../../core/event.js";
import type { Decision, Observation, Position, Result, Speech } from "../../../core/lens.js";
import type { Checked } from "../../../mind/events.js";
import type { Move } from "../moves/index.js";
import { saidBy } from "../moves/talks.js";
import { describeAction } from "../moves/words.js";
import { conference } from "../protocol.js";
import { findEscalation } from "../rules/escalation.js";
import { type Balloted, type ConferenceEvent, listMoves, type Spoke } from "../rules/events.js";
import { listVoters } from "../rules/ratification.js";
import { type Room, withOption } from "../rules/room.js";
import type { ConferenceScenario } from "../schema.js";
import { findCapitulations } from "./capitulation.js";
import { buildCast } from "./cast.js";

type ObservedChoice = Extract<ConferenceEvent, { type: "chose" }>;

export function observe(log: readonly Logged<ConferenceEvent | EngineEvent<ConferenceScenario>>[]): Observation {
  const state = conference.initial();
  const { room } = state;
  const positions: Position[] = [];
  const speeches: Speech[] = [];
  const sideTalk: Speech[] = [];
  const decisions: Decision[] = [];
  /** What each free actor's notes last held, by topic. */
  const holds = new Map<string, Readonly<Record<string, string>>>();
  let choice: Logged<ObservedChoice> | undefined;
  const checks = new Map<string, Checked["attempts"]>();
  /** The secret ballots of the topic's round in progress; null between such rounds. */
  let ballots: Map<string, Balloted> | null = null;

  for (const event of log) {
    // A round is over when the chair next acts.
    if (ballots && (event.type === "chaired" || event.type === "round")) {
      positions.push(...listRoundEnd(room, ballots, holds));
      ballots = null;
    }
    conference.fold(state, event);
    const { seq } = event;
    if (event.type === "declared") positions.push(...listOpenings(room));
    if (event.type === "round" && event.topic !== null) ballots = new Map();
    if (event.type === "balloted") ballots?.set(event.actor, event);
    if (event.type === "checked") checks.set(event.step, event.attempts);
    if (event.type === "noted") holds.set(event.actor, { ...holds.get(event.actor), ...event.holds });
    if (event.type === "chose") {
      choice = event;
      decisions.push(buildDecision(room, event));
    }
    if (event.type === "spoke" && event.also && choice?.step === event.step) {
      const { moves } = buildDecision(room, { ...choice, move: findMainMove(event) } as Logged<ObservedChoice>);
      decisions.push(...decisions.splice(-1).map((made) => ({ ...made, moves })));
    }
    if (isSideTalk(event)) {
      sideTalk.push({
        seq,
        actor: event.actor,
        topic: room.round.topic,
        option: null,
        text: event.text ?? "",
        attempts: [],
      });
    }
    const last = decisions.at(-1);
    if (event.type === "held" && event.policy !== "flag" && last) {
      const fate = event.policy === "replace" ? "put a milder move in its place" : "held it for review";
      decisions.splice(-1, 1, { ...last, reason: `${last.reason} (The escalation filter ${fate}.)` });
    }
    if (event.type === "spoke") {
      const { actor, text } = event;
      const stands = listMoves(event).filter((move) => "option" in move);
      const stand = stands.findLast(({ topic }) => topic === room.round.topic) ?? stands.at(-1);
      const { topic, option } = stand ?? { topic: room.round.topic, option: null };
      const point = stand && "point" in stand ? stand.point : undefined;
      const concern = state.minds.get(actor)?.concerns.find((each) => each.text === point?.text)?.text;
      const attack = point?.side === "against" &&
        point.option !== undefined && { attack: { option: point.option, concern } };
      speeches.push({ seq, actor, topic, option, ...attack, text, attempts: checks.get(event.step) ?? [] });
    }
    if (event.type === "injected") {
      const { topic, side, option = null, text } = event.point;
      speeches.push({ seq, actor: null, topic, option: side === "for" ? option : null, text, attempts: [] });
    }
  }
  if (!state.scenario) throw new RangeError("The log has no first event.");
  const cast = buildCast(state.scenario, room.topics.length > 0 ? room.topics : state.scenario.topics);
  const escalation = findEscalation(log, room.topics);
  const capitulated = findCapitulations(log).map(({ actor }) => actor);
  const result =
    state.phase === "over"
      ? { ...buildResult(room), ...(capitulated.length > 0 && { capitulated }), ...(escalation && { escalation }) }
      : null;
  return { cast, positions, speeches, ...(sideTalk.length > 0 && { sideTalk }), decisions, result };
}

/** Private talk, and the words that a free chair or a free voter wrote itself. */
export function isSideTalk(
  event: Logged<ConferenceEvent | EngineEvent<ConferenceScenario>>,
): event is Logged<Extract<ConferenceEvent, { type: "whispered" | "caucused" | "chaired" | "polled" | "voted" }>> {
  return event.type === "whispered" || (event.type !== "spoke" && "inReply" in event);
}

/** The moves that most change where the talks stand, in that order. */
const MAIN_KINDS: readonly Move["kind"][] = ["leave", "accept", "concede", "offer", "endorse", "trade", "decline"];

/** A turn is explained by its weightiest move, which seldom comes first: people answer before they concede. */
function findMainMove(spoke: Spoke): Move {
  const moves = listMoves(spoke);
  const [weightiest] = MAIN_KINDS.flatMap((kind) => moves.filter((move) => move.kind === kind));
  return weightiest ?? moves.find((move) => "option" in move) ?? spoke.move;
}

/** First positions are sealed, so they are both said and held. */
function listOpenings(room: Room): Position[] {
  return room.topics.flatMap(({ id: topic }) =>
    room.setting.seats.map(({ name: actor }) => {
      const option = saidBy(room, actor, topic) ?? null;
      return { actor, topic, round: 0, said: option, held: option };
    }),
  );
}

function listRoundEnd(
  room: Room,
  ballots: ReadonlyMap<string, Balloted>,
  holds: ReadonlyMap<string, Readonly<Record<string, string>>>,
): Position[] {
  const { topic, round } = room.round;
  if (topic === null) return [];
  return room.setting.seats.map(({ name: actor }) => {
    const ballot = ballots.get(actor);
    const said = saidBy(room, actor, topic) ?? null;
    const held = ballot ? ballot.option : (holds.get(actor)?.[topic] ?? null);
    return { actor, topic, round, said, held, ...(ballot && { leanings: ballot.leanings }) };
  });
}

function buildDecision(room: Room, chose: Logged<ObservedChoice>): Decision {
  const { seq, step, actor, reason, memories } = chose;
  const topic = chose.move.kind === "vote" ? null : room.round.topic;
  const moves = new Map<string, Decision["moves"][number]>();
  for (const { move, probability } of [chose, ...chose.alternatives]) {
    const key = getKey(move);
    const words =
      move.kind === "vote"
        ? `${actor} ${move.accepts ? "accepted" : "refused"} the draft.`
        : describeAction(withOption(room.topics, move), actor, move);
    moves.set(key, { key, words, probability: probability + (moves.get(key)?.probability ?? 0) });
  }
  return { seq, step, actor, topic, reason, moves: [...moves.values()], memories };
}

const WORDING_FIELDS = ["point", "persuader", "words", "adds", "owner", "due"];

/** A move is the same move whichever words it is made with, and whoever gets the credit for it. */
function getKey(move: ObservedChoice["move"]): string {
  const parts = Object.entries(move).filter(([name]) => !WORDING_FIELDS.includes(name));
  return JSON.stringify(Object.fromEntries(parts.sort(([a], [b]) => (a < b ? -1 : 1))));
}

/** An actor whose model gave no vote did not hold out. */
function buildResult({ count, setting, nonVoters }: Room): Result {
  const holdouts = count
    ? listVoters(setting.seats)
        .map(({ name }) => name)
        .filter((name) => !count.accepted.includes(name) && !nonVoters.has(name))
    : [];
  return count?.passed
    ? { label: "a deal", choices: count.package, holdouts }
    : { label: "no deal", choices: {}, holdouts };
}
