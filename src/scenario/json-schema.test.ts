import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { SCENARIO_FORMATS } from "../app/descriptors.js";
import { HARBOUR } from "./harbour.fixture.js";
import { buildJsonSchema } from "./json-schema.js";
import { bundledScenarios } from "./read.js";

const shape = await buildJsonSchema(SCENARIO_FORMATS);
const schema = z.fromJSONSchema(shape);

test("scenario.schema.json is current; `npx vitest run src/scenario --update` writes it again", async () => {
  await expect(`${JSON.stringify(shape, null, 2)}\n`).toMatchFileSnapshot("../../scenario.schema.json");
});

test("an editor accepts the bundled scenarios and the shorthands, and flags a misspelt key", async () => {
  for (const name of await bundledScenarios()) {
    const text = await readFile(new URL(`../../scenarios/${name}.yaml`, import.meta.url), "utf8");
    expect(schema.safeParse(parse(text)).error, name).toBeUndefined();
  }
  const harbour = parse(HARBOUR);
  const short = { chair: "Ada", topics: ["Who pays?", { question: "Rent?", options: [80, 90] }] };
  expect(schema.safeParse({ ...harbour, ...short, injects: [{ to: "Port", text: "News." }] }).error).toBeUndefined();
  expect(schema.safeParse({ ...harbour, ronuds: 2 }).success).toBe(false);
});
