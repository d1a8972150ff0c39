import type { Message, Question } from "../core/model.js";
import type { ActContext, Voice } from "../core/protocol.js";
import { faultsOf, type Standard } from "./check.js";
import type { Checked, Fault, Wording } from "./events.js";
import { sentencesOf } from "./text.js";

/** How to ask a model for one speech. */
export interface Script {
  /** The prompt, with the task as its last turn. It must hold nothing unsayable. */
  readonly messages: readonly Message[];
  /** First words for a guided model: one for the first attempt, another for the retry. */
  readonly stems: readonly string[];
  /** How many sentences a guided model may add to a stem, counting one that the stem leaves unfinished. */
  readonly sentences?: number;
  readonly standard: Standard;
  /** A question for a blind reader of the speech, whose first choice is the move's side. */
  readonly side?: (speech: string) => Question;
}

export interface Speech {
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

/** Words a move: one attempt, one retry, and then the template. */
export async function speak(
  actor: string,
  template: string,
  { voice, silent }: ActContext,
  scriptFor: (voice: Voice) => Script,
): Promise<Speech> {
  if (!voice || silent) return { text: template, wording: "plain", events: [] };
  const script = scriptFor(voice);
  const first = await attempt(voice, script, script.stems[0], []);
  const attempts =
    first.faults.length === 0 ? [first] : [first, await attempt(voice, script, script.stems[1], first.faults)];
  const events: Checked[] = [{ type: "checked", actor, attempts }];
  const passed = attempts.find(({ faults }) => faults.length === 0);
  if (!passed) return { text: template, wording: "template", events };
  return { text: passed.text, wording: passed === first ? "model" : "retry", events };
}

async function attempt(
  voice: Voice,
  script: Script,
  stem: string | undefined,
  earlier: readonly Fault[],
): Promise<{ text: string; faults: Fault[] }> {
  const guided = voice.profile.latitude === "guided";
  const reply = await voice.say({
    purpose: earlier.length === 0 ? "speak" : "speak again",
    live: true,
    // A small model takes a correction for something to talk about, so its retry has only a new stem and seed.
    messages: guided ? script.messages : withAdvice(script.messages, earlier),
    maxTokens: guided ? 110 : 600,
    temperature: guided ? 0.6 : 0.9,
    ...(stem ? { prefill: stem } : {}),
    ...(guided ? { sentences: Math.max(sentencesOf(stem ?? "").length - 1, 0) + (script.sentences ?? 2) } : {}),
  });
  const text = tidy(reply.text, reply.cut);
  const added = stem && text.startsWith(stem) ? text.slice(stem.length) : stem?.startsWith(text) ? "" : text;
  const faults = faultsOf(text, added, script.standard);
  if (faults.length > 0 || !script.side) return { text, faults };
  const [reading] = await voice.weigh("check", [script.side(text)]);
  return { text, faults: (reading?.[0] ?? 1) < ON_SIDE ? ["off-move"] : [] };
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
  const sentences = sentencesOf(text);
  return cut && sentences.length > 1 ? sentences.slice(0, -1).join(" ") : text;
}
