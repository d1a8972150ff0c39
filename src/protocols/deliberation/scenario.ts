import { z } from "zod";
import type { Document } from "../../core/document.js";
import { defineFormat, type Format } from "../../core/format.js";
import type { Settings } from "../../core/settings.js";
import { quoted } from "../../scenario/file/problem.js";

export const CHALLENGER = "Challenger";
export const SYNTHESISER = "Synthesiser";
/** Names the missing roles, checks the documents against themselves, sorts the objections, and judges the responses. */
export const CLERK = "Clerk";

export const FEWEST_ROLES = 3;
export const MOST_ROLES = 8;
export const LONGEST_ROLE = 60;
const USUAL_ROUNDS = 2;

/** Whose answers a role hears before its own: nobody's, the first role's, the one before its own, or all before it. */
export const TALKS = ["none", "lead", "chain", "all"] as const;
/** Whether each role reviews its own share of the documents, or the whole. */
export const SPLITS = ["shares", "whole"] as const;

const text = z.string().trim().min(1);
const seat = z.strictObject({ model: text.optional().describe("The model for this seat only.") }).default({});

const roleSchema = z.strictObject({
  name: text.max(LONGEST_ROLE),
  focus: text.max(400).optional().describe("What this role looks after."),
  model: text.optional().describe("The model for this role only."),
});

/** A deliberation as its author writes it, with `documents` as paths. */
export const deliberationSchema = z.strictObject({
  title: text.optional(),
  protocol: z.literal("deliberation").default("deliberation"),
  question: text.describe("What is to be decided, with any background."),
  documents: z
    .array(text)
    .default([])
    .describe("Files to object to: PDF, Word, slides, workbooks, web pages, mail or text."),
  roles: z
    .array(z.union([text.max(LONGEST_ROLE), roleSchema]))
    .max(MOST_ROLES)
    .default([])
    .describe("Who answers. With fewer than three, the model names the rest."),
  rounds: z.int().min(0).max(3).default(USUAL_ROUNDS).describe("How many challenges the answers meet."),
  size: z
    .int()
    .min(1)
    .max(MOST_ROLES)
    .optional()
    .describe("How many roles answer: the first of those listed, and any more that the model must name."),
  talk: z
    .enum(TALKS)
    .optional()
    .describe(
      "Whose answers a role hears first: none (the default), the lead's, the one before it in a chain, or all before it.",
    ),
  memory: z
    .int()
    .min(0)
    .max(MOST_ROLES - 1)
    .optional()
    .describe("How many of the answers that it heard a role keeps, the latest first."),
  split: z
    .enum(SPLITS)
    .optional()
    .describe("Whether each role reviews a share of the documents, or the whole (the default)."),
  answer: z
    .enum(["yes", "no"])
    .optional()
    .describe("The right answer, if it is known. No seat sees it; it gives a sweep its score."),
  onePass: z
    .boolean()
    .optional()
    .describe("Whether one model writes the whole debate in one reply. By default only a distilled model does."),
  challenger: seat,
  synthesiser: seat,
  clerk: seat,
});

export type AuthoredDeliberation = z.infer<typeof deliberationSchema>;
export type PerspectiveRole = z.infer<typeof roleSchema>;

/** A deliberation ready to play: its documents have been read. */
export interface DeliberationScenario extends Omit<AuthoredDeliberation, "title" | "roles" | "documents"> {
  readonly title: string;
  readonly roles: readonly PerspectiveRole[];
  readonly documents: readonly Document[];
}

export function buildScenario(authored: AuthoredDeliberation, documents: readonly Document[]): DeliberationScenario {
  const roles = authored.roles.map((role) => (typeof role === "string" ? { name: role } : role));
  const line = [...authored.question.replace(/\s+/g, " ")];
  const title = authored.title ?? (line.length > 100 ? `${line.slice(0, 99).join("")}…` : line.join(""));
  // Files from different folders can share a name, and a quotation's place must tell them apart.
  const named = documents.map((document, index) => {
    const copy = documents.slice(0, index + 1).filter(({ name }) => name === document.name).length;
    return copy === 1 ? document : { ...document, name: `${document.name} (${copy})` };
  });
  return { ...authored, title, roles, documents: named };
}

/** Whether a role may not take the name, because another seat has it. */
export function isTaken(name: string, roles: readonly string[]): boolean {
  return [CHALLENGER, SYNTHESISER, CLERK, ...roles].some((other) => other.toLowerCase() === name.toLowerCase());
}

export function isOnePass({ onePass }: DeliberationScenario, { model, seats, profiles }: Settings): boolean {
  return onePass ?? (seats.length === 0 && profiles[model]?.distilled === true);
}

/** What the scenario asks for that only a team can do. */
export function listTeamKeys(scenario: DeliberationScenario): string[] {
  const { documents, rounds, roles, size, talk, memory, split } = scenario;
  const asked = {
    documents: documents.length > 0,
    rounds: rounds !== USUAL_ROUNDS,
    "a role's focus": roles.some(({ focus }) => focus),
    "a seat's own model": listSeats(scenario).length > 0,
    size,
    talk,
    memory,
    split,
  };
  return Object.entries(asked).flatMap(([key, value]) => (value === undefined || value === false ? [] : key));
}

/** The seats that have a model of their own. */
export function listSeats({ roles, challenger, synthesiser, clerk }: DeliberationScenario): Settings["seats"] {
  const seats = [
    ...roles,
    { name: CHALLENGER, ...challenger },
    { name: SYNTHESISER, ...synthesiser },
    { name: CLERK, ...clerk },
  ];
  return seats.flatMap(({ name, model }) => (model ? [{ actor: name, model }] : []));
}

export const deliberationFormat: Format<AuthoredDeliberation> = defineFormat({
  authored: deliberationSchema,
  resolve(authored, complain) {
    const names = authored.roles.map((role) => (typeof role === "string" ? role : role.name));
    for (const [index, name] of names.entries()) {
      if (!isTaken(name, names.slice(0, index))) continue;
      complain(
        ["roles", index],
        `Another seat is already called ${quoted(name)}.`,
        "Give each role a name of its own.",
      );
    }
    return authored;
  },
});
