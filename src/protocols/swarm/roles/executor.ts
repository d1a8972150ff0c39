import { createHash } from "node:crypto";
import { DissensusError } from "../../../core/errors.js";
import type { Reply } from "../../../core/model.js";
import type { Voice } from "../../../core/protocol.js";
import { estimateTokens } from "../../../core/usage.js";
import { perform } from "../moves/perform.js";
import { readActions, resembles, type ToolAction } from "../moves/reply.js";
import { blankFunction } from "../policies/guided/blank.js";
import {
  afreshPrompt,
  countTokens,
  fitWithin,
  getLanguage,
  joinParagraphs,
  rewritePrompt,
  toolPrompt,
} from "../policies/prompts.js";
import type { SwarmEvent, TaskAttempt } from "../rules/events.js";
import { createMatcher, exitsEarly } from "../rules/protection.js";
import { getBrief, type Job, type TaskEffort } from "../rules/state.js";
import { cutMiddle, describeResult, measureProgress, ranFewerTests, subtractNames } from "../rules/test-results.js";
import { toCodeBlock } from "../workbench/code-block.js";
import { findRelevantFiles, noteSent, type SourceFile } from "../workbench/relevant-files.js";
import { askAboutTrouble, createJobGuard, getCheck, type Workbench } from "../workbench/workbench.js";

/** What the model answered in one turn. */
interface Proposal {
  readonly reply: Reply;
  readonly actions: readonly ToolAction[];
  readonly turns: number;
  readonly plan?: string;
  /** The one file that a guided model was asked for. */
  readonly target?: string;
  /** The files that the prompt held whole. */
  readonly shown: readonly SourceFile[];
}

/** Each attempt on a file that brings nothing makes it this much less likely to be the right one. */
const DOUBT = 0.4;
/** So many turns of only looking count as an attempt that brought nothing. */
const MOST_LOOKS = 8;

export function needsModel(): DissensusError {
  return new DissensusError(
    "input.model",
    "An executor needs a model to write code.",
    "Choose a --model other than none.",
  );
}

export async function begin(bench: Workbench, job: Job): Promise<SwarmEvent[]> {
  const tested = await bench.test("check", getCheck(bench.view, job), job.base);
  return [{ type: "began", audience: [job.executor], task_id: job.subtask.id, tested }];
}

function listSinceProgress({ attempts }: TaskEffort): TaskAttempt[] {
  return attempts.slice(attempts.findLastIndex(({ result }) => result === "better") + 1);
}

/** Code picks the file, and the model writes it again. A text says why no file can be. */
async function rewrite(
  bench: Workbench,
  voice: Voice,
  job: Job,
  effort: TaskEffort,
  sources: SourceFile[],
): Promise<Proposal | string> {
  const brief = getBrief(bench.view);
  const isProtected = createJobGuard(bench.view, job);
  const misses = listSinceProgress(effort);
  const weight = ({ path, score }: SourceFile): number =>
    score * DOUBT ** misses.filter(({ target }) => target === path).length;
  const open = sources.filter(({ path }) => !isProtected(path)).sort((a, b) => weight(b) - weight(a));
  const [target] = open;
  if (!target)
    return "Every file that bears on the task is protected, over 100 kB or not UTF-8. --allow PATH frees a protected one.";
  const { path, text } = target;
  const others = fitWithin(
    sources.filter((each) => each !== target && each.isCalledFor && each.score >= 20),
    350,
  );
  const isFirstReplan = effort.mustPlan && effort.plans === 1 && !effort.draft.passed;
  const blank = isFirstReplan ? blankFunction(text, `${job.subtask.goal}\n${effort.draft.excerpt}`) : undefined;
  const prompt = (ask: string) =>
    blank
      ? afreshPrompt(brief, job, { ...target, ...blank }, others, ask)
      : rewritePrompt(brief, job, effort, target, others, ask);
  const maxTokens = text === "" ? 600 : Math.ceil(estimateTokens(text) * 1.2) + 80;
  if (countTokens(prompt("")) + maxTokens + 120 > voice.profile.window) {
    return `${path} is too long for this model to write again whole. A larger model edits parts of files.`;
  }

  const temperature = Math.min(0.9, 0.2 + 0.25 * misses.length);
  const diagnosis =
    effort.mustPlan && !blank
      ? await voice.say({
          ...{ purpose: "plan", maxTokens: 60, sentences: 1, temperature, mayFail: true },
          messages: prompt(`In one sentence, what must change in ${path}?`),
          prefill: "The code must",
        })
      : undefined;
  const plan = blank ? `Write the body of ${blank.name}.` : diagnosis?.text.split("\n")[0] || undefined;
  const kind = text === "" ? "new" : blank ? "complete" : "corrected";
  const ask = kind === "corrected" ? `Write the whole of ${path} again, corrected.` : `Write the ${kind} file ${path}.`;
  const reply = await voice.say({
    ...{ purpose: "rewrite", maxTokens, temperature, code: true, mayFail: true },
    messages: prompt(joinParagraphs(plan, ask)),
    prefill: `Here is the ${kind} ${path}:\n\n${toCodeBlock(text, getLanguage(path)).split("\n")[0]}`,
  });
  const writes = readActions(reply.text, reply.cut, path).filter(({ tool }) => tool === "write");
  const isBare = writes.length === 0 && !reply.cut && resembles(reply.text, text);
  const actions = isBare ? [{ tool: "write", path, text: reply.text } as const] : writes;
  return { reply, actions, plan, target: path, shown: [target, ...others], turns: diagnosis ? 2 : 1 };
}

