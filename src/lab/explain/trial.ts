import type { Logged } from "../../core/event.js";
import type { Decision, Speech } from "../../core/lens.js";
import type { ActContext } from "../../core/protocol.js";
import { seeded } from "../../core/random.js";
import type { Turn } from "../../core/turns.js";
import { computeState, createViews, mayKnow } from "../../core/view.js";
import type { Voice } from "../../core/voice.js";
import { getSettings } from "../../engine/journal.js";
import type { RunHistory } from "../fork/history.js";

export type DecidedTurn = Turn & { readonly decision: Decision };

export function isDecided(turn: Turn): turn is DecidedTurn {
  return turn.decision !== undefined;
}

/** What came of asking for a decision again. */
export interface CauseTrial {
  /** The chance of the move that was made in the run. */
  readonly probability: number;
  /** The likeliest other move, in words. */
  readonly instead: string | null;
  /** A model wrote something on the way, so asking again may give another result. */
  readonly sampled: boolean;
}

/** The speeches and news that an actor had witnessed before a turn. */
export function listHeard(history: RunHistory, turn: Turn): Speech[] {
  const log = history.before(turn);
  const { speeches, sideTalk = [] } = history.seen;
  return [...speeches, ...sideTalk]
    .sort((a, b) => a.seq - b.seq)
    .filter(({ seq }) => {
      const event = log[seq];
      return event !== undefined && mayKnow(turn.actor, event);
    });
}

/**
 * What may have caused a decision, the likeliest first: news and recalled speeches, then the rest of its topic, each
 * from the latest back. An actor's own speech counts only if it did more than hold its position.
 */
export function findSuspects(history: RunHistory, turn: DecidedTurn): Speech[] {
  const { actor, memories, topic } = turn.decision;
  const openings = history.seen.positions.filter((position) => position.actor === actor && position.round === 0);
  const stood = new Map<string | null, string | null>(openings.map((each) => [each.topic, each.said]));
  const rank = (speech: Speech): number =>
    speech.actor === null || memories.includes(speech.seq) ? 0 : speech.topic === topic ? 1 : 2;
  return listHeard(history, turn)
    .filter((speech) => {
      if (speech.actor !== actor || speech.option === null) return true;
      const moved = stood.get(speech.topic) !== speech.option;
      stood.set(speech.topic, speech.option);
      return moved;
    })
    .sort((a, b) => rank(a) - rank(b) || b.seq - a.seq);
}

/** Plays a decision's step again, without wording it, from the view that its actor would have had without some events. */
export async function tryWithout(
  history: RunHistory,
  turn: DecidedTurn,
  removed: readonly number[],
  context: ActContext,
): Promise<CauseTrial> {
  const { protocol, lens } = history;
  const { actor, step: id, moves } = turn.decision;
  const actual = history.before(turn);
  const step = protocol.next(computeState(protocol, actual)).find((each) => each.id === id);
  // A later version of a protocol may order its steps otherwise than the one that made the log.
  if (!step) return { probability: 0, instead: null, sampled: false };

  const log = lens.without?.(actual, new Set(removed)) ?? actual;
  let sampled = false;
  const voice =
    context.voice &&
    watchForWriting(context.voice, () => {
      sampled = true;
    });
  const random = seeded(getSettings(actual).seed, id);
  const view = createViews(protocol, log)(actor);
  const events = await protocol.act({ ...step, actor }, view, { ...context, voice, random, silent: true });
  const made = events.map((event, index): Logged => ({ ...event, seq: actual.length + index, step: id }));
  const again = lens.observe([...log, ...made]).decisions.findLast((decision) => decision.step === id)?.moves ?? [];
  const key = moves[0]?.key;
  const [rival] = again.filter((move) => move.key !== key).sort((a, b) => b.probability - a.probability);
  return {
    probability: again.find((move) => move.key === key)?.probability ?? 0,
    instead: rival?.words ?? null,
    sampled,
  };
}

function watchForWriting(voice: Voice, onWriting: () => void): Voice {
  return {
    ...voice,
    say(asking) {
      onWriting();
      return voice.say(asking);
    },
    sayObject(asking, schema) {
      onWriting();
      return voice.sayObject(asking, schema);
    },
  };
}
