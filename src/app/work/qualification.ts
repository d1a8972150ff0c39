import type { Latitude } from "../../core/profile.js";
import type { Settings } from "../../core/settings.js";
import {
  buildJudgement,
  listChecks,
  type WorkCheck,
  type WorkFinding,
} from "../../protocols/swarm/qualification/checks.js";
import type { PlayedTrial } from "../../protocols/swarm/qualification/played.js";
import { listTrials, type WorkForm } from "../../protocols/swarm/qualification/trials.js";
import { buildResult, computeMeasures, type Measures, type TrialResult } from "./measures.js";
import type { WorkPlan } from "./play-trials.js";

export interface WorkQualification extends Measures {
  readonly form: WorkForm;
  readonly model: string;
  readonly latitude: Latitude | undefined;
  readonly arbitration?: WorkFinding;
  readonly stopping?: WorkFinding;
  readonly checks: readonly WorkCheck[];
  /** Those that have finished, of how many. */
  readonly trials: readonly TrialResult[];
  readonly planned: number;
}

export function buildQualification(
  { form }: WorkPlan,
  settings: Settings,
  played: readonly PlayedTrial[],
): WorkQualification {
  const { model, profiles } = settings;
  const planned = listTrials(form).length;
  // A trial that is yet to come may fail any check.
  const checks = listChecks(played).map((check) =>
    played.length < planned && check.passed ? { ...check, passed: null } : check,
  );
  return {
    ...{ form, model, latitude: profiles[model]?.latitude, ...computeMeasures(played), ...buildJudgement(played) },
    ...{ checks, trials: played.map(buildResult), planned },
  };
}
