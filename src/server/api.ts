import type { HttpBindings } from "@hono/node-server";
import { z } from "@hono/zod-openapi";
import { type Context, Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { submitOnce } from "../app/service/idempotency.js";
import type { Service } from "../app/service/service.js";
import { DissensusError } from "../core/errors.js";
import { UNREACHABLE } from "../core/store.js";
import { type AccessGate, admit, identifyCaller, requireSameSite } from "./access.js";
import { buildFailure, explainError, getStatus, parseInput, readJson } from "./errors.js";
import { getBody, openLimits } from "./limits.js";
import { buildOpenApi } from "./openapi.js";
import { type Route, route } from "./route.js";
import { classRoutes } from "./routes/classes.js";
import { coachingRoutes } from "./routes/coaching.js";
import { deletionRoutes } from "./routes/deletion.js";
import { inquiryRoutes } from "./routes/inquiries.js";
import { libraryRoutes } from "./routes/library.js";
import { modelRoutes } from "./routes/models.js";
import { negotiationRoutes } from "./routes/negotiation.js";
import { preparationRoutes } from "./routes/preparations.js";
import { runRoutes } from "./routes/runs.js";
import { scenarioRoutes } from "./routes/scenarios.js";
import { seatRoutes } from "./routes/seats.js";
import { studyRoutes } from "./routes/studies.js";
import { STREAM } from "./stream.js";
import { addUi } from "./ui.js";
import { admitViewer } from "./view.js";

const ROUTES: readonly Route[] = [
  route.get("/health", {
    name: "health",
    summary: "Whether the server is up",
    access: "anyone",
    result: z.object({ status: z.literal("ok") }),
    handle: async () => ({ status: "ok" }) as const,
  }),
  route.get("/ready", {
    name: "ready",
    summary: "Whether the server can take work; 503 while its database does not answer",
    access: "anyone",
    result: z.object({ status: z.literal("ready") }),
    async handle({ service }) {
      if (await service.ready()) return { status: "ready" } as const;
      throw new DissensusError(UNREACHABLE, "The database does not answer.", "Try again shortly.");
    },
  }),
  ...modelRoutes,
  ...scenarioRoutes,
  ...libraryRoutes,
  ...runRoutes,
  ...deletionRoutes,
  ...studyRoutes,
  ...preparationRoutes,
  ...inquiryRoutes,
  ...negotiationRoutes,
  ...seatRoutes,
  ...coachingRoutes,
  ...classRoutes,
];

/** Nothing is loaded from elsewhere, and no script runs but the UI's own. Plots and reports have inline styles. */
const POLICY = {
  defaultSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", "data:"],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
};

export interface Serving {
  readonly service: Service;
  readonly gate: AccessGate;
  /** Aborts when the server stops, which ends every stream. */
  readonly closing: AbortSignal;
}

export function createApi({ service, gate, closing }: Serving): Hono {
  const { store, log, onFault } = service;
  const limits = openLimits();
  const openApi = buildOpenApi(ROUTES);

  /** A caller is admitted and counted before anything of its request is read. */
  async function answer(each: Route, context: Context): Promise<Response> {
    const { incoming, outgoing }: HttpBindings = context.env;
    const gone = new AbortController();
    const leave = (): void => gone.abort();
    closing.addEventListener("abort", leave, { signal: gone.signal });
    outgoing.once("close", leave);
    const began = Date.now();
    // By the route's name, since an address may hold what a caller typed.
    outgoing.once("close", () => {
      const request = { route: each.name, status: outgoing.statusCode, milliseconds: Date.now() - began };
      log[each.method === "get" ? "debug" : "info"](request, "request");
    });

    const caller = await identifyCaller(gate, store, context, incoming.socket.remoteAddress ?? "");
    if (each.access !== "anyone") await limits.request(caller, context);
    admit(caller, each.access ?? "operator");
    if (each.work) await limits.work(caller, context);
    if (each.result === STREAM) limits.stream(caller, gone.signal);

    const seat = caller.role === "seat" ? caller.seat : { run: "", actor: "" };
    const student = caller.role === "student" ? caller.student : { class: "", student: 0 };
    const typed = context.req.param("id");
    const id = typed === undefined ? seat.run : (await store.run(typed)).id;
    await admitViewer(store, each, id, context.req.query("actor"));
    const body = each.body && parseInput(each.body, readJson(await getBody(caller, context)));
    const query = each.query && parseInput(each.query, context.req.query());
    const key = context.req.header("idempotency-key") || undefined;
    const result = await each.handle({
      ...{ service, context, id, seat, student, body, query, closing, signal: gone.signal },
      once: (submit) => submitOnce(store, key, [each.name, id, body], submit),
    });
    return result instanceof Response ? result : context.json(result as object, each.status ?? 200);
  }

  const app = new Hono();
  app.use(secureHeaders({ contentSecurityPolicy: POLICY, strictTransportSecurity: false }));
  app.use((context, next) => {
    context.header("Cache-Control", "no-store");
    return next();
  });
  app.use(requireSameSite(gate));
  app.get("/openapi.json", (context) => context.json(openApi));
  // An artifact's name may hold a folder.
  for (const each of ROUTES)
    app.on(each.method, each.path.replace(/\{(\w+)\}/g, ":$1").replace("/artifacts/:name", "$&{.+}"), (context) =>
      answer(each, context),
    );
  addUi(app);
  app.notFound(({ req }) => {
    throw new DissensusError(
      "input.route",
      `There is no route ${req.method} ${req.path}.`,
      "/openapi.json lists them.",
    );
  });
  app.onError((thrown, context) => {
    const error = explainError(thrown, onFault);
    if (error.code === "access.token") context.header("WWW-Authenticate", "Bearer");
    return context.json(buildFailure(error), getStatus(error));
  });
  return app;
}