async function useTools(
  bench: Workbench,
  voice: Voice,
  job: Job,
  effort: TaskEffort,
  sources: SourceFile[],
): Promise<Proposal> {
  const { view, files } = bench;
  const maxTokens = Math.min(8192, Math.floor(voice.profile.window / 4));
  const paths = (await files.list(effort.draft.snapshot)).map(({ path }) => path);
  const isProtected = createJobGuard(view, job);
  const tokens = voice.profile.window - maxTokens;
  const shown = fitWithin(sources.filter(({ isCalledFor }) => isCalledFor).slice(0, 8), tokens * 0.3);
  const scene = { check: getCheck(view, job), paths, sources: shown, isProtected };
  const messages = toolPrompt(getBrief(view), job, effort, scene, tokens);
  const reply = await voice.say({ purpose: "work", messages, maxTokens, temperature: 0.3, mayFail: true });
  const said = readActions(reply.text, reply.cut);
  const plan = said.flatMap((action) => (action.tool === "plan" ? action.argument : []))[0];
  const actions = said.filter(({ tool }) => tool !== "plan");
  if (actions.length > 0 || reply.cut) return { reply, actions, plan, shown, turns: 1 };
  // A lone block with no name is taken for the file that it is plainly a new version of.
  const [block] = readActions(reply.text, false, "?");
  const text = block?.tool === "write" ? block.text : reply.text;
  const meant = shown.find((source) => resembles(text, source.text));
  return { reply, actions: meant ? [{ tool: "write", path: meant.path, text }] : [], plan, shown, turns: 1 };
}

/** A small model is reminded of the lines that it brought in. */
function writeGist(patch: string): string {
  const added = patch.split("\n").flatMap((line) => (/^\+(?!\+\+)\s*\S/.test(line) ? line.slice(1).trim() : []));
  return added.length === 0 ? "Taking lines out." : `Writing: ${added.slice(0, 3).join(" ")}`;
}

