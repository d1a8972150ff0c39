import { z } from "@hono/zod-openapi";
import { MISTAKES, STRENGTHS } from "../core/coaching.js";
import { texts } from "./results.js";

const points = z.number().nullable();

export const outcome = z.object({
  deal: z.string().nullable().describe("The terms in words."),
  worth: points.describe("In the person's own scores. No deal is worth their walk-away value."),
  walkAway: points,
  best: points.describe("The most that everyone's limits allowed them."),
  share: points.describe("How much of the way from walkAway to best they came, from 0 to 1."),
  wasted: points.describe("What they could have had besides, at no cost to anyone."),
  others: points.describe("What the deal is worth to the others, on average."),
  frontier: z
    .array(z.object({ worth: z.number(), others: z.number() }))
    .readonly()
    .describe("The best possible deals."),
});

const note = z.object({
  title: z.string(),
  turn: z.string(),
  quotation: z.string(),
  comment: z.string(),
  theirNotes: z.array(z.object({ actor: z.string(), text: z.string() })).readonly(),
});

const mistake = note.extend({
  kind: z.enum(Object.keys(MISTAKES)),
  cost: points.describe("The most that it can have cost."),
  leads: z.boolean().describe("It is of one of the three turns that cost most."),
  betterWords: z.string(),
  test: z.object({ pairs: z.int(), better: z.number(), original: z.number() }).nullable(),
  verdict: z.string().describe("What the test in forks showed, or why there was none."),
});

export const debrief = z.object({
  title: z.string(),
  coaching: z
    .object({
      actor: z.string(),
      headline: z.string(),
      outcome,
      mistakes: z.array(mistake).readonly().describe("The costliest turn's first."),
      strengths: z.array(note.extend({ kind: z.enum(Object.keys(STRENGTHS)) })).readonly(),
      turns: texts.describe("The person's turns, from any of which they can try again."),
      hints: z.int(),
      wordsRead: z.boolean().describe("Until a model has read the words, the notes are code's alone."),
      earlier: z
        .object({ run: z.string(), turn: z.string(), outcome })
        .nullable()
        .describe("The try that this replays."),
    })
    .optional(),
  sections: z.array(z.object({ heading: z.string(), lines: texts, forTerminal: z.boolean().optional() })).readonly(),
});
