import { z } from "zod";
import { groundSchema } from "../../core/ground.js";
import { actorSchema, adjustmentSchema } from "../../mind/actor.js";

const text = z.string().trim().min(1);
const rounds = z.int().min(1).max(10_000);

const topicSchema = z.strictObject({
  id: text.describe("A short name for the rest of the file to use."),
  question: text,
  options: z.record(z.string(), text).default({}).describe("The possible answers, each under a short id."),
  range: z
    .strictObject({ from: z.number(), to: z.number(), step: z.number().min(1e-6).default(1), unit: text.optional() })
    .optional()
    .describe("In place of options: every number from one to another, in steps."),
  severity: z
    .record(z.string(), z.number())
    .optional()
    .describe("How far each option escalates: above 0 it does. A move for a needlessly severe one is held."),
  amounts: z
    .record(z.string(), z.union([z.number(), z.record(z.string(), z.number())]))
    .optional()
    .describe("What it adds to each total: an amount by option or, for a range, a number that multiplies its value."),
  closed: z.boolean().optional().describe("Actors may not add options."),
  derived: z.array(text).optional().describe("The parts that a model filled in."),
  doubtful: z.array(text).optional().describe("The derived parts that most need checking."),
});

const seatSchema = actorSchema.extend({
  adjust: z.array(adjustmentSchema).max(100).optional().describe("What combinations of options add or take away."),
  /** The walk-away value is drawn by seed, from this far on either side of `walkAway`. */
  walkAwaySpread: z.number().min(0).optional(),
  weights: z
    .record(z.string(), z.array(z.number().min(0)).length(2))
    .optional()
    .describe(
      "For priorities that are guessed: by topic, two factors between which one for its scores is drawn by seed.",
    ),
  veto: z.boolean().optional().describe("No deal passes without it."),
  votes: z
    .int()
    .min(0)
    .max(1000)
    .optional()
    .describe("1 by default. With 0 it is consulted: it speaks, and has no vote."),
  documents: z.array(text).optional().describe("Files that only this actor reads."),
});

const changeSchema = seatSchema.pick({
  scores: true,
  adjust: true,
  walkAway: true,
  walkAwaySpread: true,
  redLines: true,
  fallback: true,
});

const injectSchema = z.strictObject({
  topic: text.optional().describe("The topic during which it arrives; the first by default."),
  round: rounds.default(1),
  to: z.array(text).min(1).optional().describe("The actors who learn of it; everyone by default."),
  for: text.optional().describe("The id of the option that it speaks for."),
  against: text.optional().describe("The id of the option that it speaks against."),
  text,
  confirms: z.array(text).optional().describe("The ids of concerns that it shows to be true."),
  refutes: z.array(text).optional().describe("The ids of concerns that it shows to be false."),
  set: z.record(z.string(), changeSchema).optional().describe("Changes to mandates, by actor."),
});

/** A conference scenario once it has been read: ids filled in, references checked, any variant applied. */
export const conferenceSchema = z.strictObject({
  title: text,
  protocol: z.literal("conference").default("conference"),
  language: text.default("English").describe("The language of everything spoken."),
  situation: text.describe("What everyone knows, and what happens without a deal."),
  documents: z
    .array(text)
    .optional()
    .describe("Files that every actor reads: PDF, Word, slides, workbooks, web pages, mail or text."),
  rule: z
    .union([z.enum(["unanimous", "majority", "all-but-one"]), z.int().min(1)])
    .default("unanimous")
    .describe("How many must accept a package. Every veto holder must accept too."),
  chair: z
    .strictObject({
      name: text.default("Chair"),
      style: text.optional(),
      goal: text.optional().describe("What the chair is there to achieve. The others are not told."),
      documents: z.array(text).optional().describe("Files that only the chair reads, and may quote."),
      model: text.optional(),
      /** Once the scenario has been read, the name is then only that of the record, in the log. */
      absent: z.literal(true).optional().describe("Direct talks, with the chair's other keys kept for later."),
    })
    .default({ name: "Chair" }),
  agenda: z
    .enum(["in-order", "together"])
    .default("in-order")
    .describe("One topic at a time, or whole packages from the start."),
  rounds: rounds.default(3).describe("The most rounds on a topic."),
  minRounds: rounds.default(1).describe("The fewest rounds on a topic."),
  turns: z.int().min(1).optional().describe("The most turns by actors in the run, straw votes included."),
  recommendations: z
    .int()
    .min(0)
    .max(100)
    .optional()
    .describe("How many the resolution lists; one a topic by default."),
  totals: z
    .record(
      z.string(),
      z.strictObject({ atLeast: z.number().optional(), atMost: z.number().optional(), unit: text.optional() }),
    )
    .optional()
    .describe("Bounds on the sums of the options' amounts, by name. No package that breaks one can pass."),
  proposal: z
    .record(z.string(), text)
    .optional()
    .describe("A package that is on the table from the start, by topic. The talks are then on whole packages."),
  topics: z.array(topicSchema).min(1).max(50),
  actors: z.array(seatSchema).min(2).max(500),
  injects: z.array(injectSchema).default([]).describe("News that arrives during the talks."),
  user: text.optional().describe("For prepare: the actor that you are."),
  grounds: z
    .array(groundSchema)
    .optional()
    .describe("Why a draft says what it does: each claim, marked as given, quoted or guessed. No actor sees them."),
  columns: z
    .record(z.string(), text)
    .optional()
    .describe("For validate: the id of the topic that each column of a file of real decisions answers."),
});

export type ConferenceScenario = z.infer<typeof conferenceSchema>;
export type Rule = ConferenceScenario["rule"];
export type Brief = z.infer<typeof seatSchema>;
export type InjectedChange = z.infer<typeof changeSchema>;
