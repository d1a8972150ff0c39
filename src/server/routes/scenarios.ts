import { z } from "@hono/zod-openapi";
import { draftRequest, runRequest, scenario } from "../../app/service/requests.js";
import { checkSent, decodeUpload, listExamples, toEditable } from "../../app/service/scenarios.js";
import { checkDraft, submitDraft } from "../../app/service/submit.js";
import { estimate, run, texts } from "../results.js";
import { route } from "../route.js";
import { startWork } from "./runs.js";

export const scenarioRoutes = [
  route.get("/scenarios", {
    name: "listScenarios",
    summary: "The bundled scenarios",
    result: z.array(
      z.object({
        name: z.string(),
        title: z.string(),
        protocol: z.string(),
        situation: z.string(),
        actors: texts,
        hasCoach: z.boolean(),
      }),
    ),
    handle: listExamples,
  }),
  route.post("/drafts/check", {
    name: "checkDraft",
    summary: "Estimate a draft; calls no model",
    body: draftRequest,
    result: z.object({ estimate }),
    handle: ({ service, body }) => checkDraft(service, body),
  }),
  route.post("/drafts", {
    name: "startDraft",
    summary: "Start drafting a scenario from prose, and return at once. The draft is the outcome under /runs",
    work: "submits",
    body: draftRequest,
    status: 202,
    result: run,
    handle: (asked) => startWork(asked, () => submitDraft(asked.service, asked.body)),
  }),
  route.post("/scenarios/decode", {
    name: "decodeScenario",
    summary: "Give the text of a scenario file, in whichever encoding it was saved",
    body: z.strictObject({ name: z.string().max(255), contents: z.base64().max(3_000_000) }),
    result: z.object({ text: z.string() }),
    handle: async ({ body }) => decodeUpload(body.name, body.contents),
  }),
  route.post("/scenarios/read", {
    name: "readScenario",
    summary: "Give a scenario, bundled or sent, both as an object and as YAML",
    body: z.strictObject({ scenario }),
    result: z.object({ scenario: z.record(z.string(), z.unknown()), yaml: z.string() }),
    handle: ({ service, body }) => toEditable(service, body.scenario),
  }),
  route.post("/scenarios/check", {
    name: "checkScenario",
    summary: "Validate a run's request, say whether a deal is possible, and estimate the run; calls no model",
    body: runRequest,
    result: z.object({
      title: z.string(),
      protocol: z.string(),
      models: texts,
      baseline: z.boolean(),
      dealPossible: z.boolean().nullable(),
      estimate,
      summary: texts,
      places: texts.describe("The seats that a person can take."),
      hasDebriefs: z.boolean(),
      hasDifficulty: z.boolean(),
      coachable: texts.describe("The seats in which a person is coached."),
      variants: texts,
      yaml: z.string(),
    }),
    handle: ({ service, body }) => checkSent(service, body),
  }),
];
