import { expect, test } from "vitest";
import { completion, events, type Received, type Served } from "../server.fixture.js";
import { anthropicReply, googleBody, lines, ollamaLine, refusal, served } from "./served.fixture.js";

const SERVED = "openai-compatible:served";
const THINKS = { "/api/show": { capabilities: ["completion", "thinking"] } };
const schema = { type: "object" };

const piecemeal = (text: string) =>
  events([
    ...[...text].map((content) => ({ choices: [{ delta: { content } }] })),
    { choices: [{ delta: {}, finish_reason: "stop" }] },
  ]);

/** Reasons whatever it is told. Ollama sets that apart only when `think` is true. */
function qwen({ body }: Received): Served {
  if (body.think === true)
    return { body: ollamaLine("", true, { message: { content: "No.", thinking: "Floor 45." } }) };
  return lines([ollamaLine("Okay. My floor is 45. So", false), ollamaLine("", true, { done_reason: "length" })]);
}

test.each([THINKS, {}])("neither takes nor streams the cut reasoning of a model that cannot stop", async (about) => {
  const { say, requests, texts } = await served("ollama:qwen3:4b", qwen, { about, stream: true });
  expect(await say({ sentences: 1 })).toEqual({ text: "No.", cut: false });
  await say();
  expect(requests.map(({ body }) => body.think)).toEqual([false, true, true]);
  expect(texts.join()).not.toContain("45");
});

test.each([
  [{ thinking: { values: [true] } }, "none", true],
  [{ ...THINKS["/api/show"], template: "{{ .Thinking }}<|im_start|>assistant\n<think>" }, "none", true],
  [{ ...THINKS["/api/show"], template: "{{ if not $.Think }}<think></think>{{ end }}" }, "medium", false],
  [{ thinking: { values: [false, true] } }, "high", true],
  [{ thinking: { values: ["low", "medium", "high"] } }, "medium", "medium"],
  [{ details: { family: "gptoss" } }, "none", "low"],
  [{ capabilities: ["completion"] }, "high", false],
] as const)("asks Ollama what the model can do: %j at %s effort", async (shown, effort, think) => {
  const { say, requests } = await served("ollama:mine", [{ body: ollamaLine("Yes.") }], {
    about: { "/api/show": shown },
    effort,
  });
  await say();
  expect(requests[0]?.body.think).toBe(think);
});

test("sends gpt-oss a level, without which its JSON is empty", async () => {
  const { say, requests } = await served("ollama:gpt-oss:20b", ({ body }) => ({
    body: ollamaLine(body.think === "low" ? "{}" : ""),
  }));
  expect((await say({ schema })).text).toBe("{}");
  expect(requests).toHaveLength(1);
});

test.each(["<thought>Floor 45.</thought>", "[THINK]Floor 45.[/THINK]", "Floor 45.\n</think>\n"])(
  "streams nothing of %j, in the first reply or a later one",
  async (reasoning) => {
    const { say, texts } = await served(SERVED, [piecemeal(`${reasoning}No.`)], { stream: true });
    expect([(await say()).text, (await say()).text]).toEqual(["No.", "No."]);
    expect(new Set(texts)).toEqual(new Set(["N", "No", "No."]));
  },
);

test("takes no cut reply as an answer, save the whole sentences that were asked for", async () => {
  const { say } = await served(SERVED, [completion("I object. It is dear. And", { finish: "length" })]);
  expect(await say({ sentences: 1 })).toEqual({ text: "", cut: true });
  expect(await say({ prefill: "I object", sentences: 2 })).toEqual({ text: "I object. It is dear.", cut: false });
  expect(await say()).toEqual({ text: "", cut: true });
});

test.each(["model_length", "max_tokens", "abort", "insufficient_system_resource"])(
  "takes no reply that ends with %s",
  async (finish) => {
    const { say } = await served(SERVED, [completion("We accept, unless", { finish }), "No."]);
    expect(await say()).toEqual({ text: "No.", cut: false });
  },
);

test("gives room after a starved reply that comes as a 400, and pays for it", async () => {
  const starved = refusal(400, {
    message: "Could not finish the message because max_tokens or model output limit was reached.",
  });
  const { say, requests, used } = await served("openai:my-deployment", [starved, "Yes."]);
  expect((await say()).text).toBe("Yes.");
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([50, 4196]);
  expect(used[0]).toMatchObject({ outputTokens: 50, estimated: true });
});

test.each([
  ["openai:gpt-5-mini", "none", { reasoning_effort: "minimal", max_completion_tokens: 2098 }],
  ["openai:gpt-5.1", "none", { reasoning_effort: "none" }],
  ["openai:o3", "none", { reasoning_effort: "low" }],
  ["openai-compatible:openai/gpt-oss-120b", "high", { reasoning_effort: "high", max_tokens: 16_434 }],
  ["google:gemini-2.5-flash", "none", { generationConfig: { thinkingConfig: { thinkingBudget: 0 } } }],
  ["google:gemini-2.5-pro", "none", { generationConfig: { thinkingConfig: { thinkingBudget: 128 } } }],
  ["google:gemini-3-pro-preview", "medium", { generationConfig: { thinkingConfig: { thinkingLevel: "low" } } }],
  ["anthropic:claude-opus-5", "medium", { output_config: { effort: "medium" } }],
  ["anthropic:claude-sonnet-4-5", "high", { thinking: { budget_tokens: 8217 }, max_tokens: 16_434 }],
] as const)("gives %s its %s effort, and room from the first request", async (name, effort, body) => {
  const reply = name.startsWith("google") ? { body: googleBody("Yes.", "STOP") } : "Yes.";
  const { say, requests } = await served(name, [name.includes("claude") ? anthropicReply("Yes.") : reply], { effort });
  await say();
  expect(requests.map((request) => request.body)).toMatchObject([body]);
});

test("sends no effort to a model that does not reason, or that rejects it", async () => {
  const plain = await served("openai:gpt-4o-mini", ["Yes."], { effort: "high" });
  const rejected = refusal(400, { message: "Unsupported value: 'reasoning_effort' does not support 'low'" });
  const fussy = await served("openai:gpt-5-pro", [rejected, "Yes."]);
  await Promise.all([plain.say(), fussy.say()]);
  expect([...plain.requests, ...fussy.requests].map(({ body }) => body.reasoning_effort)).toEqual([
    undefined,
    "low",
    undefined,
  ]);
});

test("keeps to the longest reply that the server states", async () => {
  const tooMany = refusal(400, {
    message: "max_tokens is too large. This model supports at most 4096 completion tokens",
  });
  const { say, requests } = await served("openai:gpt-4-turbo", [tooMany, "Yes."]);
  await say({ maxTokens: 8192 });
  await say({ maxTokens: 5000 });
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([8192, 4096, 4096]);
});
