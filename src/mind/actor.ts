import { z } from "zod";
import { traitsSchema } from "./traits.js";

const text = z.string().trim().min(1);
const share = z.number().min(0).max(1);

export const concernSchema = z.strictObject({
  id: text.optional(),
  topic: text.describe("The id of a topic."),
  for: text.optional().describe("The id of the option that this speaks for."),
  against: text.optional().describe("The id of the option that this speaks against."),
  text: text.describe("One claim, with particulars."),
  cites: text.optional().describe("The passage of a document that it comes from."),
  secret: z.boolean().optional().describe("It shapes the actor's choices and is never voiced."),
});

export const actorSchema = z.strictObject({
  name: text,
  stance: text.describe("What the actor wants and why, in a sentence or two. Everyone knows it."),
  style: text.optional().describe("How the actor speaks."),
  statements: z
    .array(z.strictObject({ text, source: text.optional() }))
    .optional()
    .describe("What the actor has said before: the only words that it may quote."),
  concerns: z.array(concernSchema).optional().describe("Its arguments, private until it voices them."),
  secrets: z.array(text).optional().describe("What it knows and never says."),
  positions: z.record(z.string(), text).optional().describe("The option that it starts from, by topic."),
  scores: z
    .record(z.string(), z.record(z.string(), z.number()))
    .optional()
    .describe("What each option is worth to it, by topic. A package is worth the sum."),
  walkAway: z.number().optional().describe("It never signs a package whose scores add up to less."),
  fallback: text.optional().describe("What it does without a deal."),
  redLines: z.record(z.string(), z.array(text)).optional().describe("Options that it never signs, by topic."),
  traits: traitsSchema.optional(),
  trust: z
    .record(z.string(), z.union([share, z.record(z.string(), share)]))
    .optional()
    .describe("How far it believes another actor, from 0 to 1: on everything, or by topic."),
  model: text.optional().describe("The model for this actor only."),
  derived: z.array(text).optional().describe("The parts that a model filled in, such as positions.rent."),
  doubtful: z.array(text).optional().describe("The derived parts that most need checking."),
});

export const adjustmentSchema = z.strictObject({
  when: z.record(z.string(), z.array(text)).describe("The options that a package must have, by topic."),
  add: z.number().describe("What is then added to its worth."),
});

/** Only a protocol with packages lets an author write `adjust`. `riders` holds the actor's own estimates, by id. */
export type Actor = z.infer<typeof actorSchema> & {
  adjust?: z.infer<typeof adjustmentSchema>[];
  riders?: Readonly<Record<string, number>>;
  /** The lines that this run drew for it, such as a background, by the name of each list. */
  outlook?: Readonly<Record<string, string>>;
};
