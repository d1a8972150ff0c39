import type { Message } from "../../../core/model.js";
import type { VoiceRequest } from "../../../core/protocol.js";
import { estimateTokens } from "../../../core/usage.js";
import { formatPassage, listPlacedPassages, pickMostRelevant } from "../../../mind/passages.js";
import { asSentence, splitSentences } from "../../../mind/text.js";
import { type DeliberationNoted, noteIf } from "../rules/events.js";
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
): { texts: string[]; notes: DeliberationNoted[] } {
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

/** Asks for prose. Gives whole sentences, or nothing when the reply is unusable. */
export async function write(
  { voice, policy }: WritingTurn,
  asking: Omit<VoiceRequest, "temperature"> & { readonly temperature?: number },
): Promise<string> {
  const { text, cut } = await voice.say({ temperature: policy.temperature, ...asking });
  // A small model often starts a list, and the limit on sentences cuts it off just after its first number.
  const prose = text.replace(/\n\s*(?:\d+\.|[-*])\s*$/, "").trim();
  const sentences = splitSentences(prose);
  const last = sentences.at(-1) ?? "";
  const unfinished = (cut && !/[.!?。！？]["”’)]?$/u.test(last)) || last.endsWith(":");
  const keep = (part: string): string => policy.keepUsable(part, asking.prefill);
  if (!unfinished) return keep(prose);
  if (sentences.length > 1) return keep(prose.slice(0, prose.lastIndexOf(last)));
  return keep(prose) && `${prose}…`;
}

/** What the model wrote after a stem that only served to steer it, as a sentence of its own. */
export function dropStem(text: string, stem: string): string {
  const rest = text.startsWith(stem) ? text.slice(stem.length).trim() : "";
  return rest === "" ? text : rest.endsWith("…") ? asSentence(rest).slice(0, -1) : asSentence(rest);
}
