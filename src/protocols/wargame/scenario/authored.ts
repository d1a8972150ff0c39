import { z } from "zod";
import { actorSchema, concernSchema } from "../../../mind/actor.js";

const MOST_ROUNDS = 200;
const MOST_LISTS = 8;

const text = z.string().trim().min(1);
const share = z.number().min(0).max(1);
const amount = z.number().min(-1e9).max(1e9);
const names = z.array(text).min(1);
const condition = text.describe('Such as "tension >= 70 and own.support < 40" or "anyone has ordered blockade".');
const effects = z
  .record(z.string(), z.union([amount, text]))
  .describe('What changes, by variable: a number to add, "times 0.9" or "to 1".');

const draw = z
  .record(z.string().trim().min(1).max(40), z.array(text.max(400)).min(1).max(100))
  .refine((lists) => Object.keys(lists).length <= MOST_LISTS, `Give at most ${MOST_LISTS} lists.`)
  .optional();

const asking = {
  ask: z.enum(["one", "any"]).optional().describe("One order from each team, or any that apply."),
  most: z.int().min(1).optional().describe("The most orders that a team may give when it is asked for any."),
};

const round = z.strictObject({
  title: text.optional(),
  text: text.optional().describe("What every team is told as the round begins."),
  ...asking,
  actions: names.optional().describe("The ids of the actions on offer. All of them by default."),
});

const variable = z.strictObject({
  id: text,
  name: text.optional(),
  start: z.union([z.record(z.string(), amount), amount]).describe("A number, or one for each team by name."),
  min: amount.default(0),
  max: amount.default(100),
  each: z.boolean().optional().describe("Every team has one of its own, such as own.support."),
  visibility: z
    .enum(["public", "private", "hidden"])
    .default("public")
    .describe("Seen by every team, by the team whose it is, or only by the umpire."),
});

const objective = z.strictObject({
  text: text.describe("An aim that starts with a verb, such as: Keep the strait open."),
  raise: text.optional().describe("The variable that measures it, if more is better."),
  lower: text.optional().describe("The variable that measures it, if less is better."),
  weight: z.number().min(0).max(1000).default(1),
});

const team = z.strictObject({
  name: text,
  stance: text.describe("What the team says that it wants. Everyone knows it."),
  brief: text.optional().describe("What only this team knows."),
  objectives: z
    .array(z.union([text, objective]))
    .max(20)
    .default([])
    .describe("What it really wants. Without a variable to measure one, a model judges what serves it."),
  draw: draw.describe(
    "Named lists, such as readings of the situation. Each run gives all its members one line of each.",
  ),
  leader: text.optional().describe("Its first actor by default."),
  rule: z.enum(["leader", "majority", "unanimous"]).default("leader").describe("How ballots become orders."),
  model: text.optional().describe("The model of this team's actors."),
});

const { statements } = actorSchema.shape;

const actor = actorSchema
  .pick({ name: true, stance: true, style: true, secrets: true, traits: true, model: true })
  .extend({
    team: text,
    draw: draw.describe("Named lists, such as backgrounds or priorities. Each run gives it one line of each."),
    statements: z
      .array(z.union([text, statements.unwrap().element]))
      .optional()
      .describe(statements.description ?? ""),
    concerns: z
      .array(concernSchema.pick({ for: true, against: true, text: true }))
      .optional()
      .describe("Its arguments for or against actions, private until it voices them."),
    scores: z
      .record(z.string(), amount)
      .optional()
      .describe("What an action is worth to the actor itself, in points beyond what it does for the team."),
    redLines: z.array(text).optional().describe("The actions that it never backs."),
    trust: z.record(z.string(), share).optional().describe("How far it believes another actor, from 0 to 1."),
  });

const action = z.strictObject({
  id: text,
  text: text.describe("An order that starts with a verb, such as: Escort the convoy."),
  teams: names.optional().describe("Who may give it. Every team by default."),
  severity: amount.default(0).describe("Above 0 it escalates, and below 0 it calms."),
  odds: share.default(1).describe("The chance that it succeeds."),
  visibility: z
    .enum(["public", "private", "covert"])
    .default("public")
    .describe("Seen by every team, by its target, or by none."),
  detection: share.default(0).describe("The chance that each team that would not see it finds out."),
  targeted: z.boolean().optional().describe("It is aimed at another team. Any mention of target implies it."),
  targets: names.optional().describe("The only teams that it may be aimed at."),
  once: z.boolean().default(false).describe("A team may give it only once."),
  when: condition.optional(),
  effects: effects.optional(),
  failure: effects.optional(),
  cases: z
    .array(z.strictObject({ when: condition, odds: share.optional(), effects: effects.optional() }))
    .max(10)
    .default([])
    .describe("Other odds or further effects when a condition holds, such as a rival's order in the same round."),
  excludes: z.array(text).default([]).describe("Actions that cannot be ordered with it."),
  requires: z.array(text).default([]).describe("Actions that must be ordered with it."),
});

const inject = z.strictObject({
  round: z.int().min(1).optional(),
  when: condition.optional(),
  to: names.optional().describe("The teams that learn of it. All of them by default."),
  text,
  for: text.optional().describe("The id of the action that it speaks for."),
  against: text.optional().describe("The id of the action that it speaks against."),
  effects: effects.optional(),
});

/** A wargame as people write it. */
export const authoredWargame = z.strictObject({
  protocol: z.literal("wargame"),
  title: text,
  language: text
    .optional()
    .describe("The language of everything spoken. Left out, the one that the scenario is written in."),
  situation: text.describe("What every team knows."),
  umpire: z
    .union([text, z.strictObject({ name: text.default("Umpire"), model: text.optional() })])
    .default("Umpire")
    .describe("Who rules on unlisted orders and narrates: a name, or name and model."),
  rounds: z
    .union([z.array(round).min(1).max(MOST_ROUNDS), z.int().min(1).max(MOST_ROUNDS)])
    .default(3)
    .describe("How many, or a list of them."),
  ...asking,
  talk: z.int().min(0).max(10).default(1).describe("How often each member of a team speaks in a round."),
  messages: z.boolean().default(true).describe("Whether a team may send one back-channel message a round."),
  closed: z.boolean().default(false).describe("No team may give an order that is not listed."),
  variables: z.array(variable).max(50).default([]).describe("The state of the world."),
  teams: z.array(team).min(1).max(20),
  actors: z.array(actor).max(100).default([]).describe("The teams' members. A team with none is one actor."),
  actions: z.array(action).min(1).max(100).describe("What teams may order."),
  injects: z.array(inject).max(500).default([]).describe("News that comes once, in a round or when a condition holds."),
  endings: z
    .array(z.strictObject({ when: condition, text }))
    .max(50)
    .default([])
    .describe("The first that holds after a round ends the game."),
  columns: z
    .record(z.string(), text)
    .optional()
    .describe("For validate: the id of the topic that each column of a file of real decisions answers."),
});

export type AuthoredWargame = z.infer<typeof authoredWargame>;
