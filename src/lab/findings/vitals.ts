import { sum } from "../../core/groups.js";
import type { Count } from "../verdict/thresholds.js";
import { type ArmRecord, listFinished } from "./arm.js";
import type { Estimate } from "./estimates.js";
import { countDistinctPositions } from "./positions.js";

/** What is set side by side for the scenario and its controls. A figure is null where nothing was measured. */
export interface Vitals {
  /** Different options with a backer at the end, on the average topic. */
  readonly distinct: Estimate | null;
  /** Speeches that, read blind, were on their speaker's side. */
  readonly ownSide: Count | null;
  readonly nearRepeats: Count | null;
  /** The mean of a run. Only spoken runs count where there are any, since silent runs would make it look cheap. */
  readonly tokens: number | null;
  readonly milliseconds: number | null;
}

export function computeVitals(arm: ArmRecord): Vitals {
  const runs = listFinished(arm);
  const spoken = runs.filter(({ silent }) => !silent);
  const costed = spoken.length > 0 ? spoken : runs;
  const mean = (values: readonly number[]): number | null => (values.length > 0 ? sum(values) / values.length : null);
  const written = sum(runs.map(({ speeches }) => speeches.written));
  return {
    distinct: countDistinctPositions(arm, "said"),
    ownSide: arm.verdict?.measures.find(({ id, of }) => id === "reading" && of > 0) ?? null,
    nearRepeats: written > 0 ? { count: sum(runs.map(({ speeches }) => speeches.nearRepeats)), of: written } : null,
    tokens: mean(costed.map(({ usage }) => usage.inputTokens + usage.outputTokens)),
    milliseconds: mean(costed.map(({ milliseconds }) => milliseconds)),
  };
}
