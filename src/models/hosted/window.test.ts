import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { resolveModel } from "../open.js";
import { modelServer } from "../server.fixture.js";
import { refusal, served } from "./served.fixture.js";

afterEach(() => vi.unstubAllEnvs());

const SERVED = "openai-compatible:big";
const list = (...data: object[]) => ({ data });
const show = (trained: number, parameters?: string) => ({
  "/api/show": { parameters, model_info: { "x.rope.original_context_length": 999, "x.context_length": trained } },
});

test.each([
  [
    "vLLM",
    SERVED,
    { "/v1/models": list({ id: "other", max_model_len: 999 }, { id: "big", max_model_len: 65_536 }) },
    65_536,
  ],
  ["OpenRouter", SERVED, { "/v1/models": list({ id: "big", context_length: 131_072 }) }, 131_072],
  [
    "llama.cpp's list",
    SERVED,
    { "/v1/models": list({ id: "a.gguf", owned_by: "llamacpp", meta: { n_ctx: 3072 } }) },
    3072,
  ],
  ["llama.cpp's props", SERVED, { "/props": { default_generation_settings: { n_ctx: 2048 } } }, 2048],
  [
    "LM Studio",
    SERVED,
    { "/api/v0/models": list({ id: "big", max_context_length: 99_999, loaded_context_length: 4096 }) },
    4096,
  ],
  ["Ollama, for a short model", "ollama:old", show(2048), 2048],
  ["Ollama, within a desktop's memory", "ollama:new", show(262_144), 16_384],
  ["Ollama's Modelfile", "ollama:mine", show(262_144, 'stop "x"\nnum_ctx     40000'), 40_000],
  [
    "a server with a small model",
    "openai-compatible:1b",
    { "/v1/models": list({ id: "1b", max_model_len: 65_536 }) },
    4096,
  ],
  ["a server that says nothing", SERVED, { "/v1/models": list({ id: "big", context_length: "long" }) }, 8192],
])("learns the window from %s", async (_, name, about, window) => {
  const server = await modelServer([], about);
  onTestFinished(server.close);
  expect((await resolveModel(name, { baseUrl: server.url, askServer: true })).profile?.window).toBe(window);
  expect(server.requests).toEqual([]);
});

test.each([
  ["openai:gpt-4", 8192],
  ["openai:gpt-4o-mini", 128_000],
  ["anthropic:claude-sonnet-4-5", 200_000],
  ["google:gemini-2.5-flash", 200_000],
])("finds the window of %s in the catalogue", async (name, window) => {
  expect((await resolveModel(name, { skipKeyCheck: true })).profile?.window).toBe(window);
});

test.each([
  "Trying to keep the first 9120 tokens when context the overflows. However, the model is loaded with context length of only 4096 tokens",
  "The number of tokens to keep from the initial prompt is greater than the context length (n_keep: 9120>= n_ctx: 4096).",
  "This model's maximum context length is 4096 tokens. However, you requested 9120 tokens.",
  "Reached context length of 4096 tokens with model (arch: llama) that does not currently support mid-generation context overflow",
  "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4096. Given: 9120 `inputs` tokens",
  "Range of input length should be [1, 4096]",
  "Prompt contains 9120 tokens, too large for model with 4096 maximum context length",
  "This model's maximum prompt length is 4096 but the request contains 9120 tokens.",
  "Your request exceeded model token limit: 4096",
  "input length and `max_tokens` exceed context limit: 9120 + 9 > 4096",
  "prompt is too long: 9120 tokens > 4096 maximum",
  { type: "exceed_context_size_error", n_prompt_tokens: 9120, n_ctx: 4096 },
])("learns the window from %j", async (error) => {
  const { model, context } = await served(SERVED, [refusal(400, error)]);
  const onWindow = vi.fn();
  const request = { messages: [{ role: "user", content: "Long." }], maxTokens: 9, temperature: 0, seed: 1 } as const;
  await expect(model.say(request, { ...context, onWindow })).rejects.toMatchObject({ code: "model.window" });
  expect(onWindow).toHaveBeenCalledWith(4096);
});
