import { inspect } from "node:util";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import type { Profile } from "../core/profile.js";
import { resolveEndpoint } from "./endpoint.js";
import { KEY, REQUEST } from "./hosted/served.fixture.js";
import { openModel, readPrice, resolveModel } from "./open.js";
import { modelServer } from "./server.fixture.js";

beforeEach(() => {
  const ours = /^(OPENAI|ANTHROPIC|GEMINI|GOOGLE|OLLAMA)_/;
  for (const name of Object.keys(process.env)) if (ours.test(name)) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

test("resolves none and local", async () => {
  expect(await resolveModel("none", {})).toEqual({ name: "none", profile: null, priced: true });
  expect((await resolveModel("local", {})).name).toMatch(/^local:.+\/.+/);
  expect((await resolveModel("local:HuggingFaceTB/SmolLM2-360M-Instruct", {})).profile).toMatchObject({
    latitude: "guided",
    weighing: "tokens",
    window: 4096,
  });
});

test.each([
  ["ollama:qwen3:1.7b", "guided"],
  ["ollama:llama3.2:3b-instruct-q4_K_M", "guided"],
  ["ollama:smollm2:360m", "guided"],
  ["ollama:gemma3n:e2b", "guided"],
  ["ollama:qwen3:8b", "free"],
  ["ollama:qwen3:30b-a3b", "free"],
  ["ollama:Qwen2.5-7B-Instruct-1M", "free"],
  ["ollama:mixtral:8x3b", "free"],
  ["ollama:llama3-4bit", "free"],
  ["openai:gpt-4o-mini", "free"],
  ["local:Qwen/Qwen3-4B-GGUF:Q4_K_M", "free"],
  ["local:someone/tuned", "guided"],
])("%s plays %s", async (name, latitude) => {
  expect((await resolveModel(name, { skipKeyCheck: true })).profile?.latitude).toBe(latitude);
});

test.each([
  ["opnai:gpt-4o", 'Did you mean "openai:gpt-4o"?'],
  ["Ollama:qwen3:8b", 'Did you mean "ollama:qwen3:8b"?'],
  ["claude-sonnet-4-5", 'Did you mean "anthropic:claude-sonnet-4-5"?'],
  ["openai/gpt-4o", 'Did you mean "openai:gpt-4o"?'],
  ["locl", 'Did you mean "local"?'],
  ["openai:", "openai:<id>"],
  ["constructor:x", "openai:<id>"],
  ["", "openai:<id>"],
])("refuses the name %j", async (name, remedy) => {
  await expect(resolveModel(name, {})).rejects.toMatchObject({
    code: "input.model",
    remedy: expect.stringContaining(remedy),
  });
});

test.each([
  ["openai:gpt-4o-mini", "OPENAI_API_KEY"],
  ["anthropic:claude-sonnet-4-5", "ANTHROPIC_API_KEY"],
  ["google:gemini-2.5-flash", "GEMINI_API_KEY"],
])("%s needs %s, except to be checked", async (name, variable) => {
  await expect(resolveModel(name, {})).rejects.toMatchObject({
    code: "input.key",
    message: expect.stringContaining(variable),
  });
  expect((await resolveModel(name, { skipKeyCheck: true })).priced).toBe(true);
  vi.stubEnv(variable, `${KEY}\r\n`);
  expect((await resolveModel(name, {})).name).toBe(name);
  vi.stubEnv(variable, `“${KEY}”`);
  await expect(resolveModel(name, {})).rejects.toMatchObject({ code: "input.key" });
});

test.each([
  undefined,
  "",
  "localhost:8000",
  "ftp://host",
  `http://me:${KEY}@host`,
  `http://host/v1?key=${KEY}`,
  `http://host/${KEY}/v1`,
])("refuses the address %j without repeating a key", async (baseUrl) => {
  vi.stubEnv("OPENAI_COMPATIBLE_API_KEY", KEY);
  const error = await resolveModel("openai-compatible:x", { baseUrl }).catch((thrown) => thrown);
  expect(error.code).toBe("input.base-url");
  expect(inspect(error)).not.toContain(KEY);
});

test.each([
  ["0.0.0.0", "http://127.0.0.1:11434"],
  [":9000", "http://127.0.0.1:9000"],
  ["box", "http://box:11434"],
  ["https://box/v1/", "https://box"],
])("reads OLLAMA_HOST=%s", (host, url) => {
  vi.stubEnv("OLLAMA_HOST", host);
  expect(resolveEndpoint({ kind: "ollama", id: "x" }, {}).url).toBe(url);
});

test("opens a self-served model with no request, and keeps OpenAI's key from it", async () => {
  vi.stubEnv("OPENAI_API_KEY", KEY);
  const server = await modelServer(["Ten years."]);
  onTestFinished(server.close);
  const baseUrl = new URL(server.url).origin;
  const { name, profile, priced } = await resolveModel("openai-compatible:gpt-4o", { baseUrl });
  const model = await openModel(name, { profile: profile as Profile, baseUrl, folder: "unused" });
  expect([priced, server.requests.length]).toEqual([false, 0]);
  const reply = await model.say(REQUEST, { signal: new AbortController().signal, reserve: async () => async () => {} });
  await model.close();
  expect(reply.text).toBe("Ten years.");
  expect(server.requests[0]?.path).toBe("/v1/chat/completions");
  expect(server.requests[0]?.headers.authorization).toBeUndefined();
});

test("prices what it knows, and a total as its separate requests", async () => {
  const tokens = { inputTokens: 1_000_000, outputTokens: 0, requests: 1000 };
  const names = ["none", "local", "ollama:qwen3:8b", "openai:no-such-model", "openai-compatible:gpt-4o"];
  expect(await Promise.all(names.map((name) => readPrice(name, tokens)))).toEqual([0, 0, 0, null, null]);
  expect(await readPrice("openai:gpt-4o", { inputTokens: 1000, outputTokens: 0, requests: 3 })).toBeCloseTo(0.0025, 9);
  expect(await readPrice("google:gemini-2.5-pro", tokens)).toBeCloseTo(1.25);
  expect(await readPrice("google:gemini-2.5-pro", { ...tokens, requests: 1 })).toBeCloseTo(2.5);
});
