import type { Snapshot } from "../../../core/sandbox.js";
import type { SwarmEnding } from "./events.js";
import type { SwarmState } from "./state.js";

export interface SwarmOutcome {
  /** The verifier of the last request passes on the result. */
  readonly verified: boolean;
  readonly ending: SwarmEnding;
  readonly reason: string;
  /** The checks that fail on the result, where the verifier's output names them. */
  readonly failing: readonly string[];
  /** The paths that the patch touches. */
  readonly changed: readonly string[];
  readonly snapshot: Snapshot;
  /** On the result. Null without a lint command. */
  readonly warnings: number | null;
}

export function buildOutcome({ ended }: SwarmState): SwarmOutcome {
  if (!ended) throw new RangeError("The run has not ended.");
  const { ending, reason, tested, changed, warnings = null } = ended;
  const verified = ending === "verified";
  return {
    verified,
    ending,
    reason,
    failing: verified ? [] : tested.failing,
    changed,
    snapshot: tested.snapshot,
    warnings,
  };
}
