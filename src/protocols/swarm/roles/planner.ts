import { z } from "zod";
import type { Voice } from "../../../core/protocol.js";
import { inside } from "../../../core/sandbox.js";
import { describeRequest, fitWithin, joinParagraphs, showFile } from "../policies/prompts.js";
import type { SwarmEvent, SwarmEventByType } from "../rules/events.js";
import { createPathGuard, findPaths } from "../rules/protection.js";
import { createMessage, getBrief, type Job } from "../rules/state.js";
import { cutMiddle, type TestResult } from "../rules/test-results.js";
import { AGGREGATOR, findPlanFlaw, PLANNER, type Subtask } from "../scenario/schema.js";
import { toCodeBlock } from "../workbench/code-block.js";
import { findRelevantFiles, noteSent } from "../workbench/relevant-files.js";
import { showChange, type Workbench } from "../workbench/workbench.js";

type TaskPlan = Pick<SwarmEventByType<"planned">, "subtasks" | "by" | "reason" | "turns">;
type PlannerRuling = Pick<SwarmEventByType<"arbitrated">, "decision" | "by" | "reason" | "turns">;

const MOST_PLANNED = 50;

const planSchema = z
  .object({
    reason: z.string(),
    subtasks: z
      .array(
        z.object({
          id: z.string().trim().min(1).max(60),
          goal: z.string().trim().min(1),
          files: z.array(z.string()),
          check: z.string().regex(/^[^\0]*$/),
          needs: z.array(z.string()),
          priority: z.number(),
        }),
      )
      .max(MOST_PLANNED),
  })
  .superRefine(({ subtasks }, context) => {
    const flaw = findPlanFlaw(subtasks);
    if (flaw) context.addIssue({ code: "custom", message: flaw.cause, path: ["subtasks", flaw.at] });
  });

const rulingSchema = z.object({ reason: z.string(), keep: z.boolean() });

/** One subtask for each file that failing checks name, by its path or by its name alone. */
async function splitByFile({ view, files }: Workbench, { snapshot, failing }: TestResult): Promise<TaskPlan> {
  const brief = getBrief(view);
  const isProtected = createPathGuard(brief);
  const open = (await files.list(snapshot)).map(({ path }) => path).filter((path) => !isProtected(path));
  const groups = new Map<string, string[]>();
  for (const name of failing) {
    const named = findPaths(name);
    const words = new Set(name.match(/[\w-]+/g));
    const byStem = open.filter((path) => words.has(path.replace(/^.*\/|\..*$/g, "")));
    const path = open.find((each) => named.includes(each)) ?? (byStem.length === 1 ? byStem[0] : undefined);
    if (path !== undefined) groups.set(path, [...(groups.get(path) ?? []), name]);
  }
  const plan = { by: "code", turns: 0 } as const;
  if (groups.size < 2) return { ...plan, subtasks: [], reason: "The failures do not fall into separate files." };
  const subtasks = [...groups].map(
    ([path, fixes]): Subtask => ({
      ...{ id: path, goal: `Do the part of that goal which is in ${path}.` },
      ...{ files: [path], fixes, needs: [], priority: fixes.length },
    }),
  );
  return { ...plan, subtasks, reason: `The failures fall into ${groups.size} files.` };
}

async function splitByModel(bench: Workbench, voice: Voice, tested: TestResult): Promise<TaskPlan | null> {
  const brief = getBrief(bench.view);
  const { window } = voice.profile;
  const whole = { id: "", goal: brief.goal, files: [], needs: [], priority: 0 };
  const paths = (await bench.files.list(tested.snapshot)).map(({ path }) => path);
  const { sources } = await findRelevantFiles(bench, whole, brief.verify, tested);
  const shown = fitWithin(
    sources.filter(({ isCalledFor }) => isCalledFor),
    window * 0.25,
  );
  noteSent(bench, shown);
  const content = joinParagraphs(
    describeRequest(brief),
    `The files:\n${cutMiddle(paths.join("\n"), window * 0.2)}`,
    ...shown.map(showFile),
    `The verifier, ${brief.verify}, fails:\n${toCodeBlock(cutMiddle(tested.excerpt, window * 0.3))}`,
    `Split the task into at most ${MOST_PLANNED} subtasks for ${brief.team.executors} executors who work at once, each ` +
      "in a copy of its own. Give each a short id, a goal that stands alone, the files that it changes, a shell command " +
      "that fails now and passes when it is done (or an empty text, to use the verifier), the ids that must be merged " +
      "before it, and a priority (higher goes first). Tests cannot be changed. If the task is small, or its parts " +
      "would change the same lines, it should not be split: give no subtasks. Say why either way.",
  );
  const messages = [
    { role: "system", content: "You are the planner of a team of engineers." },
    { role: "user", content },
  ] as const;
  const asking = { purpose: "split", messages, maxTokens: Math.floor(window / 4), temperature: 0.2, mayFail: true };
  const plan = await voice.sayObject(asking, planSchema);
  if (!plan) return null;
  const subtasks = plan.subtasks.map(({ check, files, ...rest }) => ({
    ...rest,
    files: files.flatMap((path) => inside(path) ?? []),
    check: check.trim() || undefined,
  }));
  return { subtasks: subtasks.length > 1 ? subtasks : [], by: "model", reason: cutMiddle(plan.reason, 600), turns: 1 };
}

