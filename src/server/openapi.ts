import { OpenAPIHono, type RouteConfig, z } from "@hono/zod-openapi";
import { failure } from "./results.js";
import type { Route } from "./route.js";
import { STREAM } from "./stream.js";
import { ABOUT } from "./version.js";

const STREAMING =
  "Server-sent events, until the run has finished. A message's id is a seq: send it as Last-Event-ID to go on after it.";

const TOKENS = {
  operator: "One of DISSENSUS_TOKENS. Send none if it is unset.",
  seat: "The token of one seat, from /runs/{id}/seats.",
  student: "The token of one student, from /classes/{class}.",
};

const keyed = z.object({
  "Idempotency-Key": z.string().optional().describe("A repetition with the same key and body changes nothing."),
});

function buildOperation(route: Route): RouteConfig {
  const { name, method, path, summary, access, work, body, query, result, status = 200 } = route;
  const parameters = [...path.matchAll(/\{(\w+)\}/g)].map(([, parameter]) => [parameter, z.string()]);
  const json = (schema: z.ZodType) => ({ "application/json": { schema } });
  return {
    operationId: name,
    method,
    path,
    summary,
    security: access === "anyone" ? [] : [{ [access ?? "operator"]: [] }],
    request: {
      params: z.object(Object.fromEntries(parameters)),
      query,
      headers: work === "submits" ? keyed : undefined,
      body: body && { required: true, content: json(body) },
    },
    responses: {
      [status]: {
        description: result === STREAM ? STREAMING : "The result.",
        content: typeof result === "string" ? { [result]: { schema: z.string() } } : json(result),
      },
      default: { description: "An error, with its code and its remedy.", content: json(failure) },
    },
  };
}

export function buildOpenApi(routes: readonly Route[]): object {
  const described = new OpenAPIHono();
  const { openAPIRegistry: registry } = described;
  for (const [role, description] of Object.entries(TOKENS))
    registry.registerComponent("securitySchemes", role, { type: "http", scheme: "bearer", description });
  for (const each of routes) registry.registerPath(buildOperation(each));
  return described.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "Dissensus", ...ABOUT },
    servers: [{ url: "/" }],
  });
}
