import type { EngineEvent } from "../../core/event.js";
import type { Sandbox } from "../../core/sandbox.js";
import type { Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import { inParallel } from "../../lab/group/in-parallel.js";
import { finishPart, type GroupResources } from "../../lab/group/parts.js";
import type { PlayedTrial } from "../../protocols/swarm/qualification/played.js";
import { createTrialProtocol, type TrialEvent } from "../../protocols/swarm/qualification/protocol.js";
import { createStandInModel, isStandInModel, seatStandInModel } from "../../protocols/swarm/qualification/stand-ins.js";
import { listTrials, type WorkForm, type WorkTrial } from "../../protocols/swarm/qualification/trials.js";
import type { SwarmOutcome } from "../../protocols/swarm/rules/outcome.js";
import { readConfig } from "../../protocols/swarm/scenario/config.js";
import type { AuthoredTask, Task } from "../../protocols/swarm/scenario/schema.js";
import { bundledPath } from "../../scenario/read.js";

export const WORK_QUALIFICATION = "work-qualification";

/** The `scenario` of its first event. */
export interface WorkPlan {
  readonly form: WorkForm;
}

export interface TrialSetup {
  readonly sandbox: Sandbox;
  /** How many trials may be played at once. */
  readonly width: number;
  /** Stores a task's files. */
  prepare(task: AuthoredTask): Promise<Task>;
  report(trial: WorkTrial, run: RunRecord<SwarmOutcome>): void;
}

async function playTrial(group: GroupResources, trial: WorkTrial, whole: Settings, { sandbox, prepare }: TrialSetup) {
  const bundled = (await readConfig(bundledPath(trial.task), trial.variant)) as AuthoredTask;
  const authored = { ...bundled, ...trial.change?.(bundled) };
  const changed = await prepare({ ...authored, files: { ...authored.files, ...trial.midway?.files(authored.files) } });
  // Nobody is there to answer, so a question ends the trial.
  const own: Settings = { ...whole, seed: whole.seed + (trial.repeat ?? 0), escalation: "flag" };
  const kind = trial.standIn;
  const models: GroupResources["models"] = async (name) =>
    kind && isStandInModel(name) ? createStandInModel(kind) : group.models(name, whole);
  return finishPart(
    { ...group, models, study: { id: group.study.id, title: trial.title } },
    {
      ...{
        name: trial.name,
        protocol: createTrialProtocol(sandbox, trial, changed.origin),
        scenario: await prepare(authored),
      },
      settings: kind ? seatStandInModel(own, kind) : own,
    },
  );
}

/** Plays whatever has not been played. */
export async function playTrials(
  group: GroupResources,
  { form }: WorkPlan,
  settings: Settings,
  place: TrialSetup,
): Promise<void> {
  await inParallel(listTrials(form), place.width, async (trial) => {
    const run = await playTrial(group, trial, settings, place);
    place.report(trial, run as RunRecord<SwarmOutcome>);
  });
}

/** From the logs alone, and as far as they go. */
export async function readTrials(store: Store, id: string, { form }: WorkPlan): Promise<PlayedTrial[]> {
  const parts = (await store.parts(id)) as RunRecord<SwarmOutcome>[];
  const played: PlayedTrial[] = [];
  for (const trial of listTrials(form)) {
    const run = parts.find(({ part }) => part?.name === trial.name);
    if (!run?.outcome) continue;
    const log = await store.log<TrialEvent | EngineEvent<Task>>(run.id);
    played.push({ trial, run, outcome: run.outcome, log, calls: await store.calls(run.id) });
  }
  return played;
}
