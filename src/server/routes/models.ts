import { z } from "@hono/zod-openapi";
import {
  addModel,
  chooseModel,
  listOfferedModels,
  listProviders,
  removeModel,
  testModel,
} from "../../app/service/models.js";
import { modelRequest } from "../../app/service/requests.js";
import { estimate, texts } from "../results.js";
import { route } from "../route.js";

const models = z.array(
  z.object({
    name: z.string(),
    embedded: z.boolean(),
    guided: z.boolean(),
    added: z.boolean().describe("It was added over HTTP, and can be removed."),
    estimates: z.object({ deliberation: estimate, conference: estimate }).nullable(),
  }),
);

const named = z.strictObject({ name: z.string().max(300) });

export const modelRoutes = [
  route.get("/models", {
    name: "listModels",
    summary: "The models that a request may choose, the default first",
    result: models,
    handle: ({ service }) => listOfferedModels(service),
  }),
  route.get("/providers", {
    name: "listProviders",
    summary: "The providers whose models can be added; none on a shared server",
    result: z.array(z.object({ kind: z.string(), needsKey: z.boolean(), needsAddress: z.boolean(), models: texts })),
    handle: ({ service }) => listProviders(service),
  }),
  route.post("/models", {
    name: "addModel",
    summary: "Test a model with one request, then save it and its key as the default. Not on a shared server",
    work: "asks",
    body: modelRequest,
    result: models,
    handle: ({ service, body, signal }) => addModel(service, body, signal).then(() => listOfferedModels(service)),
  }),
  route.post("/models/test", {
    name: "testModel",
    summary: "Test a model on offer with one request",
    work: "asks",
    body: named,
    result: named,
    handle: ({ service, body, signal }) => testModel(service, body.name, signal).then(() => body),
  }),
  route.post("/models/default", {
    name: "chooseModel",
    summary: "Make a model the default. Not on a shared server",
    body: named,
    result: models,
    handle: ({ service, body }) => chooseModel(service, body.name).then(() => listOfferedModels(service)),
  }),
  route.delete("/models", {
    name: "removeModel",
    summary: "Forget a model that was added, and its key. Not on a shared server",
    query: named,
    result: models,
    handle: ({ service, query }) => removeModel(service, query.name).then(() => listOfferedModels(service)),
  }),
];
