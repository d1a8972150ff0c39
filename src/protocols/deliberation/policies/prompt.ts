import type { Message } from "../../../core/model.js";
import { estimateTokens } from "../../../core/usage.js";
import { formatPassage, listPlacedPassages, pickMostRelevant } from "../../../mind/passages.js";
import { type Noted, noteIf } from "../rules/events.js";
import type { WritingTurn } from "./policy.js";

/** The share of a model's window that the question may take. Documents and what was said share the rest. */
export const QUESTION_SHARE = 1 / 5;

export function user(...paragraphs: readonly string[]): Message {
  return { role: "user", content: paragraphs.filter(Boolean).join("\n\n") };
}

export function system(...paragraphs: readonly string[]): Message {
  return { ...user(...paragraphs), role: "system" };
}

export function assistant(content: string): Message {
  return { role: "assistant", content };
}

export function describeRole({ actor, view }: WritingTurn): string {
  const focus = view.briefs.get(actor)?.focus;
  return `Your role: ${actor}.${focus ? ` ${focus}` : ""}`;
}

/** A lone role has nobody to balance it, so it must look at both sides. */
export const ALONE = {
  task: "What does the answer depend on, and what do the facts say of that?",
  stem: "It depends on whether",
};

/** The question, with the excerpts of the documents that bear most on it. Only the review reads every passage. */
export function describeQuestion({ view }: WritingTurn, tokens: number): string[] {
  const passages = listPlacedPassages(view.documents);
  const excerpts = pickMostRelevant(passages, view.question, tokens);
  const title = excerpts.length < passages.length ? "Excerpts from the document" : "The document";
  return [excerpts.length > 0 ? `${title}:\n${formatPassage(excerpts)}` : "", `The question: ${view.question}`];
}

/**
 * Fits what others wrote into a share of the reader's window, which may be smaller than the writers'. The longest texts
 * lose their ends, and the memo says so.
 */
export function fitTexts(
  { actor, voice }: WritingTurn,
  share: number,
  texts: readonly string[],
): { texts: string[]; notes: Noted[] } {
  let left = voice.profile.window * share;
  let each = Number.POSITIVE_INFINITY;
  for (const [index, size] of texts
    .map(estimateTokens)
    .sort((a, b) => a - b)
    .entries()) {
    if (size > left / (texts.length - index)) {
      each = left / (texts.length - index);
      break;
    }
    left -= size;
  }
  const shorten = (text: string): string => {
    const characters = [...text];
    return `${characters.slice(0, Math.floor((characters.length * each) / estimateTokens(text))).join("")}…`;
  };
  return {
    texts: texts.map((text) => (estimateTokens(text) > each ? shorten(text) : text)),
    notes: noteIf(Number.isFinite(each), `${actor} read the others' words shortened, to fit its model's window.`),
  };
}

export function writeList(title: string, texts: readonly string[]): string {
  return texts.length === 0 ? "" : `${title}:\n${texts.map((text) => `- ${text.replace(/\s+/g, " ")}`).join("\n")}`;
}
