import { isEnglish, slipsIntoEnglish } from "../core/language.js";
import type { Message, Question } from "../core/model.js";
import type { ActContext } from "../core/protocol.js";
import type { Voice } from "../core/voice.js";
import { findFaults, keepAdded, type Standard } from "./check.js";
import type { Attempt, Checked, Fault, Wording } from "./events.js";
import { leaksMoreThan, listLeakQuestions } from "./leaks-by-meaning.js";
import { splitSentences } from "./text.js";
import { type SpeechWriter, translate } from "./writers.js";

/** How to ask a model for one speech. */
export interface Script {
  /** The prompt, with the task as its last turn. It must hold nothing unsayable. */
  readonly messages: readonly Message[];
  readonly write: SpeechWriter;
  readonly standard: Standard;
  /** The language that is spoken. Unless it is English, neither an English speech nor the template will do. */
  readonly language?: string;
  /** English words of the prompt, which a speech in another language must not copy. */
  readonly untranslated?: string;
  /** A question for a blind reader of the speech, whose first choice is the move's side, if it needs reading. */
  readonly side?: (speech: string) => Question | undefined;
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

/** The record of a step's checks, if it made any. */
export function recordChecks(actor: string, attempts: readonly Attempt[]): Checked[] {
  return attempts.length > 0 ? [{ type: "checked", actor, attempts }] : [];
}

/**
 * Words a move: one attempt, one retry, and then the template, which is also spoken when there is no script.
 * In a meeting that is not in English, the model translates that last resort.
 */
export async function speak(
  actor: string,
  template: string,
  { voice, silent, off }: ActContext,
  buildScript: (voice: Voice) => Script | null,
): Promise<CheckedSpeech> {
  const script = voice && !silent && buildScript(voice);
  if (!voice || !script) return { text: template, wording: "plain", events: [] };
  // With checks off the faults are still counted, and a secret still never reaches the room.
  const isHeard = (faults: readonly Fault[]): boolean =>
    faults.every((fault) => off?.includes("checks") && fault !== "secret" && fault !== "empty");
  const first = await attempt(voice, script, template, [], isHeard);
  const last = isHeard(first.faults) ? first : await attempt(voice, script, template, first.faults, isHeard);
  const events = recordChecks(actor, [...new Set([first, last])]);
  if (!isHeard(last.faults)) return { text: await sayTemplate(voice, script, template), wording: "template", events };
  return { text: last.text, wording: last === first ? "model" : "retry", events };
}

async function sayTemplate(voice: Voice, script: Script, template: string): Promise<string> {
  const { language } = script;
  if (language === undefined || isEnglish(language)) return template;
  const translating = {
    ...script,
    write: translate(template, language),
    standard: { ...script.standard, earlier: [] },
  };
  const { text, faults } = await attempt(voice, translating, template, ["language"], (found) => found.length === 0);
  return faults.length === 0 ? text : template;
}

async function attempt(
  voice: Voice,
  script: Script,
  template: string,
  earlier: readonly Fault[],
  isHeard: (faults: readonly Fault[]) => boolean,
): Promise<Attempt> {
  const asking = { purpose: earlier.length === 0 ? "speak" : "speak again", live: true, messages: script.messages };
  const text = await script.write(voice, asking, earlier);
  const faults = findFaults(text, script.standard);
  if (faults.length === 0 && hasEnglish(text, script)) faults.push("language");
  if (!isHeard(faults)) return { text, faults };
  const side = [(faults.length === 0 && script.side?.(text)) || []].flat();
  const added = keepAdded(text, script.standard);
  const leaks = added === "" ? [] : listLeakQuestions(added, script.standard, voice.profile);
  const answers = await voice.weigh("check", [...side, ...leaks]);
  const onSide = side.length === 0 ? 1 : (answers[0]?.[0] ?? (script.mustBeRead ? 0 : 1));
  if (onSide < ON_SIDE) faults.push("off-move");
  // The speaker was shown nothing unsayable, so a speech that the reader could not judge has the benefit of the doubt.
  const read = { text: added, answers: answers.slice(side.length) };
  if (await leaksMoreThan(template, read, script.standard, voice)) faults.push("secret");
  return { text, faults };
}

function hasEnglish(text: string, { language, untranslated }: Script): boolean {
  if (language === undefined || isEnglish(language)) return false;
  if (untranslated !== undefined && text.includes(untranslated)) return true;
  return [text, ...splitSentences(text)].some((part) => slipsIntoEnglish(part, language));
}
