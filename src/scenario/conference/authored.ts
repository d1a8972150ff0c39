import { z } from "zod";
import { conferenceSchema } from "../../protocols/conference/schema.js";

const text = z.string().trim().min(1);
const { chair, topics, actors } = conferenceSchema.shape;

const topic = topics.element.extend({
  id: topics.element.shape.id.optional(),
  options: z
    .union([z.record(z.string(), text.nullable()), z.array(text)])
    .optional()
    .describe("The possible answers: a list, or each under a short id. Left out, the model proposes some."),
});

const { statements } = actors.element.shape;

const actor = actors.element.extend({
  statements: z
    .array(z.union([text, statements.unwrap().element]))
    .optional()
    .describe(statements.description ?? ""),
});

/** A conference as people write it: the complete form, with its shorthands. */
export const authoredConference = conferenceSchema.extend({
  chair: z.union([text, chair.unwrap()]).optional().describe("Who leads the talks: a name, or name, style and model."),
  topics: z
    .array(z.union([text, topic]))
    .min(1)
    .max(50)
    .describe("What is to be decided."),
  actors: z.array(actor).min(2).max(500).describe("Who takes part."),
});

export type AuthoredConference = z.infer<typeof authoredConference>;
export type AuthoredActor = AuthoredConference["actors"][number];
