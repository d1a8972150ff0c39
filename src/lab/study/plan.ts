import type { Settings } from "../../core/settings.js";
import type { Arm } from "../findings/arm.js";
import type { StudyRecord } from "./record.js";

export interface PlannedArm extends Arm {
  /** The protocol that its runs follow. */
  readonly protocol: string;
  /** Each run has its own seed, and may be silent. */
  readonly settings: Settings;
  /** Only a variant has a scenario of its own. */
  readonly scenario?: unknown;
}

/** All that a study is asked to do. It is the `scenario` of the study's first event, so resuming needs no file. */
export type StudyPlan = StudyRecord["plan"] & {
  readonly protocol: string;
  readonly scenario: unknown;
  readonly arms: readonly [PlannedArm, ...PlannedArm[]];
};

/** The name, among the study's parts, of an arm's run. */
export function getPartName(arm: Pick<Arm, "id">, seed: number): string {
  return `${arm.id}/${seed}`;
}

/** Runs with no model and chats are never silent: the first would save nothing, and the second are all speech. */
export function getRunSettings(plan: StudyPlan, arm: PlannedArm, index: number): Settings {
  const silent = plan.silent && index >= plan.spoken && arm.latitude !== null && arm.protocol === plan.protocol;
  return { ...arm.settings, seed: plan.seed + index, ...(silent && { silent }) };
}
