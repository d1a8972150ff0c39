import { extname } from "node:path";
import { z } from "@hono/zod-openapi";
import { readShownRun } from "../../app/background/pending.js";
import type { Run } from "../../app/result.js";
import { submitDeliberation } from "../../app/service/deliberate.js";
import { followRun, waitForStop } from "../../app/service/follow.js";
import { deliberationRequest, forkRequest, news, resumeRequest, runRequest } from "../../app/service/requests.js";
import { buildRunReport, findArtifact, getDetail, listRuns } from "../../app/service/runs.js";
import { announce, pauseRun, resumeRun } from "../../app/service/steer.js";
import { submitFork, submitRun } from "../../app/service/submit.js";
import { readRunAs } from "../../app/service/view.js";
import { deliberation, run, stored, texts } from "../results.js";
import { type Route, type RouteRequest, route } from "../route.js";
import { readStartPosition, STREAM, sendStream, streamQuery } from "../stream.js";
import { viewQuery } from "../view.js";

const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html",
  ".svg": "image/svg+xml",
  ".md": "text/markdown",
  ".yaml": "application/yaml",
  ".json": "application/json",
};

const hasPage = z.boolean().describe("The browser has a page for it.");

/** Stores new work, has it played, and says how it stands. */
export async function startWork(
  { service, once }: RouteRequest<unknown, unknown>,
  submit: () => Promise<string>,
): Promise<Run> {
  const id = await once(async () => {
    const stored = await submit();
    await service.players.play(stored);
    return stored;
  });
  return readShownRun(service.store, id);
}

function createStreamRoute(as: "events" | "scenes", name: string, summary: string): Route {
  return route.get(`/runs/{id}/${as}`, {
    name,
    summary,
    query: streamQuery.extend(viewQuery.shape),
    result: STREAM,
    handle: ({ service, context, id, query: { actor, from }, signal }) =>
      sendStream(context, followRun(service, id, actor, { as, from: readStartPosition(context, from), signal })),
  });
}

export const runRoutes = [
  route.post("/deliberate", {
    name: "deliberate",
    summary: "Have a question or a document challenged, and wait for the result",
    work: "submits",
    body: deliberationRequest,
    result: deliberation,
    async handle(asked) {
      const { id } = await startWork(asked, () => submitDeliberation(asked.service, asked.body));
      return (await waitForStop(asked.service, id, asked.signal)) as z.output<typeof deliberation>;
    },
  }),
  route.post("/runs", {
    name: "startRun",
    summary: "Start a run, and return at once",
    work: "submits",
    body: runRequest,
    status: 202,
    result: run,
    handle: (asked) => startWork(asked, () => submitRun(asked.service, asked.body)),
  }),
  route.get("/runs", {
    name: "listRuns",
    summary: "The runs, studies and drafts, newest first",
    query: z.object({ limit: z.coerce.number().int().min(1).max(10_000).default(100) }),
    result: z.array(run.extend({ hasPage })),
    handle: ({ service, query }) => listRuns(service, query.limit),
  }),
  route.get("/runs/{id}", {
    name: "getRun",
    summary: "How a run, a study or a draft stands",
    query: viewQuery,
    result: z.object({
      ...stored,
      outcome: run.shape.outcome,
      hasPage,
      traits: z.object({
        terminalOnly: z.boolean().describe("It works on files, so it is paused and resumed in a terminal."),
        hasTurns: z.boolean().describe("Its actors take turns, hear news, and can be questioned."),
        hasDebriefs: z.boolean(),
        hasNegotiation: z.boolean().describe("It has offers and drafts."),
        reportPage: z.string().optional().describe("The artifact that holds the whole report as a web page."),
      }),
      models: texts,
      baseline: z.boolean(),
      seed: z.int(),
      budget: z.object({ maxRequests: z.int(), maxTokens: z.int(), maxCost: z.number() }).partial(),
      people: texts,
      actors: texts,
      topics: z.array(z.object({ id: z.string(), question: z.string(), options: z.record(z.string(), z.string()) })),
      parent: z.object({ id: z.string(), seq: z.int(), turn: z.string(), changes: texts }).optional(),
      partOf: z.string().optional(),
      partOfKind: z.string().optional().describe("Such as study or preparation."),
      arm: z.string().optional().describe("The variant, model or control that it plays in its study."),
    }),
    handle: ({ service, id, query }) => getDetail(service, id, query.actor),
  }),
  createStreamRoute(
    "events",
    "streamEvents",
    "The log of a run, a study or a draft, as it grows, with its status and live speech",
  ),
  createStreamRoute(
    "scenes",
    "streamScenes",
    "A run as it reads: its lines and its board, with its status and live speech",
  ),
  route.post("/runs/{id}/pause", {
    name: "pauseRun",
    summary: "Pause a run, a study or a draft",
    query: viewQuery,
    status: 202,
    result: run,
    handle: ({ service, id, query }) => pauseRun(service, id).then(() => readRunAs(service.store, id, query.actor)),
  }),
  route.post("/runs/{id}/resume", {
    name: "resumeRun",
    summary: "Go on with a run, a study or a draft that has paused or failed",
    work: "asks",
    body: resumeRequest,
    query: viewQuery,
    status: 202,
    result: run,
    handle: ({ service, id, body, query }) =>
      resumeRun(service, id, body).then(() => readRunAs(service.store, id, query.actor)),
  }),
  route.post("/runs/{id}/injects", {
    name: "injectNews",
    summary: "Bring news to a run, which hears it before its next step",
    work: "submits",
    body: z.strictObject({ text: z.string(), ...news }),
    status: 202,
    result: run,
    async handle({ service, id, body: { text, ...about }, once }) {
      await once(() => announce(service, id, { inject: text, ...about }).then(() => id));
      return readShownRun(service.store, id);
    },
  }),
  route.post("/runs/{id}/forks", {
    name: "forkRun",
    summary: "Play a run again from one of its turns, as a new run",
    work: "submits",
    body: forkRequest,
    status: 202,
    result: run,
    handle: (asked) => startWork(asked, () => submitFork(asked.service, asked.id, asked.body)),
  }),
  route.get("/runs/{id}/artifacts", {
    name: "getReport",
    summary: "The outcome of a run or a study in words, and the names of its files, finished or not",
    result: z.object({
      summary: texts,
      artifacts: texts,
      differences: texts.optional().describe("How a fork has gone otherwise."),
    }),
    async handle({ service, id }) {
      const { artifacts, summary, differences } = await buildRunReport(service, id);
      return { summary, differences, artifacts: artifacts.map(({ name }) => name) };
    },
  }),
  route.get("/runs/{id}/artifacts/{name}", {
    name: "getArtifact",
    summary: "One file, such as report.html. Those under private/ are not for the other side",
    result: "text/*",
    async handle({ service, context, id }) {
      const report = await buildRunReport(service, id);
      const { name, content, encoding } = findArtifact(report, context.req.param("name") ?? "");
      if (encoding)
        return context.body(Buffer.from(content, encoding), 200, { "Content-Type": "application/octet-stream" });
      return context.body(content, 200, { "Content-Type": `${TYPES[extname(name)] ?? "text/plain"}; charset=utf-8` });
    },
  }),
];