/** Carries out a proposal, and judges it by the check alone. */
async function judgeProposal(
  bench: Workbench,
  job: Job,
  effort: TaskEffort,
  proposal: Proposal,
): Promise<[TaskAttempt, ...SwarmEvent[]]> {
  const { view, files, voice } = bench;
  const { reply, actions, plan, target, shown } = proposal;
  const { draft, best, attempts } = effort;
  const done = await perform(bench, draft.snapshot, actions, shown, (voice?.profile.window ?? 0) * 0.75);
  const { snapshot } = done;
  const changed = await files.changed(draft.snapshot, snapshot);
  const patch = await files.diff(draft.snapshot, snapshot);
  const unchanged = target === undefined ? cutMiddle(reply.text, 3000) || "(nothing)" : "Leaving the file as it is.";
  const did = target !== undefined && changed.length > 0 ? writeGist(patch) : unchanged;
  const attempt = (result: TaskAttempt["result"], note: string, more?: Partial<TaskAttempt>): [TaskAttempt] => [
    { result, plan, changed, target, did, note: joinParagraphs(note, ...done.seen), ...more },
  ];

  const guarded = changed.filter(createJobGuard(view, job));
  if (done.fault) return attempt("refused", `Nothing was changed. ${done.fault}`);
  if (guarded.length > 0)
    return attempt("refused", `Nothing was changed, because ${guarded.join(", ")} may not change.`);
  const { access, allow } = getBrief(view);
  const harm = changed.length > 0 ? await files.findHarm(job.base, snapshot, access, createMatcher(allow)) : undefined;
  if (harm) return attempt("refused", `Nothing was changed. ${harm}`, { obstacle: harm });
  if (exitsEarly(patch))
    return attempt("refused", "Nothing was changed: code may not end the program as it is loaded.");
  if (reply.failure) return attempt("empty", `The model gave no reply. ${reply.failure}`);

  const isLook = changed.length === 0 && done.seen.length > 0;
  const upheld = isLook || reply.cut ? undefined : job.refused.find(({ tested }) => tested.snapshot === snapshot);
  if (upheld) return attempt("stands", "You stand by a version that the reviewer refused.", { tested: upheld.tested });
  if (actions.length === 0) {
    const why = reply.cut ? "The reply was cut off. Do less at once." : "The reply held no action, so nothing changed.";
    return attempt("empty", `${why} The check ${describeResult(draft)}.`);
  }
  const key = isLook
    ? createHash("sha256")
        .update(JSON.stringify([snapshot, actions]))
        .digest("hex")
        .slice(0, 32)
    : snapshot;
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
  // A small model's edit that changes nothing in the output is far more often noise than half of a repair.
  const kept = result !== "worse" && (result !== "same" || target === undefined || tested.excerpt !== draft.excerpt);
  const mended = subtractNames(best.failing, tested.failing).length;
  const note = {
    better: `Progress. The check ${describeResult(tested)}.`,
    same: tested.passed ? "The check still passes." : `No progress. The check ${describeResult(tested)}.`,
    mixed: `That mended ${mended} and broke others. The check ${describeResult(tested)}.`,
    worse: ranFewerTests(tested, best)
      ? "That was undone: the check succeeded only because fewer of its tests ran."
      : `That made things worse, and was undone. The check ${describeResult(tested)}.\n${toCodeBlock(cutMiddle(tested.excerpt, 1500))}`,
  }[result];
  const ours = `${await files.diff(job.base, snapshot)}\n${effort.baseline.excerpt}`;
  return [...attempt(result, note, { key, tested, kept }), ...askAboutTrouble(bench, tested, ours, job.subtask.id)];
}

/** One turn: plan, edit, run, and read the failure. */
export async function work(bench: Workbench, job: Job): Promise<SwarmEvent[]> {
  const { voice, view } = bench;
  const { effort, executor, subtask } = job;
  if (!voice) throw needsModel();
  if (!effort) throw new RangeError(`The task "${subtask.id}" has not begun.`);
  const edited = await bench.files.changed(job.base, effort.draft.snapshot);
  const { sources, unreadable } = await findRelevantFiles(bench, subtask, getCheck(view, job), effort.draft, edited);
  const obstacle = `A model cannot be shown or edit what is not UTF-8 text. Save ${unreadable.join(", ")} as UTF-8.`;
  const tried = (attempt: TaskAttempt, turns: number): SwarmEvent => ({
    ...{ type: "tried", audience: [executor], task_id: subtask.id, turns },
    attempt: unreadable.length > 0 ? { ...attempt, obstacle } : attempt,
  });

  const proposal = await (voice.profile.latitude === "guided" ? rewrite : useTools)(bench, voice, job, effort, sources);
  if (typeof proposal === "string") return [tried({ result: "stuck", changed: [], did: "", note: proposal }, 0)];
  noteSent(bench, proposal.shown);
  const question = proposal.actions.flatMap((action) =>
    action.tool === "ask" ? cutMiddle(action.argument, 1000) : [],
  )[0];
  if (question !== undefined) {
    const asking = { changed: [], did: `ASK ${question}`, note: "Any answer is among the constraints." };
    if (view.asked.has(question)) return [tried({ result: "repeat", ...asking }, 1)];
    const asked = { type: "asked", audience: "all", need: "decision", key: question, question } as const;
    return [tried({ result: "empty", ...asking }, 1), { ...asked, task_id: subtask.id }];
  }
  const [attempt, ...more] = await judgeProposal(bench, job, effort, proposal);
  return [tried(attempt, proposal.turns), ...more];
}
