import { z } from "@hono/zod-openapi";
import { LIBRARY_KINDS, listLibrary } from "../../app/library/list.js";
import { checkName } from "../../app/library/names.js";
import {
  attachDocument,
  deleteScenario,
  getSavedScenario,
  getVersion,
  keepDraft,
  saveScenario,
} from "../../app/library/scenarios.js";
import { document, libraryId, renameRequest, saveRequest } from "../../app/service/requests.js";
import { parseInput } from "../errors.js";
import { run } from "../results.js";
import { type RouteRequest, route } from "../route.js";

const attached = z.object({ id: z.string(), name: z.string() });
const content = z.object({ text: z.string(), documents: z.array(attached) });
const renamed = z.object({ name: z.string() });

const saved = content.extend({
  id: z.string(),
  title: z.string(),
  name: z.string().optional().describe("What it has been renamed to."),
  revision: z.int(),
  sitting: z.string(),
  savedAt: z.string(),
});

const item = z.object({
  id: z.string(),
  kind: z.enum(LIBRARY_KINDS),
  name: z.string(),
  protocol: z.string().optional().describe("Present if the routes under /runs take its id."),
  hasDraft: z.literal(true).optional().describe("A saved scenario whose draft, of the same id, is still stored."),
  detail: z.string().optional(),
  status: run.shape.status.optional(),
  pause: run.shape.pause,
  at: z.string().describe("When a scenario was last changed, or anything else was begun."),
  number: z.int().optional().describe("Among several of one kind and name, its place from the oldest on."),
});

function getScenarioId({ context }: RouteRequest<unknown, unknown>): string {
  return context.req.param("scenario") ?? "";
}

export const libraryRoutes = [
  route.get("/library", {
    name: "listLibrary",
    summary: "Saved scenarios, briefs, runs, studies and classes, newest first. A class stands for its attempts",
    query: z.object({
      find: z.string().max(500).optional().describe("Words of a name, or of a scenario's text."),
      kind: z.enum(LIBRARY_KINDS).optional(),
      limit: z.coerce.number().int().min(1).max(10_000).default(100),
    }),
    result: z.array(item),
    handle: ({ service, query }) => listLibrary(service.store, query),
  }),
  route.get("/library/{scenario}", {
    name: "getSavedScenario",
    summary: "The latest version of a saved scenario",
    result: saved,
    handle: (asked) => getSavedScenario(asked.service.store, getScenarioId(asked)),
  }),
  route.post("/library/{scenario}", {
    name: "saveScenario",
    summary: "Save a scenario, under an id of 8 to 32 small letters or digits that you choose",
    body: saveRequest,
    result: z.object({ revision: z.int() }),
    async handle(asked) {
      const { id } = parseInput(z.object({ id: libraryId }), { id: getScenarioId(asked) });
      return { revision: await saveScenario(asked.service.store, id, asked.body) };
    },
  }),
  route.delete("/library/{scenario}", {
    name: "deleteScenario",
    summary: "Remove a saved scenario for good, with its versions, documents and draft. Its runs stay",
    work: "asks",
    result: z.object({ deleted: z.literal(true) }),
    async handle(asked) {
      await deleteScenario(asked.service.store, getScenarioId(asked));
      return { deleted: true } as const;
    },
  }),
  route.get("/library/{scenario}/versions", {
    name: "listVersions",
    summary: "The versions of a saved scenario, newest first",
    result: z.array(z.object({ number: z.int(), savedAt: z.string() })),
    async handle(asked) {
      const { store } = asked.service;
      return store.scenarios.versions((await getSavedScenario(store, getScenarioId(asked))).id);
    },
  }),
  route.get("/library/{scenario}/versions/{number}", {
    name: "getVersion",
    summary: "One version of a saved scenario",
    result: content,
    handle: (asked) => getVersion(asked.service.store, getScenarioId(asked), asked.context.req.param("number") ?? ""),
  }),
  route.post("/library/{scenario}/documents", {
    name: "attachDocument",
    summary: "Keep a document with a saved scenario. A save can then list it, and a run take its id in attached",
    body: z.strictObject({ document }),
    result: attached,
    handle: (asked) => attachDocument(asked.service.store, getScenarioId(asked), asked.body.document),
  }),
  route.post("/library/{scenario}/name", {
    name: "renameScenario",
    summary: "Give a saved scenario another name in the library. The title that actors are told stays",
    body: renameRequest,
    result: renamed,
    async handle(asked) {
      const [{ store }, name] = [asked.service, checkName(asked.body.name)];
      await store.scenarios.rename((await getSavedScenario(store, getScenarioId(asked))).id, name);
      return { name };
    },
  }),
  route.post("/runs/{id}/name", {
    name: "renameRun",
    summary: "Give a run, a study, a draft or a brief another title, which no seat is shown",
    body: renameRequest,
    result: renamed,
    async handle({ service, id, body }) {
      const name = checkName(body.name);
      await service.store.rename(id, name);
      return { name };
    },
  }),
  route.post("/drafts/{id}/scenario", {
    name: "keepDraft",
    summary: "Save a finished draft as a scenario of the same id, with the documents that it names",
    result: saved,
    handle: ({ service, id }) => keepDraft(service.store, id),
  }),
];
