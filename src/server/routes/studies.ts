import { z } from "@hono/zod-openapi";
import { studyRequest } from "../../app/service/requests.js";
import { getStudy } from "../../app/service/studies.js";
import { checkStudy, submitStudy } from "../../app/service/submit.js";
import { estimate, run, stored, texts } from "../results.js";
import { route } from "../route.js";
import { startWork } from "./runs.js";

const verdict = z.enum(["sound", "collapsed", "rigid", "noisy", "unknown"]);

const arm = z.object({
  kind: z.enum(["scenario", "variant", "model", "control"]),
  name: z.string(),
  label: z.string(),
  model: z.string(),
  planned: z.int(),
  verdict,
  runs: z.array(
    z.object({
      id: z.string(),
      seed: z.int(),
      silent: z.boolean(),
      ending: z.string().nullable(),
      terms: texts,
      holdouts: texts,
    }),
  ),
});

export const studyRoutes = [
  route.post("/studies/check", {
    name: "checkStudy",
    summary: "Validate a study's request, and estimate all of it; calls no model",
    body: studyRequest,
    result: z.object({ estimate, parts: z.array(z.object({ name: z.string(), estimate })) }),
    handle: ({ service, body }) => checkStudy(service, body),
  }),
  route.post("/studies", {
    name: "startStudy",
    summary: "Start a study, and return at once. The routes under /runs follow, pause and resume it",
    work: "submits",
    body: studyRequest,
    status: 202,
    result: run,
    handle: (asked) => startWork(asked, () => submitStudy(asked.service, asked.body)),
  }),
  route.get("/studies/{id}", {
    name: "getStudy",
    summary: "A study's verdict, runs and report, finished or not",
    result: z.object({
      ...stored,
      verdict,
      variant: z.string().optional().describe("The variant that it is a study of."),
      arms: z.array(arm),
      report: z.unknown().describe("What private/study.html holds."),
    }),
    handle: ({ service, id }) => getStudy(service, id),
  }),
];
