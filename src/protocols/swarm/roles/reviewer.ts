import type { CodeReview, SwarmPolicy } from "../policies/policy.js";
import type { SwarmEvent } from "../rules/events.js";
import { createMessage, getBrief, getWork, type Job, meetsCheck } from "../rules/state.js";
import { cutMiddle, describeResult, subtractNames } from "../rules/test-results.js";
import { AGGREGATOR, REVIEWER } from "../scenario/schema.js";
import { getCheck, type Workbench } from "../workbench/workbench.js";

/** Runs the check again, and the linter. Gives a refusal if either objects. */
async function reviewByCommands(bench: Workbench, job: Job): Promise<CodeReview | undefined> {
  const { view } = bench;
  const { baseline, tested } = getWork(job);
  const brief = getBrief(view);
  const tools = brief.team.tools.reviewer ?? [];
  if (tools.includes("run_tests")) {
    const again = await bench.test("review", getCheck(view, job), tested.snapshot);
    const reason = `Run again, its check ${describeResult(again)}.`;
    if (!meetsCheck(view, job, again, baseline)) return { approved: false, by: "tests", reason, turns: 0 };
  }
  if (tools.includes("lint") && brief.lint !== undefined) {
    const before = await bench.test("lint", brief.lint, job.base);
    const after = await bench.test("lint", brief.lint, tested.snapshot);
    const added = subtractNames(after.failing, before.failing);
    if (added.length > 0 || (before.passed && !after.passed)) {
      const reason = `It adds lint warnings:\n${cutMiddle(added.join("\n") || after.excerpt, 1000)}`;
      return { approved: false, by: "lint", reason, turns: 0 };
    }
  }
  return undefined;
}

export async function review(bench: Workbench, policy: SwarmPolicy, job: Job): Promise<SwarmEvent[]> {
  const verdict = (await reviewByCommands(bench, job)) ?? (await policy.review(bench, job));
  const to = verdict.approved ? AGGREGATOR : job.executor;
  const envelope = createMessage(bench.view, job, REVIEWER, to, [job.base, getWork(job).tested.snapshot]);
  return [{ type: "reviewed", ...envelope, ...verdict }];
}
