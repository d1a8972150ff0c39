import type { Protocol, Step } from "../../core/protocol.js";
import type { Voice } from "../../core/voice.js";

interface Advised<Result> {
  readonly type: "advised";
  readonly result: Result;
}

/** One piece of the adviser's work as a run of its own, so that its calls are budgeted, recorded and resumed. */
export function createAdviserStep<Result>(
  work: (voice: Voice | null) => Promise<Result>,
): Protocol<unknown, { result?: Result }, Advised<Result>, Step, Result | undefined> {
  return {
    name: "advice",
    initial: () => ({}),
    fold(state, event) {
      if (event.type === "advised") state.result = event.result;
    },
    next: (state) => ("result" in state ? [] : [{ id: "advise", actor: "Adviser" }]),
    act: async (_step, _view, { voice }) => [{ type: "advised", result: await work(voice) }],
    rule: () => [],
    outcome: ({ result }) => result,
  };
}
