import { hash } from "node:crypto";
import { perform } from "../moves/perform.js";
import type { Proposal, SwarmPolicy } from "../policies/policy.js";
import { joinParagraphs } from "../policies/prompts.js";
import type { SwarmEvent, TaskAttempt } from "../rules/events.js";
import { createMatcher, exitsEarly } from "../rules/protection.js";
import { getBrief, getEffort, type Job } from "../rules/state.js";
import { cutMiddle, describeResult, measureProgress, ranFewerTests, subtractNames } from "../rules/test-results.js";
import { toCodeBlock } from "../workbench/code-block.js";
import { findRelevantFiles, noteSent } from "../workbench/relevant-files.js";
import { askAboutTrouble, createJobGuard, getCheck, type Workbench } from "../workbench/workbench.js";

/** So many turns of only looking count as an attempt that brought nothing. */
const MOST_LOOKS = 8;

export async function begin(bench: Workbench, job: Job): Promise<SwarmEvent[]> {
  const tested = await bench.test("check", getCheck(bench.view, job), job.base);
  return [{ type: "began", audience: [job.executor], task_id: job.subtask.id, tested }];
}

/** Carries out a proposal, and judges it by the check alone. */
async function judgeProposal(bench: Workbench, job: Job, proposal: Proposal): Promise<[TaskAttempt, ...SwarmEvent[]]> {
  const { view, files, voice } = bench;
  const { reply, actions, plan, target, shown } = proposal;
  const { draft, best, attempts, baseline } = getEffort(job);
  const done = await perform(bench, draft.snapshot, actions, shown, (voice?.profile.window ?? 0) * 0.75);
  const { snapshot } = done;
  const changed = await files.changed(draft.snapshot, snapshot);
  const patch = await files.diff(draft.snapshot, snapshot);
  const did = proposal.recall(changed.length > 0 ? patch : null);
  const attempt = (result: TaskAttempt["result"], note: string, more?: Partial<TaskAttempt>): [TaskAttempt] => [
    { result, plan, changed, target, did, note: joinParagraphs(note, ...done.answers), ...more },
  ];

  const guarded = changed.filter(await createJobGuard(bench, job));
  if (done.fault) return attempt("refused", `Nothing was changed. ${done.fault}`);
  if (guarded.length > 0)
    return attempt("refused", `Nothing was changed, because ${guarded.join(", ")} may not change.`);
  const { access, allow } = getBrief(view);
  const harm = changed.length > 0 ? await files.findHarm(job.base, snapshot, access, createMatcher(allow)) : undefined;
  if (harm) return attempt("refused", `Nothing was changed. ${harm}`, { obstacle: harm });
  if (exitsEarly(patch))
    return attempt("refused", "Nothing was changed: code may not end the program as it is loaded.");
  if (reply.failure) return attempt("empty", `The model gave no reply. ${reply.failure}`);

  const isLook = changed.length === 0 && done.answers.length > 0;
  const upheld = isLook || reply.cut ? undefined : job.refused.find(({ tested }) => tested.snapshot === snapshot);
  if (upheld) return attempt("stands", "You stand by a version that the reviewer refused.", { tested: upheld.tested });
  if (actions.length === 0) {
    const why = reply.cut ? "The reply was cut off. Do less at once." : "The reply held no action, so nothing changed.";
    return attempt("empty", `${why} The check ${describeResult(draft)}.`);
  }
  const hashLook = (): string => hash("sha256", JSON.stringify([snapshot, actions])).slice(0, 32);
  const key = isLook ? hashLook() : snapshot;
  if (key === draft.snapshot || key === best.snapshot || attempts.some((earlier) => earlier.key === key)) {
    return attempt("repeat", "That has been tried already.");
  }
  if (isLook) {
    const looks = attempts.length - attempts.findLastIndex(({ result }) => result !== "looked");
    return looks < MOST_LOOKS
      ? attempt("looked", "", { key })
      : attempt("empty", "It is time to change something.", { key });
  }

  const tested = await bench.test("check", getCheck(view, job), snapshot);
  const result = measureProgress(tested, best);
  const kept = result !== "worse" && (result !== "same" || proposal.keepsIdleEdit || tested.excerpt !== draft.excerpt);
  const mended = subtractNames(best.failing, tested.failing).length;
  const note = {
    better: `Progress. The check ${describeResult(tested)}.`,
    same: tested.passed ? "The check still passes." : `No progress. The check ${describeResult(tested)}.`,
    mixed: `That mended ${mended} and broke others. The check ${describeResult(tested)}.`,
    worse: ranFewerTests(tested, best)
      ? "That was undone: the check succeeded only because fewer of its tests ran."
      : `That made things worse, and was undone. The check ${describeResult(tested)}.\n${toCodeBlock(cutMiddle(tested.excerpt, 1500))}`,
  }[result];
  const ownText = `${await files.diff(job.base, snapshot)}\n${baseline.excerpt}`;
  return [...attempt(result, note, { key, tested, kept }), ...askAboutTrouble(bench, tested, ownText, job.subtask.id)];
}

/** One turn: plan, edit, run, and read the failure. */
export async function work(bench: Workbench, policy: SwarmPolicy, job: Job): Promise<SwarmEvent[]> {
  const { view } = bench;
  const { executor, subtask } = job;
  const { draft } = getEffort(job);
  const edited = await bench.files.changed(job.base, draft.snapshot);
  const { sources, unreadable } = await findRelevantFiles(bench, subtask, getCheck(view, job), draft, edited);
  const obstacle = `A model cannot be shown or edit what is not UTF-8 text. Save ${unreadable.join(", ")} as UTF-8.`;
  const tried = (attempt: TaskAttempt, turns: number): SwarmEvent => ({
    ...{ type: "tried", audience: [executor], task_id: subtask.id, turns },
    attempt: unreadable.length > 0 ? { ...attempt, obstacle } : attempt,
  });

  const proposal = await policy.propose(bench, job, sources);
  if (typeof proposal === "string") return [tried({ result: "stuck", changed: [], did: "", note: proposal }, 0)];
  noteSent(bench, proposal.shown);
  const ask = proposal.actions.find(({ tool }) => tool === "ask");
  if (ask) {
    const question = cutMiddle(ask.argument, 1000);
    const asking = { changed: [], did: `ASK ${question}`, note: "Any answer is among the constraints." };
    if (view.asked.has(question)) return [tried({ result: "repeat", ...asking }, 1)];
    const asked = { type: "asked", audience: "all", need: "decision", key: question, question } as const;
    return [tried({ result: "empty", ...asking }, 1), { ...asked, task_id: subtask.id }];
  }
  const [attempt, ...more] = await judgeProposal(bench, job, proposal);
  return [tried(attempt, proposal.turns), ...more];
}
