import type { Snapshot } from "../../../core/sandbox.js";
import { getRequestId } from "../scenario/schema.js";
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

export function describeEnding({ questions, jobs, brief }: SwarmState, ending: SwarmEnding): string {
  if (ending === "needs-person") return questions.map(({ question }) => question).join(" ");
  if (ending === "verified")
    return jobs.size === 0 ? "The verifier passed with no further edit." : "The verifier passes.";
  const whole = jobs.get(getRequestId(brief?.request ?? 0));
  return whole?.feedback ?? (ending === "out-of-turns" ? "The run has used all of its turns." : "No attempt is left.");
}

export function buildOutcome({ ended }: SwarmState): SwarmOutcome {
  if (!ended) throw new RangeError("The run has not ended.");
  const { ending, reason, tested, changed, warnings = null } = ended;
  const verified = ending === "verified";
  const failing = verified ? [] : tested.failing;
  return { verified, ending, reason, failing, changed, snapshot: tested.snapshot, warnings };
}
