import { z } from "@hono/zod-openapi";
import { checkActor } from "../app/service/view.js";
import { DissensusError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import type { Route } from "./route.js";

/** The query of every route that can answer from one actor's view. */
export const viewQuery = z.object({ actor: z.string().optional().describe("Send only what this actor may know.") });

/** A route of a run that has no view of its own refuses an actor, so that forgetting to narrow one cannot leak. */
export async function admitViewer(store: Store, route: Route, id: string, actor: string | undefined): Promise<void> {
  if (actor === undefined || !route.path.startsWith("/runs/{id}")) return;
  if (route.query && "actor" in route.query.shape) return checkActor(store, id, actor);
  throw new DissensusError("input.view", "This is no part of any actor's view.", "Ask for it without an actor.");
}
