import { z } from "@hono/zod-openapi";
import { readShownRun } from "../../app/background/pending.js";
import {
  answerQuestions,
  checkFollowUp,
  checkPreparation,
  checkSeat,
  getPreparation,
  submitFollowUp,
  submitPreparation,
  submitSeat,
} from "../../app/service/preparations.js";
import { answersRequest, followUpRequest, preparationRequest, seatRequest } from "../../app/service/requests.js";
import { resumeRun } from "../../app/service/steer.js";
import { groundSchema } from "../../core/ground.js";
import { estimate, run, status, stored, texts } from "../results.js";
import { route } from "../route.js";
import { startWork } from "./runs.js";

const runs = z.int().describe("How many spoken rehearsals it plays.");

export const preparationRoutes = [
  route.post("/preparations/check", {
    name: "checkPreparation",
    summary: "Validate a preparation's request, and estimate it; calls no model",
    body: preparationRequest,
    result: z.object({ runs, estimate }),
    handle: ({ service, body }) => checkPreparation(service, body),
  }),
  route.post("/preparations", {
    name: "startPreparation",
    summary: "Start on a brief for a meeting, and return at once. Without `yes` it pauses with its questions",
    work: "submits",
    body: preparationRequest,
    status: 202,
    result: run,
    handle: (asked) => startWork(asked, () => submitPreparation(asked.service, asked.body)),
  }),
  route.get("/preparations/{id}", {
    name: "getPreparation",
    summary:
      "A preparation's questions, budget, progress and brief. The routes under /runs pause it and give its files",
    result: z.object({
      ...stored,
      stage: z.enum(["outline", "questions", "draft", "cast", "rehearsal", "brief", "done"]),
      name: z.string().optional().describe("What it has been renamed to."),
      situation: z.string(),
      model: z.string(),
      from: z.string().nullable().describe("The id of the preparation from which this one is a step."),
      isDrafted: z.boolean().describe("A model drafts its cast, which can therefore be corrected in words."),
      parties: texts,
      topics: texts,
      questions: z
        .array(z.object({ text: z.string(), assumption: z.string(), about: z.string().nullable() }))
        .describe("Empty unless it waits for their answers."),
      cast: z.object({ user: z.string(), grounds: z.array(groundSchema).readonly(), notes: texts }).nullable(),
      runs,
      estimate,
      remaining: z.union([estimate, z.null()]).describe("Of the rehearsals and the brief, at the stage `cast`."),
      rehearsals: z.array(z.object({ id: z.string(), status })),
      brief: z.unknown().describe("The claims, packages and sources. Null until it has finished."),
      report: z.unknown().describe("What brief.html prints."),
      evidence: z.unknown().describe("What its links lead to."),
    }),
    handle: ({ service, id }) => getPreparation(service, id),
  }),
  route.post("/preparations/{id}/answers", {
    name: "answerPreparation",
    summary: "Answer a preparation's questions, and go on to the rehearsal",
    work: "asks",
    body: answersRequest,
    status: 202,
    result: run,
    async handle({ service, id, body }) {
      await answerQuestions(service, id, body.answers);
      await resumeRun(service, id, {});
      return readShownRun(service.store, id);
    },
  }),
  route.post("/preparations/{id}/follow-ups/check", {
    name: "checkFollowUp",
    summary: "Validate a next step's request, and estimate it; calls no model",
    body: followUpRequest,
    result: z.object({ runs, estimate }),
    handle: ({ service, id, body }) => checkFollowUp(service, id, body),
  }),
  route.post("/preparations/{id}/follow-ups", {
    name: "followUpPreparation",
    summary:
      "Ask a question of a brief, test a proposal, correct a guess, or with only `model` start again. Each starts a new preparation",
    work: "submits",
    body: followUpRequest,
    status: 202,
    result: run,
    handle: (asked) => startWork(asked, () => submitFollowUp(asked.service, asked.id, asked.body)),
  }),
  route.post("/preparations/{id}/seat/check", {
    name: "checkPreparedSeat",
    summary: "Estimate a run of the prepared meeting, with its coach; calls no model",
    body: seatRequest,
    result: z.object({ estimate }),
    handle: ({ service, id, body }) => checkSeat(service, id, body),
  }),
  route.post("/preparations/{id}/seat", {
    name: "playPreparation",
    summary: "Start a run of the prepared meeting, with a person in the user's seat",
    work: "submits",
    body: seatRequest,
    status: 202,
    result: run,
    handle: (asked) => startWork(asked, () => submitSeat(asked.service, asked.id, asked.body)),
  }),
];
