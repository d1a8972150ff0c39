import { z } from "@hono/zod-openapi";
import { deleteRun } from "../../app/delete/delete.js";
import { texts } from "../results.js";
import { route } from "../route.js";

const query = z.object({
  forks: z.enum(["true", "false"]).optional().describe("Whether its forks and follow-ups go too; false by default."),
});

const result = z.object({
  id: z.string(),
  deleted: z.boolean(),
  runs: texts.describe("The ids of all that goes."),
  dependents: z
    .array(z.object({ id: z.string(), title: z.string(), relation: z.string() }))
    .describe("The forks, follow-ups and studies that stay, each with its own copy of what they share."),
  summary: texts,
});

export const deletionRoutes = [
  route.get("/runs/{id}/deletion", {
    name: "previewDeletion",
    summary: "What deleting a run, a study or a draft would take, and what depends on it",
    query,
    result,
    handle: ({ id, query: { forks } }) => deleteRun(id, { forks: forks === "true", dryRun: true }),
  }),
  route.delete("/runs/{id}", {
    name: "deleteRun",
    summary: "Stop a run, a study or a draft, and remove it for good with all that was stored for it",
    work: "asks",
    query,
    result,
    handle: ({ id, query: { forks } }) => deleteRun(id, { forks: forks === "true" }),
  }),
];
