import type { Step } from "./protocol.js";
import type { Call, RunRecord } from "./store.js";

/** Watches runs from outside, and changes nothing in them. */
export interface Tracer {
  /** Surrounds a run or a study from its start or resumption until it stops, when `work` gives how it stands. */
  sitting(run: RunRecord, work: () => Promise<RunRecord>): Promise<RunRecord>;
  step<T>(step: Step, work: () => Promise<T>): Promise<T>;
  /** Hears each call that was really made, inside its step. One that is replayed is not heard again. */
  call(call: Call): void;
}

/** The whole process shares one tracer. */
export let tracer: Tracer = { sitting: (_, work) => work(), step: (_, work) => work(), call() {} };

export function traceWith(next: Tracer): void {
  tracer = next;
}
