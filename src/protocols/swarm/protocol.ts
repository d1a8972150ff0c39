import { pickPolicy } from "../../core/policy.js";
import type { Protocol } from "../../core/protocol.js";
import type { Sandbox } from "../../core/sandbox.js";
import { freePolicy } from "./policies/free/free.js";
import { guidedPolicy } from "./policies/guided/guided.js";
import { nonePolicy } from "./policies/none.js";
import type { SwarmPolicy } from "./policies/policy.js";
import { end, merge, rebase, survey } from "./roles/aggregator.js";
import { begin, work } from "./roles/executor.js";
import { arbitrate, split } from "./roles/planner.js";
import { review } from "./roles/reviewer.js";
import type { SwarmEvent } from "./rules/events.js";
import { fold } from "./rules/fold.js";
import { buildOutcome, describeEnding, type SwarmOutcome } from "./rules/outcome.js";
import { getJob, initial, type SwarmState } from "./rules/state.js";
import { next, QUESTION, rule, type SwarmAct, type SwarmStep } from "./rules/steps.js";
import type { Task } from "./scenario/schema.js";
import { createWorkbench, type Workbench } from "./workbench/workbench.js";

/** No seat of a swarm can be given to a person. */
const POLICIES = { free: freePolicy, guided: guidedPolicy, none: nonePolicy, person: nonePolicy };

const ACTS: Record<SwarmAct, (bench: Workbench, policy: SwarmPolicy, step: SwarmStep) => Promise<SwarmEvent[]>> = {
  survey,
  merge,
  split,
  rebase: (bench, _, step) => rebase(bench, step.work),
  end: (bench, _, { ending = "stalled" }) => end(bench, ending, describeEnding(bench.view, ending)),
  begin: (bench, _, { job }) => begin(bench, getJob(bench.view, job)),
  work: (bench, policy, { job }) => work(bench, policy, getJob(bench.view, job)),
  review: (bench, policy, { job }) => review(bench, policy, getJob(bench.view, job)),
  arbitrate: (bench, policy, { job }) => arbitrate(bench, policy, getJob(bench.view, job)),
};

export type SwarmProtocol = Protocol<Task, SwarmState, SwarmEvent, SwarmStep, SwarmOutcome>;

/** Work whose result a command can verify, by one executor or by a team. */
export function createSwarm(sandbox: Sandbox): SwarmProtocol {
  return {
    ...{ name: "swarm", sandbox, initial, fold, next, rule, outcome: buildOutcome },
    // To resume is to say "go on", which answers any question that does not need words.
    resumed: ({ code }, { questions }) =>
      code === QUESTION &&
      questions.length > 0 &&
      questions.every(({ need }) => need !== "decision" && need !== "dispute")
        ? [{ type: "told", audience: "all", text: "" }]
        : [],
    async act(step, view, context) {
      const bench = createWorkbench(view, context, sandbox);
      const events = await ACTS[step.kind as SwarmAct](bench, pickPolicy(POLICIES, context), step);
      const sent = [...bench.sent].sort();
      return [...bench.repairs, ...events.map((event) => ("turns" in event ? { ...event, sent } : event))];
    },
  };
}
