import { z } from "zod";

const text = z.string().trim().min(1);

/** One claim that a draft makes, and why it is believed. */
export const groundSchema = z.strictObject({
  actor: text.optional().describe("Whom it is about."),
  part: z
    .enum([
      ...["name", "stance", "positions", "scores", "walkAway", "redLines", "fallback", "secrets", "concerns"],
      ...["veto", "topics", "rule", "chair", "totals"],
    ] as const)
    .describe("The key that holds it."),
  topic: text.optional().describe("The id of the topic that it is about."),
  claim: text,
  mark: z.enum(["given", "quoted", "guessed"]).describe("By you, from a document, or by a model."),
  quotation: text.optional().describe("The words that it rests on, which code has found."),
  place: text.optional().describe("Where those words are."),
  question: text.optional().describe("For a guess: what to ask a real person."),
});

export type Ground = z.infer<typeof groundSchema>;
