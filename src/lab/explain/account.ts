import { DissensusError } from "../../core/errors.js";
import { turnNumbered } from "../../core/turns.js";
import type { RunHistory } from "../fork/history.js";
import { findActor } from "../fork/names.js";
import { type DecidedTurn, isDecided, listHeard } from "./trial.js";

/** A decision as the log has it. */
export interface DecisionAccount {
  readonly turn: string;
  readonly actor: string;
  readonly question: string | null;
  /** What the actor said aloud, if anything. */
  readonly text: string | null;
  readonly reason: string;
  /** The move that was made, and then the likeliest others. */
  readonly moves: readonly { readonly words: string; readonly probability: number }[];
  readonly knew: {
    readonly stance: string;
    readonly brief: readonly string[];
    /** How many speeches it had witnessed. */
    readonly speeches: number;
    /** All of the news that it had, and the speeches that it recalled. News has no turn or actor. */
    readonly inMind: readonly { readonly turn: string | null; readonly actor: string | null; readonly text: string }[];
  };
}

const LIST = "`dissensus explain ID --list` shows every turn.";

/** The decision that was asked for; by default the last change of position, or else the last decision. */
export function findDecision(history: RunHistory, asked: { turn?: string | number; actor?: string }): DecidedTurn {
  const actor = asked.actor === undefined ? undefined : findActor(history.seen.cast, asked.actor);
  if (asked.turn !== undefined) {
    const turn = turnNumbered(history.turns, asked.turn);
    if (!turn || !isDecided(turn)) throw new DissensusError("input.turn", "That turn holds no choice of move.", LIST);
    if (actor === undefined || actor === turn.actor) return turn;
    throw new DissensusError("input.turn", `Turn ${turn.number} is ${turn.actor}'s, not ${actor}'s.`, LIST);
  }
  const decided = history.turns.filter(isDecided).filter((turn) => actor === undefined || turn.actor === actor);
  const stood = new Map<string, string | null>();
  for (const each of history.seen.positions) if (each.round === 0) stood.set(`${each.actor}/${each.topic}`, each.said);
  const moved = decided.filter(({ speech }) => {
    if (!speech?.option) return false;
    const before = stood.get(`${speech.actor}/${speech.topic}`);
    stood.set(`${speech.actor}/${speech.topic}`, speech.option);
    return before !== speech.option;
  });
  const turn = moved.at(-1) ?? decided.at(-1);
  if (turn) return turn;
  const message = `${actor ?? "Nobody"} ${actor ? "made no" : "made a"} choice among moves in this run.`;
  throw new DissensusError("input.turn", message, "`dissensus interview` can still question an actor.");
}

export function buildAccount(history: RunHistory, turn: DecidedTurn): DecisionAccount {
  const { reason, moves, memories, topic } = turn.decision;
  const { cast } = history.lens.observe(history.before(turn));
  const { stance = "", brief = [] } = cast.actors.find(({ name }) => name === turn.actor) ?? {};
  const heard = listHeard(history, turn);
  const inMind = heard
    .filter(({ actor, seq }) => actor === null || memories.includes(seq))
    .map(({ seq, actor, text }) => ({
      turn: history.turns.find((each) => each.seq === seq)?.number ?? null,
      actor,
      text,
    }));
  return {
    turn: turn.number,
    actor: turn.actor,
    question: cast.topics.find(({ id }) => id === topic)?.question ?? null,
    text: turn.speech?.text ?? null,
    reason,
    moves: moves.map(({ words, probability }) => ({ words, probability })),
    knew: { stance, brief, speeches: heard.filter(({ actor }) => actor !== null).length, inMind },
  };
}
