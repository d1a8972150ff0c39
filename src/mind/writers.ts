import type { Message } from "../core/model.js";
import type { Voice, VoiceRequest } from "../core/protocol.js";
import type { Fault } from "./events.js";
import { splitSentences } from "./text.js";

/** The words that a guided model is started on. It finishes the opening's last sentence, and then the ending's. */
export interface Stem {
  readonly opening: string;
  readonly ending?: string;
}

/** A text, and the part of it that the model wrote itself. */
export interface SpeechDraft {
  readonly text: string;
  readonly added: string;
}

/** Has a model write one attempt at a speech. `faults` are those of the attempt before, if there was one. */
export type SpeechWriter = (
  voice: Voice,
  asking: Pick<VoiceRequest, "purpose" | "live" | "messages">,
  faults: readonly Fault[],
) => Promise<SpeechDraft>;

/** For a capable model, which writes the whole speech and is told what was wrong with its first try. */
export const writeFreely: SpeechWriter = (voice, asking, faults) =>
  requestSpeech(voice, { ...asking, messages: withAdvice(asking.messages, faults), maxTokens: 600, temperature: 0.9 });

/**
 * For a small model, which finishes a stem, or else writes at most `sentences`. It would take a correction for something
 * to talk about, so its retry has only the second stem and a new seed.
 */
export function writeFromStems(stems: readonly Stem[], sentences = 3): SpeechWriter {
  return (voice, asking, faults) =>
    finishStem(voice, { ...asking, maxTokens: 90, temperature: 0.45 }, stems[faults.length > 0 ? 1 : 0], sentences);
}

async function requestSpeech(voice: Voice, asking: VoiceRequest): Promise<SpeechDraft> {
  const reply = await voice.say(asking);
  const text = tidy(reply.text, reply.cut);
  const { prefill = "" } = asking;
  return { text, added: text.startsWith(prefill) ? text.slice(prefill.length) : prefill.startsWith(text) ? "" : text };
}

async function finishStem(
  voice: Voice,
  asking: VoiceRequest,
  stem: Stem | undefined,
  sentences: number,
): Promise<SpeechDraft> {
  if (!stem) return requestSpeech(voice, { ...asking, sentences });
  const finish = (prefill: string): Promise<SpeechDraft> =>
    requestSpeech(voice, { ...asking, prefill, sentences: splitSentences(`${prefill} X`).length });
  const body = await finish(stem.opening);
  // A served model cannot be prefilled, only asked; one that went its own way has already said all that it will.
  if (!stem.ending || body.added === "" || !body.text.startsWith(stem.opening)) return body;
  const whole = await finish(`${body.text} ${stem.ending}`);
  return whole.added !== "" && whole.text.startsWith(body.text)
    ? { text: whole.text, added: body.added + whole.added }
    : body;
}

const ADVICE: Record<Fault, string> = {
  empty: "It was empty.",
  garbled: "It was not plain speech.",
  "off-move": "It did not make the move that you were given.",
  repeat: "It repeated what has been said; use new words.",
  secret: "It said more than you may; keep to the move.",
  misquote: "It quoted words that nobody said; use no quotation marks.",
};

function withAdvice(messages: readonly Message[], faults: readonly Fault[]): readonly Message[] {
  const task = messages.at(-1);
  if (!task || faults.length === 0) return messages;
  const advice = `Your first try was refused. ${faults.map((fault) => ADVICE[fault]).join(" ")}`;
  return [...messages.slice(0, -1), { ...task, content: `${task.content}\n\n${advice}` }];
}

/** Drops quotation marks around the whole speech, and a last sentence that the token limit cut short. */
function tidy(reply: string, cut: boolean): string {
  const text = reply.trim().replace(/^["“]([^"“”]*)["”]$/u, "$1");
  const sentences = splitSentences(text);
  return cut && sentences.length > 1 ? sentences.slice(0, -1).join(" ") : text;
}
