import { estimateTokens } from "../../../../core/usage.js";
import { readActions, resembles } from "../../moves/reply.js";
import type { TaskAttempt } from "../../rules/events.js";
import { getBrief, getEffort, type Job, type TaskEffort } from "../../rules/state.js";
import { toCodeBlock } from "../../workbench/code-block.js";
import type { SourceFile } from "../../workbench/relevant-files.js";
import { createJobGuard, type Workbench } from "../../workbench/workbench.js";
import { getVoice, nonePolicy } from "../none.js";
import type { Proposal, SwarmPolicy } from "../policy.js";
import { countTokens, fitWithin, getLanguage, joinParagraphs } from "../prompts.js";
import { blankFunction } from "./blank.js";
import { buildRewritePrompt } from "./prompts.js";

/** Each failed attempt on a file multiplies its score by this, so that another file gets its turn. */
const DOUBT = 0.4;

function listSinceProgress({ attempts }: TaskEffort): TaskAttempt[] {
  return attempts.slice(attempts.findLastIndex(({ result }) => result === "better") + 1);
}

/** A small model is reminded of the lines that it brought in. */
function writeGist(patch: string | null): string {
  if (patch === null) return "Leaving the file as it is.";
  const added = patch.split("\n").flatMap((line) => (/^\+(?!\+\+)\s*\S/.test(line) ? line.slice(1).trim() : []));
  return added.length === 0 ? "Taking lines out." : `Writing: ${added.slice(0, 3).join(" ")}`;
}

/** Code picks the file, and the model writes it again. Gives the reason as a text if no file can be rewritten. */
async function rewrite(bench: Workbench, job: Job, sources: readonly SourceFile[]): Promise<Proposal | string> {
  const [voice, effort] = [getVoice(bench), getEffort(job)];
  const brief = getBrief(bench.view);
  const isProtected = await createJobGuard(bench, job);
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
    buildRewritePrompt(brief, job, { ...target, ...blank }, others, ask, blank ? undefined : effort);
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
  const actions = isBare ? [{ tool: "write", argument: path, blocks: [reply.text] }] : writes;
  const [shown, turns] = [[target, ...others], diagnosis ? 2 : 1];
  // A small model's edit that changes nothing in the output is far more often noise than half of a repair.
  return { reply, actions, plan, target: path, shown, turns, keepsIdleEdit: false, recall: writeGist };
}

/** For a model that is too weak to use tools, plan or review. It only writes files that code picks. */
export const guidedPolicy: SwarmPolicy = { ...nonePolicy, propose: rewrite };
