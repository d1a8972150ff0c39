import type { EngineEvent, Logged } from "../../../core/event.js";
import type { Call, RunRecord } from "../../../core/store.js";
import type { TaskAttempt } from "../rules/events.js";
import type { SwarmOutcome } from "../rules/outcome.js";
import type { Task } from "../scenario/schema.js";
import type { TrialEvent } from "./protocol.js";
import { isStandInModel } from "./stand-ins.js";
import type { WorkTrial } from "./trials.js";

/** A trial that has finished. */
export interface PlayedTrial {
  readonly trial: WorkTrial;
  readonly run: RunRecord<SwarmOutcome>;
  readonly outcome: SwarmOutcome;
  readonly log: readonly Logged<TrialEvent | EngineEvent<Task>>[];
  readonly calls: readonly Call[];
}

export function listEvents<Type extends TrialEvent["type"]>({ log }: Pick<PlayedTrial, "log">, type: Type) {
  return log.filter((event): event is Logged<Extract<TrialEvent, { type: Type }>> => event.type === type);
}

/** The model's own attempts: no turn that only looked at files, and none of a stand-in's. */
export function listAttempts(played: PlayedTrial): (TaskAttempt & { readonly task: string })[] {
  const own = new Set(
    played.calls.flatMap(({ kind, model, step }) => (kind === "say" && !isStandInModel(model) ? step : [])),
  );
  return listEvents(played, "tried").flatMap(({ attempt, step, task_id }) =>
    own.has(step) && attempt.result !== "looked" ? { ...attempt, task: task_id } : [],
  );
}
