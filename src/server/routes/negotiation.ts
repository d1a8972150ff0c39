import { z } from "@hono/zod-openapi";
import { getNegotiation } from "../../app/service/view.js";
import { texts } from "../results.js";
import { route } from "../route.js";
import { viewQuery } from "../view.js";

const turn = z.int().describe("How many speeches had been made by then.");

const topic = z.object({
  id: z.string(),
  question: z.string(),
  options: z.array(z.object({ id: z.string(), words: z.string(), value: z.number().optional() })),
  moments: z.array(
    z.object({
      label: z.string(),
      turn,
      moves: z.array(z.object({ actor: z.string(), option: z.string() })),
      tabled: z.string().nullable(),
    }),
  ),
  agreed: z.string().nullable(),
});

const leaning = z.object({
  actor: z.string(),
  towards: z.string(),
  topics: z.int().describe("On how many it has moved to where the other stood, or nearer."),
  backings: z.int().describe("How often it has backed the other by name."),
  trades: z.int(),
  alliance: z.enum(["standing", "ended"]).nullable(),
  strength: z.int(),
});

const draft = z.object({
  by: z.string().nullable(),
  turn,
  terms: z.array(z.object({ question: z.string(), words: z.string(), was: z.string().optional() })),
  riders: z.array(z.object({ name: z.string(), words: z.string(), change: z.enum(["added", "dropped"]).optional() })),
  answers: z.array(z.object({ actor: z.string(), accepts: z.boolean(), wants: texts })),
  passed: z.boolean().nullable(),
});

export const negotiationRoutes = [
  route.get("/runs/{id}/negotiation", {
    name: "getNegotiation",
    summary: "Where each actor has stood, who leans towards whom, and every draft with its changes",
    query: viewQuery,
    result: z.object({ actors: texts, topics: z.array(topic), leanings: z.array(leaning), drafts: z.array(draft) }),
    handle: ({ service, id, query }) => getNegotiation(service.store, id, query.actor),
  }),
];
