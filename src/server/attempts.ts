import { z } from "@hono/zod-openapi";
import { MISTAKES } from "../core/coaching.js";
import { DIFFICULTIES } from "../core/settings.js";
import { outcome } from "./debrief.js";

export const attemptResult = z
  .object({ outcome, mistakes: z.array(z.enum(Object.keys(MISTAKES))), hints: z.int() })
  .meta({ id: "AttemptResult" });

export const attempt = z.object({
  number: z.int(),
  run: z.string(),
  state: z.enum(["playing", "stopped", "finished"]),
  difficulty: z.enum(DIFFICULTIES).nullable(),
  from: z.object({ attempt: z.int(), turn: z.string() }).nullable().describe("The attempt that it replays."),
  result: attemptResult.nullable(),
});
