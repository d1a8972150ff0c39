import { z } from "zod";
import { conferenceSchema } from "../schema.js";

const text = z.string().trim().min(1);
const { chair, topics, actors, injects } = conferenceSchema.shape;

const topic = topics.element.extend({
  id: topics.element.shape.id.optional(),
  options: z
    .union([z.record(z.string(), text.nullable()), z.array(text)])
    .optional()
    .describe("The possible answers: a list, or each under a short id. Left out, the model proposes some."),
});

const { statements, adjust, walkAway, redLines } = actors.element.shape;

const stretch = z.union([
  z.array(text),
  z.strictObject({
    below: z.number().optional().describe("The values of a range under this one."),
    above: z.number().optional().describe("The values of a range over this one."),
  }),
]);

const mandate = actors.element.pick({ scores: true, fallback: true }).extend({
  adjust: z
    .array(adjust.unwrap().element.extend({ when: z.record(z.string(), stretch) }))
    .max(100)
    .optional()
    .describe(adjust.description ?? ""),
  walkAway: z
    .union([z.number(), z.array(z.number())])
    .optional()
    .describe(`${walkAway.description} With two numbers, one between them is drawn by seed.`),
  redLines: z
    .record(z.string(), stretch)
    .optional()
    .describe(redLines.description ?? ""),
});

const inject = injects.unwrap().element.extend({
  set: z.record(z.string(), mandate).optional().describe("Changes to mandates, by actor."),
});

const actor = actors.element.omit({ walkAwaySpread: true }).extend({
  ...mandate.shape,
  statements: z
    .array(z.union([text, statements.unwrap().element]))
    .optional()
    .describe(statements.description ?? ""),
});

/** A conference as people write it: the complete form, with its shorthands. */
export const authoredConference = conferenceSchema.extend({
  language: text
    .optional()
    .describe("The language of everything spoken. Left out, the one that the scenario is written in."),
  chair: z
    .union([text, z.boolean(), chair.unwrap()])
    .optional()
    .describe("Who leads the talks: a name, or name, style, goal, documents and model; false for direct talks."),
  topics: z
    .array(z.union([text, topic]))
    .min(1)
    .max(50)
    .describe("What is to be decided."),
  actors: z.array(actor).min(2).max(500).describe("Who takes part."),
  injects: z
    .array(inject)
    .default([])
    .describe(injects.description ?? ""),
});

export type AuthoredConference = z.infer<typeof authoredConference>;
export type AuthoredActor = AuthoredConference["actors"][number];
export type AuthoredMandate = z.infer<typeof mandate>;
export type ScoreStretch = z.infer<typeof stretch>;
