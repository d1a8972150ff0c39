import { z } from "zod";
import { DIFFICULTIES, ESCALATION_POLICIES } from "../../core/settings.js";
import { HOSTED_KINDS } from "../../models/name.js";

const MOST_DOCUMENTS = 20;
/** Bounded, because a study may have to read the scenario again for each. */
const MOST_NAMES = 20;

const MOST_ATTACHED = 100;

export const libraryId = z.string().regex(/^[a-z0-9]{8,32}$/, "It must be 8 to 32 small letters or digits");

const count = z.int().min(0);
const name = z.string().max(500);
const names = z.array(name).max(MOST_NAMES);
const keys = z.record(z.string(), z.unknown());
const escalation = z.enum(ESCALATION_POLICIES).optional().describe("What becomes of needlessly severe orders.");

const turn = z.union([name, z.number()]).describe("A turn's number, as in the transcript: 12, or 12.1.");

export const document = z
  .union([
    z.string().describe("Plain text. It is never taken for a path."),
    z
      .strictObject({
        name: name
          .min(1)
          .describe(
            "Its extension gives the format: .pdf, .docx, .pptx, .xlsx, .odt, .rtf, .csv, .html, .eml, .md, or else text.",
          ),
        contents: z.string(),
        encoding: z
          .enum(["text", "base64"])
          .optional()
          .describe("base64 for a file's bytes, as PDF and office files need; text by default."),
      })
      .refine(({ contents, encoding }) => encoding !== "base64" || !/[^\w+/=\s-]/.test(contents), {
        path: ["contents"],
        error: "It is not base64",
      }),
  ])
  .meta({ id: "Document" });

const documents = z.array(document).max(MOST_DOCUMENTS).optional();

export const scenario = z
  .union([z.string(), keys])
  .describe("A bundled name such as summit, the text of a YAML or JSON scenario, or the scenario as an object.");

const model = name.optional().describe("One of the models on offer; the first by default.");

/** What any request that calls a model may choose. */
const choices = {
  model,
  seed: count.optional(),
  maxRequests: count.optional().describe("Pause before the requests pass this total."),
  maxTokens: count.optional(),
  maxCost: z.number().min(0).optional().describe("In US dollars."),
};

const sent = {
  scenario,
  documents,
  draft: name.optional().describe("The id of a draft, whose documents count as sent."),
  attached: z
    .array(libraryId)
    .max(MOST_ATTACHED)
    .optional()
    .describe("The ids of documents in the library. Those that the scenario names count as sent."),
  variant: name.optional().describe("One of the scenario's variants, to apply."),
};

export const runRequest = z.strictObject({
  ...sent,
  ...choices,
  escalation,
  people: z.array(name).max(500).optional().describe("The seats that people take."),
  difficulty: z.enum(DIFFICULTIES).optional().describe("How hard the other actors of a conference bargain with them."),
});

export const classRequest = z.strictObject({
  ...sent,
  ...choices,
  students: z.union([count, z.array(name)]).describe("How many there are, or their names. At most 500."),
  play: name.optional().describe("The students' seat; the first actor's by default."),
  difficulty: z.enum(DIFFICULTIES).optional().describe("By default, each student chooses."),
  attempts: count.optional().describe("How many each student has, replays included; 5 by default, and at most 20."),
  maxRequests: count.optional().describe("Each limit is for one attempt, with its coach. This one is 500 by default."),
  holdDebriefs: z.boolean().optional().describe("Show no debrief until they are released."),
});

export const planRequest = z.strictObject({
  target: z.string().optional().describe("The deal that the person aims at, in their words."),
  limit: z.string().optional().describe("The worst that they would sign."),
  opening: z.string().optional().describe("Their first offer."),
});

export const deliberationRequest = z.strictObject({
  question: z.string().describe("What is to be decided, with any background."),
  documents,
  roles: z
    .array(z.union([z.string(), z.strictObject({ name: z.string(), focus: z.string().optional(), model })]))
    .optional()
    .describe("Who answers. With fewer than three, the model names the rest."),
  rounds: z.int().min(0).max(3).optional().describe("How many challenges; 2 by default."),
  ...choices,
});

export const draftRequest = z.strictObject({
  brief: z.string().describe("The decision in prose: what is to be decided, and who has a stake."),
  language: name.optional().describe("Such as German; the brief's by default."),
  as: name.optional().describe("The party that you are, who alone reads your documents."),
  documents,
  shared: z.array(name).optional().describe("The names of those documents that every actor reads; none by default."),
  ...choices,
});

const runs = count.max(100).optional().describe("How many spoken rehearsals to play.");

const confirm = z.boolean().optional().describe("Pause once the cast is drafted. Resume it to rehearse.");

