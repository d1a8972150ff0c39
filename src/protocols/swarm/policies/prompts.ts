import { posix } from "node:path";
import type { Message } from "../../../core/model.js";
import { estimateTokens } from "../../../core/usage.js";
import type { TaskBrief } from "../rules/events.js";
import { toCodeBlock } from "../workbench/code-block.js";
import type { SourceFile } from "../workbench/relevant-files.js";

const LANGUAGES: Readonly<Record<string, string>> = { ".js": "javascript", ".mjs": "javascript", ".py": "python" };

export function joinParagraphs(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function getLanguage(path: string): string {
  return LANGUAGES[posix.extname(path)] ?? posix.extname(path).slice(1);
}

/** The request and every constraint. Every prompt of every role begins with it. */
export function describeRequest({ goal, earlier, constraints }: TaskBrief, subtaskGoal = goal): string {
  const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");
  return joinParagraphs(
    earlier.length > 0 && `Asked for earlier, and must keep working:\n${bullets(earlier)}`,
    subtaskGoal !== goal && `The team's goal: ${goal}`,
    `Your task: ${subtaskGoal}`,
    constraints.length > 0 && `Constraints:\n${bullets(constraints)}`,
  );
}

export function showFile({ path, text }: SourceFile): string {
  return `${path}:\n${toCodeBlock(text, getLanguage(path))}`;
}

/** As many whole files as fit, in order. */
export function fitWithin(sources: readonly SourceFile[], tokens: number): SourceFile[] {
  let left = tokens;
  return sources.filter((source) => {
    const size = estimateTokens(showFile(source));
    if (source.text === "" || size > left) return false;
    left -= size;
    return true;
  });
}

export function countTokens(messages: readonly Message[]): number {
  return messages.reduce((sum, { content }) => sum + estimateTokens(content) + 8, 0);
}
