import type { Latitude } from "../../core/profile.js";
import type { Settings } from "../../core/settings.js";
import { type Check, checksOf, type Finding, judgementOf } from "./checks.js";
import type { Played, WorkPlan } from "./conduct.js";
import { type Measures, measuresOf, resultOf, type TrialResult } from "./measures.js";
import { trialsOf, type WorkForm } from "./trials.js";

export interface WorkQualification extends Measures {
  readonly form: WorkForm;
  readonly model: string;
  readonly latitude: Latitude | undefined;
  readonly arbitration?: Finding;
  readonly stopping?: Finding;
  readonly checks: readonly Check[];
  /** Those that have finished, of how many. */
  readonly trials: readonly TrialResult[];
  readonly planned: number;
}

export function qualificationOf({ form }: WorkPlan, settings: Settings, played: readonly Played[]): WorkQualification {
  const { model, profiles } = settings;
  const planned = trialsOf(form).length;
  // A trial that is yet to come may fail any check.
  const checks = checksOf(played).map((check) =>
    played.length < planned && check.passed ? { ...check, passed: null } : check,
  );
  return {
    ...{ form, model, latitude: profiles[model]?.latitude, ...measuresOf(played), ...judgementOf(played) },
    ...{ checks, trials: played.map(resultOf), planned },
  };
}
