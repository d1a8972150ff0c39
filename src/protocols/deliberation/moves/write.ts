import type { Message } from "../../../core/model.js";
import type { Voice, VoiceRequest } from "../../../core/protocol.js";
import type { Random } from "../../../core/random.js";
import { findFaults } from "../../../mind/check.js";
import { asSentence, splitSentences, splitWords } from "../../../mind/text.js";
import type { DeliberationState } from "../rules/state.js";

/** All that an act has to work with. */
export interface WritingTurn {
  readonly actor: string;
  readonly view: DeliberationState;
  readonly voice: Voice;
  readonly random: Random;
}

export function isGuided({ profile }: Voice): boolean {
  return profile.latitude === "guided";
}

export function user(...paragraphs: readonly string[]): Message {
  return { role: "user", content: paragraphs.filter(Boolean).join("\n\n") };
}

export function assistant(content: string): Message {
  return { role: "assistant", content };
}

/** The text, or nothing if the model added no words to the prefill, or only noise. */
export function usable(text: string, prefill = ""): string {
  const added = text.startsWith(prefill) ? text.slice(prefill.length) : text;
  return findFaults(text, added, { about: "", earlier: [], unsayable: [], sayable: text }).length > 0
    ? ""
    : text.trim();
}

/** Too few words for the share of figures and signs in them to mean anything. */
const TERSE_WORDS = 12;

/** A free model's text, or nothing if it is noise. It may be terse, repeat itself for effect, or open with "[page 3]". */
export function legible(text: string): string {
  const bare = text.replace(/^\s*\[[^\]"{]*\]/, "");
  const noise =
    splitWords(bare).length < TERSE_WORDS
      ? !/\p{L}{2}/u.test(bare) || /^\s*[{[]|<\|/.test(bare)
      : findFaults(bare, bare, { about: "", earlier: [], unsayable: [], sayable: bare }).includes("garbled");
  return noise ? "" : text.trim();
}

/** Asks for prose. Gives whole sentences, or nothing when the reply is unusable. */
export async function write(
  voice: Voice,
  asking: Omit<VoiceRequest, "temperature"> & { readonly temperature?: number },
): Promise<string> {
  const { text, cut } = await voice.say({ temperature: isGuided(voice) ? 0.4 : 0.7, ...asking });
  // A small model runs on into a list, of which the limit on sentences leaves only the first number.
  const prose = text.replace(/\n\s*(?:\d+\.|[-*])\s*$/, "").trim();
  const sentences = splitSentences(prose);
  const last = sentences.at(-1) ?? "";
  const unfinished = (cut && !/[.!?。！？]["”’)]?$/u.test(last)) || last.endsWith(":");
  const kept = (part: string): string => (isGuided(voice) ? usable(part, asking.prefill) : legible(part));
  if (!unfinished) return kept(prose);
  if (sentences.length > 1) return kept(prose.slice(0, prose.lastIndexOf(last)));
  return kept(prose) && `${prose}…`;
}

/** What the model wrote after a stem that only served to steer it, as a sentence of its own. */
export function afterStem(text: string, stem: string): string {
  const rest = text.startsWith(stem) ? text.slice(stem.length).trim() : "";
  return rest === "" ? text : rest.endsWith("…") ? asSentence(rest).slice(0, -1) : asSentence(rest);
}
