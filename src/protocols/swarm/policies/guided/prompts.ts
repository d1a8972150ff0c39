import type { Message } from "../../../../core/model.js";
import type { TaskBrief } from "../../rules/events.js";
import type { Job, TaskEffort } from "../../rules/state.js";
import { cutMiddle } from "../../rules/test-results.js";
import { toCodeBlock } from "../../workbench/code-block.js";
import type { SourceFile } from "../../workbench/relevant-files.js";
import { describeRequest, joinParagraphs, showFile } from "../prompts.js";

/** The first failures are enough for a small model, and it reads slowly. */
function showFirstFailures(excerpt: string): string {
  const lines = excerpt.split("\n").filter((line) => !/^\s*(?:at |\S+\.<anonymous> )/.test(line));
  return cutMiddle(lines.map((line) => line.trim()).join("\n"), 700);
}

const PROGRAMMER: Message = {
  role: "system",
  content: "You are a careful programmer. You find the mistake in a file, and correct it.",
};

/**
 * Shows one file, what is wrong with it, and what has been tried. `ask` is the last line. A file with a gap in it is
 * shown without `effort`, so that the model cannot copy the old code or its earlier attempts.
 */
export function buildRewritePrompt(
  brief: TaskBrief,
  { subtask, feedback }: Job,
  target: SourceFile,
  others: readonly SourceFile[],
  ask: string,
  effort?: TaskEffort,
): Message[] {
  const { draft, attempts = [] } = effort ?? {};
  const failed = attempts.filter(({ result, target: path }) => path === target.path && result !== "better");
  const tried = [...new Set(failed.map(({ did }) => did))].slice(-3);
  const content = joinParagraphs(
    ...others.map(showFile),
    target.text !== "" && showFile(target),
    draft && !draft.passed && `The check fails:\n${toCodeBlock(showFirstFailures(draft.excerpt))}`,
    describeRequest(brief, subtask.goal),
    feedback && `Your work came back: ${cutMiddle(feedback, 400)}`,
    tried.length > 0 && `These attempts did not help:\n${tried.map((did) => `- ${cutMiddle(did, 200)}`).join("\n")}`,
    ask,
  );
  return [PROGRAMMER, { role: "user", content }];
}
