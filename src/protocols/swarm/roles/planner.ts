import { nonePolicy } from "../policies/none.js";
import type { DisputeDecision, SwarmPolicy } from "../policies/policy.js";
import type { SwarmEvent } from "../rules/events.js";
import { createMessage, getBrief, getSurvey, getWork, type Job } from "../rules/state.js";
import { AGGREGATOR, PLANNER } from "../scenario/schema.js";
import type { Workbench } from "../workbench/workbench.js";

export async function split(bench: Workbench, policy: SwarmPolicy): Promise<SwarmEvent[]> {
  const plan = await policy.split(bench, getSurvey(bench.view).now);
  return [{ type: "planned", audience: [PLANNER, AGGREGATOR], ...plan }];
}

async function settleDispute(bench: Workbench, policy: SwarmPolicy, job: Job): Promise<DisputeDecision> {
  const { conflicted, alone, refused, answer } = job;
  const drop = (reason: string): DisputeDecision => ({ decision: "drop", reason, by: "tests", turns: 0 });
  const isFlaky = refused.some(({ tested, by }) => by === "tests" && tested.snapshot === getWork(job).tested.snapshot);
  if (conflicted && alone) return drop("It did not fit even with the workspace to itself.");
  if (!conflicted && isFlaky) return drop("Its check does not pass when it is run again.");
  if (answer !== undefined) {
    const decision = /^\W*(?:drop|no|reject)\b/i.test(answer) ? "drop" : conflicted ? "alone" : "accept";
    return { decision, reason: answer, by: "person", turns: 0 };
  }
  return (getBrief(bench.view).team.arbiter === "planner_decides" ? policy : nonePolicy).arbitrate(bench, job);
}

/** Settles work that has been sent back too often. No decision can bring in work that fails its check. */
export async function arbitrate(bench: Workbench, policy: SwarmPolicy, job: Job): Promise<SwarmEvent[]> {
  const envelope = createMessage(bench.view, job, PLANNER, AGGREGATOR, [job.base, getWork(job).tested.snapshot]);
  return [{ type: "arbitrated", ...envelope, ...(await settleDispute(bench, policy, job)) }];
}
