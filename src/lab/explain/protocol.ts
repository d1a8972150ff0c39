import type { Protocol, Step } from "../../core/protocol.js";
import type { RunHistory } from "../fork/history.js";
import { type Chain, traceCauses, type WantedTrial } from "./causes.js";
import { type CauseTrial, type DecidedTurn, tryWithout } from "./trial.js";

interface Tried extends CauseTrial {
  readonly type: "tried";
  readonly turn: string;
  /** The `seq`s, in the explained run, of the events that were removed. */
  readonly removed: readonly number[];
}

/** The tests of one decision's causes, as a run of their own, in which each actor is asked through its own model. */
export function createExplanation(
  history: RunHistory,
  decided: DecidedTurn,
): Protocol<unknown, Map<string, CauseTrial>, Tried, Step & WantedTrial, Chain> {
  return {
    name: "explanation",
    initial: () => new Map(),
    fold(trials, event) {
      if (event.type === "tried") trials.set(event.step, event);
    },
    next: (trials) => traceCauses(history, decided, trials).wanted.map((each) => ({ ...each, actor: each.turn.actor })),
    act: async ({ turn, removed }, _view, context) => [
      { type: "tried", turn: turn.number, removed, ...(await tryWithout(history, turn, removed, context)) },
    ],
    rule: () => [],
    outcome(trials) {
      const { links, origin } = traceCauses(history, decided, trials);
      return { links, origin };
    },
  };
}
