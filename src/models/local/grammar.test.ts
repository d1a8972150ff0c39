import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { z } from "zod";
import type { Model } from "../../core/model.js";
import { openLocal } from "./open.js";
import { recordingContext, writeTinyModel } from "./tiny.fixture.js";

let folder: string;
let model: Model;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "dissensus-grammar-"));
  model = await openLocal(await writeTinyModel(folder), { folder, window: 2048, concurrency: 8 });
}, 120_000);
afterAll(async () => {
  await model.close();
  await rm(folder, { recursive: true });
});

const word = z.string().min(2).max(5);
const move = z.discriminatedUnion("move", [
  z.object({ move: z.literal("pass") }),
  z.object({ move: z.literal("ask"), whom: z.enum(['The "Union"', "Zoë\\\n"]), words: word }),
]);
const chain: z.ZodType = z.object({ next: z.lazy(() => chain).nullable() });

async function write(schema: z.ZodType, seed: number, maxTokens = 600) {
  const messages = [{ role: "user", content: "Go" }] as const;
  const context = recordingContext();
  const request = { messages, maxTokens, temperature: 9, seed, schema: z.toJSONSchema(schema) };
  return { ...(await model.say(request, context)), used: context.used[0] };
}

// The weights are random, so whatever holds is the grammar's doing.
it.each<[string, z.ZodType]>([
  ["a choice of objects", move],
  [
    "lengths and counts",
    z.object({ moves: z.array(move).min(1).max(3), 'say "why"': word, none: z.array(word).max(0) }),
  ],
  ["small ranges", z.object({ score: z.int().min(-2).max(11), pair: z.tuple([z.boolean(), word.nullable()]) })],
  ["a bare value", z.int().min(1).max(100)],
  ["a long limit", z.object({ sure: z.boolean(), names: z.array(z.literal(1)).max(5000) })],
  ["a schema that holds itself", chain],
])("keeps %s, on one line", { timeout: 60_000 }, async (_, schema) => {
  const replies = await Promise.all([1, 2, 3, 4, 5, 6].map((seed) => write(schema, seed)));
  for (const { text, cut } of replies) {
    expect([cut, schema.safeParse(JSON.parse(text)).error]).toEqual([false, undefined]);
    expect(text).not.toContain("\n");
  }
  expect(new Set(replies.map(({ text }) => text)).size).toBeGreaterThan(1);
});

it("cuts a reply whose next key would pass the limit", async () => {
  const { cut, used } = await write(z.object({ a: z.literal(1), [`${"long".repeat(9)}`]: word }), 1, 10);
  expect([cut, used?.outputTokens]).toEqual([true, 10]);
});
