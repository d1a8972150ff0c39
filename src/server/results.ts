import { z } from "@hono/zod-openapi";

export const texts = z.array(z.string());
export const status = z.enum(["running", "finished", "paused", "failed"]);
export const nothing = z.object({});

const problem = z.object({
  path: z.array(z.union([z.string(), z.number()])),
  line: z.int(),
  cause: z.string(),
  fix: z.string(),
});

const error = z.object({
  code: z.string().describe("Stable, for programs. One that starts with input. means that nothing was started."),
  message: z.string(),
  remedy: z.string(),
  problems: z.array(problem).optional().describe("Each fault of a scenario, with the keys that lead to it."),
});

export const failure = z.object({ error }).meta({ id: "Failure" });

const stop = z.object({ code: z.string(), reason: z.string(), remedy: z.string() }).meta({ id: "Stop" });

const cost = z.number().nullable().describe("In US dollars; null when unknown.");

export const usage = z
  .object({
    requests: z.int(),
    inputTokens: z.int(),
    outputTokens: z.int(),
    cachedTokens: z.int(),
    cacheWriteTokens: z.int().optional(),
    cost,
    estimated: z.boolean().optional(),
  })
  .meta({ id: "Usage" });

export const standing = { id: z.string(), status, pause: stop.optional(), failure: stop.optional(), usage };

export const stored = { ...standing, protocol: z.string(), title: z.string(), createdAt: z.string() };

export const run = z
  .object({
    ...stored,
    outcome: z.unknown().describe("Null until the run has finished. Its keys depend on the protocol."),
  })
  .meta({ id: "Run" });

export const deliberation = z
  .object({
    ...stored,
    outcome: z
      .looseObject({
        question: z.string(),
        perspectives: z.array(
          z.object({ role: z.string(), start: z.string(), text: z.string(), dissents: z.boolean() }),
        ),
        challenges: z.array(z.object({ round: z.int(), text: z.string(), repeats: z.boolean() })),
        synthesis: z.string(),
        recommendation: z.string(),
        ledger: z.array(z.looseObject({ text: z.string(), status: z.enum(["answered", "accepted", "open"]) })),
        reversal: z.string(),
        problems: texts,
      })
      .nullable(),
  })
  .meta({ id: "Deliberation" });

export const estimate = z
  .object({
    requests: z.int(),
    inputTokens: z.int(),
    cachedTokens: z.int(),
    outputTokens: z.int(),
    seconds: z.number(),
    cost,
  })
  .meta({ id: "Estimate" });

export const moves = z.array(z.object({ words: z.string(), probability: z.number() }));
