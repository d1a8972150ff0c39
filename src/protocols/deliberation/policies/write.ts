import type { VoiceRequest } from "../../../core/protocol.js";
import { asSentence, splitSentences } from "../../../mind/text.js";
import type { WritingTurn } from "./policy.js";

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
