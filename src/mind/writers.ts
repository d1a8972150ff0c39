import type { Message } from "../core/model.js";
import type { Voice, VoiceRequest } from "../core/voice.js";
import type { Fault } from "./events.js";
import { asSentence, splitSentences } from "./text.js";

const TOKENS_A_SENTENCE = 40;

/** Has a model write one attempt at a speech. `faults` are those of the attempt before, if there was one. */
export type SpeechWriter = (
  voice: Voice,
  asking: Pick<VoiceRequest, "purpose" | "live" | "messages">,
  faults: readonly Fault[],
) => Promise<string>;

/** For a capable model, which writes the whole speech and is told what was wrong with its first try. */
export const writeFreely: SpeechWriter = (voice, asking, faults) =>
  requestSpeech(voice, { ...asking, messages: withAdvice(asking.messages, faults), maxTokens: 600, temperature: 0.9 });

interface BriefOptions {
  /** The prompt of a first sentence, in response to another speaker. */
  readonly response?: readonly Message[] | undefined;
  /** The prompt of the second try, if it differs. */
  readonly retry?: readonly Message[];
  readonly sentences?: number;
}

/** For a small model, which is stopped before it rambles. It would take a correction for something to talk about, so it is given none. */
export function writeBriefly({ response, retry, sentences = 4 }: BriefOptions = {}): SpeechWriter {
  return async (voice, asking, faults) => {
    const opening = response && (await requestSentences(voice, { ...asking, live: false, messages: response }, 1));
    // The response may hold a concession's only reason.
    if (opening === "") return "";
    const messages = (faults.length > 0 && retry) || asking.messages;
    const rest = await requestSentences(voice, { ...asking, messages }, sentences);
    return opening && rest ? `${asSentence(opening)} ${rest}` : rest;
  };
}

async function requestSentences(voice: Voice, asking: Parameters<SpeechWriter>[1], sentences: number): Promise<string> {
  const maxTokens = TOKENS_A_SENTENCE * sentences;
  const { text, cut } = await voice.say({ ...asking, maxTokens, temperature: 0.3, sentences, literal: true });
  // What follows the first paragraph is the model's comment on its work.
  const [speech = "", ...comments] = text.trim().split(/\n\s*\n/);
  return tidy(speech, cut && comments.length === 0);
}

/** Puts a template, which is English, into the meeting's language. */
export function translate(template: string, language: string): SpeechWriter {
  const messages: Message[] = [
    { role: "system", content: `Translate into ${language}. Reply with the translation only.` },
    { role: "user", content: template },
  ];
  return (voice, asking) =>
    requestSpeech(voice, { ...asking, messages, maxTokens: 40 + template.length, temperature: 0 });
}

async function requestSpeech(voice: Voice, asking: VoiceRequest): Promise<string> {
  const { text, cut } = await voice.say(asking);
  return tidy(text, cut);
}

const ADVICE: Record<Fault, string> = {
  empty: "It was empty.",
  garbled: "It was not plain speech.",
  "off-move": "It did not make the move that you were given.",
  repeat: "It repeated what has been said; use new words.",
  secret: "It said more than you may; keep to the move.",
  language: "It was not in the meeting's language.",
  invented: "It gave a figure or a name that you were not given.",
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
  const text = reply.trim().replace(/^["“„«]([^"“”„«»]*)["”“»]?$/u, "$1");
  const sentences = splitSentences(text);
  return cut && sentences.length > 1 ? sentences.slice(0, -1).join(" ") : text;
}
