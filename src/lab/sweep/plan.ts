import type { Dimension } from "../../core/lens.js";
import type { Settings } from "../../core/settings.js";

export const SWEEP = "sweep";

export type Varied = Dimension | "models";

export interface SweepLevel {
  /** As the protocol's dial takes it, or a mix's models with plus signs between. */
  readonly name: string;
  /** Only of a mix: dealt to the team's seats in turn. */
  readonly models?: readonly string[];
}

export interface SweepTask {
  readonly title: string;
  readonly scenario: unknown;
  readonly seats: Settings["seats"];
}

/** The `scenario` of a sweep's first event, so resuming needs no file. */
export interface SweepPlan {
  readonly protocol: string;
  readonly tasks: readonly SweepTask[];
  readonly vary: Varied;
  /** The leanest first, except for mixes. */
  readonly levels: readonly SweepLevel[];
  /** Seeds for each task, from `seed` on. */
  readonly runs: number;
  readonly seed: number;
}
