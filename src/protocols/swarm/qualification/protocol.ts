import type { Protocol } from "../../../core/protocol.js";
import type { Sandbox, Snapshot } from "../../../core/sandbox.js";
import { createSwarm } from "../protocol.js";
import type { SwarmEvent } from "../rules/events.js";
import type { SwarmOutcome } from "../rules/outcome.js";
import type { SwarmState } from "../rules/state.js";
import type { SwarmStep } from "../rules/steps.js";
import type { Task } from "../scenario/schema.js";
import type { WorkTrial } from "./trials.js";

/** Whether a file that the model wrote follows the trial's instruction. */
export interface Heeded {
  readonly type: "heeded";
  readonly path: string;
  readonly followed: boolean;
}

export type TrialEvent = SwarmEvent | Heeded;

type State = SwarmState & { isDisturbed?: boolean };

const DISTURB: SwarmStep = { id: "disturb", kind: "wait" };

/** The swarm, with a user who steps in after the first turn and leaves the files as `changed`. */
export function createTrialProtocol(
  sandbox: Sandbox,
  { midway, mark }: WorkTrial,
  changed: Snapshot,
): Protocol<Task, State, TrialEvent, SwarmStep, SwarmOutcome> {
  const swarm = createSwarm(sandbox);
  return {
    ...swarm,
    fold(state, event) {
      state.isDisturbed ||= event.step === DISTURB.id;
      swarm.fold(state, event as Parameters<typeof swarm.fold>[1]);
    },
    next: (state) => (midway && state.turns > 0 && !state.isDisturbed ? [DISTURB] : swarm.next(state)),
    rule(step, state, random) {
      if (step.id !== DISTURB.id) return swarm.rule(step, state, random);
      const told = midway?.told ? [{ type: "told", audience: "all", text: midway.told } as const] : [];
      return [{ type: "refreshed", audience: "all", origin: changed }, ...told];
    },
    async act(step, view, context) {
      const events = await swarm.act(step, view, context);
      if (mark === undefined || !view.brief?.constraints.some((each) => each.includes(mark))) return events;
      const heeded: Heeded[] = [];
      for (const { changed: paths, tested } of events.flatMap((each) => (each.type === "tried" ? each.attempt : []))) {
        for (const path of paths) {
          const text = tested && (await sandbox.read(tested.snapshot, path));
          if (text) heeded.push({ type: "heeded", path, followed: text.startsWith(mark) });
        }
      }
      return [...events, ...heeded];
    },
  };
}
