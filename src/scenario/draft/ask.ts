import type { Message } from "../../core/model.js";
import type { Voice } from "../../core/protocol.js";
import { cleaned } from "../sketch.js";

/** An instruction and worked examples, which the embedded model reads once for all the questions that share them. */
export function buildExamples(instruction: string, examples: readonly (readonly [string, string])[]): Message[] {
  return [
    { role: "system", content: instruction },
    ...examples.flatMap(([asked, answer]): Message[] => [
      { role: "user", content: asked },
      { role: "assistant", content: answer },
    ]),
  ];
}

/** The whole lines of a reply, without their numbers. */
export async function askForLines(
  voice: Voice,
  purpose: string,
  {
    context,
    text,
    maxTokens,
    prefill,
  }: { context: readonly Message[]; text: string; maxTokens: number; prefill?: string },
): Promise<string[]> {
  const messages = [...context, { role: "user", content: text } as const];
  const reply = await voice.say({
    purpose: `draft ${purpose}`,
    messages,
    maxTokens,
    temperature: 0,
    ...(prefill && { prefill }),
  });
  return reply.text
    .split("\n")
    .slice(0, reply.cut ? -1 : undefined)
    .map((line) => cleaned(line).replace(/^\d+[.)]\s*/, ""))
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
}