export const preparationRequest = z.strictObject({
  situation: z
    .string()
    .describe("The meeting in prose: who will be there, what you want, your limits and your fallback."),
  as: name.optional().describe("Who you are at the meeting."),
  documents,
  shared: names
    .optional()
    .describe(
      "The names of the documents that every party has. The others are yours alone. Without it, you are asked.",
    ),
  yes: z.boolean().optional().describe("Ask no questions, and say what was assumed."),
  confirm,
  runs,
  language: name.optional().describe("Such as German; the situation's by default."),
  ...choices,
});

export const answersRequest = z.strictObject({
  answers: z
    .array(z.string().max(2000).nullable())
    .describe("In the order of the questions. Null keeps the assumption."),
});

export const followUpRequest = z.strictObject({
  ask: z.string().optional().describe("A question about the brief."),
  propose: z.string().optional().describe("Your own proposal, to weigh and rehearse."),
  correct: z.string().optional().describe("What the guesses got wrong. The cast is drafted and rehearsed again."),
  confirm,
  runs,
  ...choices,
});

export const saveRequest = z.strictObject({
  text: z.string().describe("The scenario's file, of at most 2 MB. It may have faults."),
  documents: z
    .array(z.strictObject({ id: libraryId, name }))
    .max(MOST_ATTACHED)
    .default([]),
  revision: count.max(2 ** 30).describe("The revision that was edited, or 0 for a new scenario. Any other gives 409."),
  sitting: name.optional().describe("Saves that follow each other with the same sitting make one version."),
});

export const renameRequest = z.strictObject({ name: z.string() });

export const seatRequest = z.strictObject({ ...choices, difficulty: z.enum(DIFFICULTIES).optional() });

export const modelRequest = z.strictObject({
  provider: z.enum(HOSTED_KINDS),
  id: z.string().max(200).describe("The model's id at its provider."),
  key: z.string().max(1000).optional().describe("It is sent to that provider or address alone, and never given back."),
  baseUrl: z.string().max(500).optional().describe("For openai-compatible only."),
});

export const studyRequest = z.strictObject({
  ...sent,
  ...choices,
  runs: z.int().min(1).max(10_000).optional().describe("How many seeds to play; 10 by default."),
  variants: names.optional().describe("Variants to compare with, on the same seeds."),
  models: names.optional().describe("Other models to compare with."),
  controls: names.optional().describe("Any of plain, masks, alone, twins, none, or a mechanism off, such as no-trust."),
  silent: z.boolean().optional().describe("Make every move and write no speeches, except in the first runs."),
  spoken: count.optional(),
  sensitivity: z.boolean().optional(),
  escalation: z.enum(["flag", "replace"]).optional(),
});

export const news = {
  to: z.array(name).max(500).optional().describe("The actors who learn of it; everyone by default."),
  topic: name.optional().describe("The topic that it bears on; by default, the one under discussion."),
  for: name.optional().describe("The option that it speaks for."),
  against: name.optional().describe("The option that it speaks against."),
};

export const forkRequest = z.strictObject({
  turn: turn.optional(),
  inject: z.string().optional().describe("News that arrives just before that turn."),
  ...news,
  change: z.union([z.string(), keys]).optional().describe("The keys of the scenario that change, as in a variant."),
  documents,
  escalation,
  ...choices,
});

export const resumeRequest = z.strictObject({
  model,
  maxRequests: count.nullable().optional().describe("A new total; null lifts it as far as the server allows."),
  maxTokens: count.nullable().optional(),
  maxCost: z.number().min(0).nullable().optional(),
});

export const explanationRequest = z.strictObject({ turn: turn.optional(), actor: name.optional(), ...choices });

export const coachRequest = z.strictObject({
  test: z.boolean().optional().describe("Test the better words in forks, on a free model too."),
  ...choices,
});

export const interviewRequest = z.strictObject({
  actor: name,
  questions: z.array(z.string()),
  turn: turn.optional(),
  ...choices,
});

export type SentDocument = z.infer<typeof document>;
export type SentScenario = z.infer<typeof scenario>;
export type Sent = z.infer<z.ZodObject<typeof sent>>;
export type Choices = z.infer<z.ZodObject<typeof choices>>;
export type RunRequest = z.infer<typeof runRequest>;
export type ClassRequest = z.infer<typeof classRequest>;
export type DeliberationRequest = z.infer<typeof deliberationRequest>;
export type DraftRequest = z.infer<typeof draftRequest>;
export type PreparationRequest = z.infer<typeof preparationRequest>;
export type FollowUpRequest = z.infer<typeof followUpRequest>;
export type SaveRequest = z.infer<typeof saveRequest>;
export type SeatRequest = z.infer<typeof seatRequest>;
export type StudyRequest = z.infer<typeof studyRequest>;
export type ForkRequest = z.infer<typeof forkRequest>;
export type ResumeRequest = z.infer<typeof resumeRequest>;
export type ModelRequest = z.output<typeof modelRequest>;
