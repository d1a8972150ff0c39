import type { Message, Question } from "../core/model.js";
import type { ActContext, Voice, VoiceRequest } from "../core/protocol.js";
import { findFaults, type Standard } from "./check.js";
import type { Attempt, Checked, Fault, Wording } from "./events.js";
import { isLeak, leakQuestions } from "./leaks.js";
import { splitSentences } from "./text.js";

/** The words that a guided model is started on. It finishes the opening's last sentence, and then the ending's. */
export interface Stem {
  readonly opening: string;
  readonly ending?: string;
}

/** How to ask a model for one speech. */
export interface Script {
  /** The prompt, with the task as its last turn. It must hold nothing unsayable. */
  readonly messages: readonly Message[];
  /** For a guided model: one for the first attempt, another for the retry. */
  readonly stems: readonly Stem[];
  /** The most sentences for a guided model that has no stem. */
  readonly sentences?: number;
  readonly standard: Standard;
  /** A question for a blind reader of the speech, whose first choice is the move's side. */
  readonly side?: (speech: string) => Question;
  /** Rejects a speech of which the reader could make nothing. By default it has the benefit of the doubt. */
  readonly mustBeRead?: boolean;
}

export interface CheckedSpeech {
  readonly text: string;
  readonly wording: Wording;
  readonly events: Checked[];
}

/** A blind reading rejects a speech only when the move's side gets less than this. */
const ON_SIDE = 0.3;

const ADVICE: Record<Fault, string> = {
  empty: "It was empty.",
  garbled: "It was not plain speech.",
  "off-move": "It did not make the move that you were given.",
  repeat: "It repeated what has been said; use new words.",
  secret: "It said more than you may; keep to the move.",
  misquote: "It quoted words that nobody said; use no quotation marks.",
};

/** The record of a step's checks, if it made any. */
export function recordChecks(actor: string, attempts: readonly Attempt[]): Checked[] {
  return attempts.length > 0 ? [{ type: "checked", actor, attempts }] : [];
}

/** Words a move: one attempt, one retry, and then the template. `withheld` is what choosing the move had to reject. */
export async function speak(
  actor: string,
  template: string,
  { voice, silent, off }: ActContext,
  scriptFor: (voice: Voice) => Script,
  withheld: readonly Attempt[] = [],
): Promise<CheckedSpeech> {
  if (!voice || silent) return { text: template, wording: "plain", events: recordChecks(actor, withheld) };
  const script = scriptFor(voice);
  // With checks off the faults are still counted, and a secret still never reaches the room.
  const isHeard = (faults: readonly Fault[]): boolean =>
    faults.every((fault) => off?.includes("checks") && fault !== "secret" && fault !== "empty");
  const first = await attempt(voice, script, script.stems[0], [], isHeard);
  const last = isHeard(first.faults) ? first : await attempt(voice, script, script.stems[1], first.faults, isHeard);
  const events = recordChecks(actor, [...withheld, ...new Set([first, last])]);
  if (!isHeard(last.faults)) return { text: template, wording: "template", events };
  return { text: last.text, wording: last === first ? "model" : "retry", events };
}

async function attempt(
  voice: Voice,
  script: Script,
  stem: Stem | undefined,
  earlier: readonly Fault[],
  isHeard: (faults: readonly Fault[]) => boolean,
): Promise<Attempt> {
  const asking = { purpose: earlier.length === 0 ? "speak" : "speak again", live: true };
  const { text, added } =
    voice.profile.latitude === "guided"
      ? // A small model takes a correction for something to talk about, so its retry has only a new stem and seed.
        await led(
          voice,
          { ...asking, messages: script.messages, maxTokens: 90, temperature: 0.45 },
          stem,
          script.sentences ?? 3,
        )
      : await written(voice, {
          ...asking,
          messages: withAdvice(script.messages, earlier),
          maxTokens: 600,
          temperature: 0.9,
        });
  const faults = findFaults(text, added, script.standard);
  if (!isHeard(faults)) return { text, faults };
  const side = faults.length === 0 && script.side ? [script.side(text)] : [];
  const answers = await voice.weigh("check", [...side, ...leakQuestions(text, script.standard, voice.profile)]);
  const onSide = side.length === 0 ? 1 : (answers[0]?.[0] ?? (script.mustBeRead ? 0 : 1));
  if (onSide < ON_SIDE) faults.push("off-move");
  // The speaker was shown nothing unsayable, so a speech that the reader could not judge has the benefit of the doubt.
  if (answers.slice(side.length).some((answer) => answer && isLeak(answer, voice.profile))) faults.push("secret");
  return { text, faults };
}

/** A text, and the part of it that the model wrote itself. */
interface SpeechDraft {
  readonly text: string;
  readonly added: string;
}

async function written(voice: Voice, asking: VoiceRequest): Promise<SpeechDraft> {
  const reply = await voice.say(asking);
  const text = tidy(reply.text, reply.cut);
  const { prefill = "" } = asking;
  return { text, added: text.startsWith(prefill) ? text.slice(prefill.length) : prefill.startsWith(text) ? "" : text };
}

async function led(
  voice: Voice,
  asking: VoiceRequest,
  stem: Stem | undefined,
  sentences: number,
): Promise<SpeechDraft> {
  if (!stem) return written(voice, { ...asking, sentences });
  const finish = (prefill: string): Promise<SpeechDraft> =>
    written(voice, { ...asking, prefill, sentences: splitSentences(`${prefill} X`).length });
  const body = await finish(stem.opening);
  // A served model cannot be prefilled, only asked; one that went its own way has already said all that it will.
  if (!stem.ending || body.added === "" || !body.text.startsWith(stem.opening)) return body;
  const whole = await finish(`${body.text} ${stem.ending}`);
  return whole.added !== "" && whole.text.startsWith(body.text)
    ? { text: whole.text, added: body.added + whole.added }
    : body;
}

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
