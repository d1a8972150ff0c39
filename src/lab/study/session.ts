import type { Lens } from "../../core/lens.js";
import type { Protocol } from "../../core/protocol.js";
import type { GroupResources, RemoteWorkers } from "../group/parts.js";
import type { Study, StudyEvent, StudyPlan } from "./state.js";

/** All that a study needs to know of a protocol. */
export interface StudySubject {
  readonly protocol: Protocol;
  readonly lens: Lens;
}

/** One stretch of work on a study, from its start or resumption until it stops. */
export interface StudySession extends GroupResources {
  readonly plan: StudyPlan;
  /** Includes every event that has been noted. */
  readonly state: Study;
  /** How many runs may be played at once. */
  readonly width: number | (() => number);
  /** Plays the runs of its arms and trials, if this process does not. */
  readonly workers?: RemoteWorkers;
  subject(protocol: string): Promise<StudySubject>;
  /** Adds an event to the study's log. */
  note(event: StudyEvent): Promise<void>;
  /** Tells the operator what is being done. */
  report(progress: { readonly task: string; readonly done?: number; readonly total?: number }): void;
}