/** A free model plans. For a guided one, and for a plan that cannot be used, code splits by file. */
export async function split(bench: Workbench): Promise<SwarmEvent[]> {
  const { voice, view } = bench;
  if (!view.survey) throw new RangeError("The verifier has not been run.");
  const isFree = voice?.profile.latitude === "free";
  const own = isFree ? await splitByModel(bench, voice, view.survey.now) : null;
  const plan = own ?? { ...(await splitByFile(bench, view.survey.now)), turns: Number(isFree) };
  return [{ type: "planned", audience: [PLANNER, AGGREGATOR], ...plan }];
}

async function ruling(bench: Workbench, job: Job, work: TestResult): Promise<PlannerRuling> {
  const { view, voice } = bench;
  const brief = getBrief(view);
  const keeping = job.conflicted ? "alone" : "accept";
  const byTests = (decision: PlannerRuling["decision"], reason: string): PlannerRuling => ({
    decision,
    reason,
    by: "tests",
    turns: 0,
  });
  if (job.conflicted && job.alone) return byTests("drop", "It did not fit even with the workspace to itself.");
  if (!job.conflicted && job.refused.some(({ tested, by }) => by === "tests" && tested.snapshot === work.snapshot)) {
    return byTests("drop", "Its check does not pass when it is run again.");
  }
  if (job.answer !== undefined) {
    return {
      decision: /^\W*(?:drop|no|reject)\b/i.test(job.answer) ? "drop" : keeping,
      reason: job.answer,
      by: "person",
      turns: 0,
    };
  }
  const fallen = byTests(
    keeping,
    job.conflicted ? "It is done again with the workspace to itself." : "Its check passes.",
  );
  if (brief.team.arbiter !== "planner_decides" || voice?.profile.latitude !== "free") return fallen;

  const objections = job.conflicted ? [job.feedback] : job.refused.map(({ reason }) => reason);
  const content = joinParagraphs(
    describeRequest(brief, job.subtask.goal),
    `This change passes its check:\n${toCodeBlock(cutMiddle(await showChange(bench, job.base, work.snapshot), voice.profile.window))}`,
    `It was sent back:\n${objections.map((reason) => `- ${reason}`).join("\n")}`,
    job.conflicted
      ? "Decide whether to keep the subtask and have it done again while nobody else works, or to drop it."
      : "Decide whether to keep the change or to drop it. Tests outrank opinions, and a reviewer may contradict itself.",
  );
  const messages = [
    { role: "system", content: "You are the planner of a team of engineers, and settle its disputes." },
    { role: "user", content },
  ] as const;
  const said = await voice.sayObject(
    { purpose: "arbitrate", messages, maxTokens: 400, temperature: 0, mayFail: true },
    rulingSchema,
  );
  if (!said) return { ...fallen, reason: `${fallen.reason} The planner gave no usable ruling.`, turns: 1 };
  return { decision: said.keep ? keeping : "drop", reason: cutMiddle(said.reason, 600), by: "planner", turns: 1 };
}

/** Settles work that has been sent back too often. No ruling can bring in work that fails its check. */
export async function arbitrate(bench: Workbench, job: Job): Promise<SwarmEvent[]> {
  const work = job.work?.tested;
  if (!work) throw new RangeError(`The task "${job.subtask.id}" has not been submitted.`);
  const envelope = createMessage(bench.view, job, PLANNER, AGGREGATOR, [job.base, work.snapshot]);
  return [{ type: "arbitrated", ...envelope, ...(await ruling(bench, job, work)) }];
}
