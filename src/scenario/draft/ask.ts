import type { Message, Question } from "../../core/model.js";
import type { Voice, VoiceRequest } from "../../core/protocol.js";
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

type LinesRequest = Pick<Question, "context" | "text"> & Pick<VoiceRequest, "maxTokens" | "prefill">;

/** The whole lines of a reply, without their numbers. */
export async function askForLines(voice: Voice, purpose: string, request: LinesRequest): Promise<string[]> {
  const { context, text, maxTokens, prefill } = request;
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
