import type { Snapshot } from "../../../core/sandbox.js";
import type { SwarmEnding, SwarmEvent } from "../rules/events.js";
import { createPathGuard, findPaths } from "../rules/protection.js";
import { createMessage, getBrief, getSurvey, getWork, type Job } from "../rules/state.js";
import { cutMiddle, describeResult, measureProgress, ranFewerTests, type TestResult } from "../rules/test-results.js";
import { AGGREGATOR, PLANNER } from "../scenario/schema.js";
import { askAboutTrouble, createJobGuard, type Workbench } from "../workbench/workbench.js";

const LEADS = [PLANNER, AGGREGATOR];

async function countWarnings(bench: Workbench, snapshot: Snapshot): Promise<number | undefined> {
  const { lint } = getBrief(bench.view);
  if (lint === undefined) return undefined;
  const { passed, failing } = await bench.test("lint", lint, snapshot);
  return Math.max(failing.length, Number(!passed));
}

/** Runs the verifier before anything is edited, and mends or reports what is wrong with the environment. */
export async function survey(bench: Workbench): Promise<SwarmEvent[]> {
  const { view, files, repairs } = bench;
  const { verify, setup, goal, access } = getBrief(view);
  let tested = await bench.test("verify", verify, view.head);
  const asked: SwarmEvent[] = [];
  if (!tested.passed && setup !== undefined && !view.isSetUp) {
    const { status, output, snapshot: layer } = await bench.run("setup", setup, view.head, "layer");
    if (status === 0) {
      repairs.push({ type: "repaired", audience: "all", how: `The set-up command was run: ${setup}`, layer });
      tested = await bench.test("verify", verify, view.head);
    } else {
      const hint = access.network ? "" : " It had no network, which --network grants.";
      const question = `The set-up command failed.${hint} It said: ${cutMiddle(output.trim(), 400)}`;
      asked.push({ type: "asked", audience: "all", need: "dependency", key: `setup ${setup} ${hint}`, question });
    }
  }
  // A Python module whose file the goal names, or that the workspace has, is not a missing dependency.
  const paths = [...(await files.list(view.head)).map(({ path }) => path), ...findPaths(goal)];
  const modules = paths.filter((path) => /\.py$/.test(path)).join("\n");
  if (asked.length === 0) asked.push(...askAboutTrouble(bench, tested, modules));
  return [{ type: "surveyed", audience: LEADS, tested, warnings: await countWarnings(bench, view.head) }, ...asked];
}

/** Carries the work over to the user's files as they are now. Where both changed a line, the user's file wins. */
export async function rebase({ view, files }: Workbench, work: Snapshot = view.head): Promise<SwarmEvent[]> {
  const origin = view.refresh ?? view.origin;
  const { snapshot: head, conflicts } = await files.merge(view.origin, origin, work);
  return [{ type: "rebased", audience: LEADS, origin, head, conflicts }];
}

/** The verifier's result once a job's work is merged, or why the work must go back. */
async function tryMerge(
  bench: Workbench,
  job: Job,
  head: TestResult,
  best: TestResult,
  awaited: boolean,
): Promise<TestResult | string> {
  const { view, files } = bench;
  const { subtask, base } = job;
  const work = getWork(job);
  const own = work.tested.snapshot;
  const guarded = (await files.changed(base, own)).filter(await createJobGuard(bench, job));
  if (guarded.length > 0) return `It changes ${guarded.join(", ")}, which may not change.`;
  const { snapshot, conflicts } = await files.merge(base, head.snapshot, own);
  if (conflicts.length > 0)
    return `Others have changed the same lines of ${conflicts.join(", ")}. Start from their version.`;
  if (snapshot === head.snapshot) return head;

  const whole = await bench.test("verify", getBrief(view).verify, snapshot);
  if (ranFewerTests(whole, best)) return "With it, the verifier succeeds only because fewer of its tests run.";
  const progress = measureProgress(whole, head);
  const breaks = progress === "worse" || (progress === "mixed" && head.passing > 0 && head.failing.length > 0);
  // Half of a change across files may break what the subtasks that wait for it are to mend.
  if (breaks && !awaited) return `Merged with the others' work, the verifier ${describeResult(whole)}.`;
  if (whole.passed) return whole;
  if (subtask.check === undefined) {
    const isUnmet = subtask.fixes ? subtask.fixes.some((name) => whole.failing.includes(name)) : work.tested.passed;
    return isUnmet ? `Tested again, the verifier ${describeResult(whole)}.` : whole;
  }
  const again = snapshot === own ? work.tested : await bench.test("check", subtask.check, snapshot);
  return again.passed ? whole : `Merged with the others' work, its own check ${describeResult(again)}.`;
}

/** Merges approved work one job at a time, testing after each. */
export async function merge(bench: Workbench): Promise<SwarmEvent[]> {
  const { view } = bench;
  const jobs = [...view.jobs.values()];
  const awaited = new Set(jobs.flatMap(({ subtask, status }) => (status === "waiting" ? subtask.needs : [])));
  const events: SwarmEvent[] = [];
  let head = getSurvey(view).now;
  for (const job of jobs.filter(({ status }) => status === "approved")) {
    const tested = await tryMerge(bench, job, head, getSurvey(view).best, awaited.has(job.subtask.id));
    if (typeof tested === "string") {
      events.push({
        type: "returned",
        ...createMessage(view, job, AGGREGATOR, job.executor, [head.snapshot]),
        reason: tested,
      });
      continue;
    }
    head = tested;
    events.push({ type: "merged", ...createMessage(view, job, AGGREGATOR, PLANNER, [head.snapshot]), tested });
  }
  return events;
}

/** Ends the run with the best tested state, unless that changes a file that has since been protected. */
export async function end(bench: Workbench, ending: SwarmEnding, reason: string): Promise<SwarmEvent[]> {
  const { view, files } = bench;
  const { first, best } = getSurvey(view);
  const guarded = (await files.changed(first.snapshot, best.snapshot)).filter(createPathGuard(getBrief(view)));
  const tested = guarded.length > 0 ? first : best;
  const why = `The work changes ${guarded.join(", ")}, which was protected after it had been done.`;
  const changed = await files.changed(view.origin, tested.snapshot);
  const left = new Set((await files.list(tested.snapshot)).map(({ path }) => path));
  return [
    {
      ...{ type: "ended", audience: "all", tested },
      ...(guarded.length > 0 ? { ending: "needs-person", reason: why } : { ending, reason }),
      changed,
      deleted: changed.filter((path) => !left.has(path)),
      patch: await files.patch(view.origin, tested.snapshot, getBrief(view).access.prefix),
      warnings: await countWarnings(bench, tested.snapshot),
    },
  ];
}
