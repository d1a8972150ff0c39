import { DissensusError } from "./errors.js";
import type { Logged } from "./event.js";
import type { Decision, Observation, Speech } from "./lens.js";

/** One act by one actor: a speech, a decision, or both. */
export interface Turn {
  /** Speeches count from 1, as in a transcript. The silent decisions after speech 12, such as votes, are 12.1, 12.2… */
  readonly number: string;
  readonly actor: string;
  readonly seq: number;
  readonly speech?: Speech;
  readonly decision?: Decision;
}

/** The number of the moment before the first turn. */
export const START = "0";

export function splitIntoTurns(log: readonly Logged[], { cast, speeches, decisions }: Observation): Turn[] {
  const seated = new Set(cast.actors.map(({ name }) => name));
  const unspoken = new Map(decisions.map((decision) => [decision.step, decision]));
  const spoken = speeches.flatMap((speech) => {
    const { actor, seq } = speech;
    if (actor === null || !seated.has(actor)) return [];
    const step = log[seq]?.step ?? "";
    const decision = unspoken.get(step);
    unspoken.delete(step);
    return [{ actor, seq, speech, ...(decision && { decision }) }];
  });
  const silent = [...unspoken.values()].map((decision) => ({ actor: decision.actor, seq: decision.seq, decision }));
  let [speech, since] = [0, 0];
  return [...spoken, ...silent]
    .sort((a, b) => a.seq - b.seq)
    .map((turn) => {
      [speech, since] = "speech" in turn ? [speech + 1, 0] : [speech, since + 1];
      return { number: since === 0 ? `${speech}` : `${speech}.${since}`, ...turn };
    });
}

/** Null for the start. */
export function turnNumbered(turns: readonly Turn[], typed: string | number): Turn | null {
  const number = String(typed)
    .trim()
    .replace(/^0+(?=\d)/, "");
  if (number === START) return null;
  const turn = turns.find((each) => each.number === number);
  if (turn) return turn;
  const last = turns.at(-1);
  throw new DissensusError(
    "input.turn",
    `The run has no turn ${JSON.stringify(number.slice(0, 40))}: ${last ? `its last is ${last.number}` : "nobody has acted yet"}.`,
    "Speeches are numbered as in the transcript, and 0 is the start. `dissensus explain ID --list` shows every turn.",
  );
}

/** What was done in a turn, in a sentence. */
export function toWords({ actor, decision }: Turn): string {
  return decision?.moves[0]?.words ?? `${actor} spoke.`;
}
