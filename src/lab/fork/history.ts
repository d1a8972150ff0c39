import type { Logged } from "../../core/event.js";
import type { Lens, Observation } from "../../core/lens.js";
import type { Protocol } from "../../core/protocol.js";
import { splitIntoTurns, type Turn } from "../../core/turns.js";
import { batchStarts } from "../../engine/fork.js";

/** A stored run, as an inquiry sees it. */
export interface RunHistory {
  readonly protocol: Protocol;
  readonly lens: Lens;
  readonly log: readonly Logged[];
  readonly seen: Observation;
  readonly turns: readonly Turn[];
  /** The log as it stood when a turn's batch began. */
  before(turn: Turn): Logged[];
  /** The log as it stood when a turn's batch ended. */
  after(turn: Turn): Logged[];
}

export function buildHistory(protocol: Protocol, lens: Lens, log: readonly Logged[]): RunHistory {
  const seen = lens.observe(log);
  const starts = batchStarts(protocol, log);
  const upTo = (seq: number | undefined): Logged[] => log.slice(0, seq);
  return {
    protocol,
    lens,
    log,
    seen,
    turns: splitIntoTurns(log, seen),
    before: ({ seq }) => upTo(starts.findLast((start) => start <= seq)),
    after: ({ seq }) => upTo(starts.find((start) => start > seq)),
  };
}
