import { expect, test } from "vitest";
import type { Message } from "../../core/model.js";
import { completion, events, type Served } from "../server.fixture.js";
import { anthropicReply, KEY, ollamaLine, refusal, served } from "./served.fixture.js";

const SERVED = "openai-compatible:served";
const schema = { type: "object", properties: { a: { type: "string" } } };
const turn = (role: Message["role"], content: string): Message => ({ role, content });
const HISTORY = [
  turn("system", "RULES"),
  turn("user", "BRIEF"),
  turn("assistant", "OLDEST"),
  turn("user", "older"),
  turn("assistant", "newer"),
  turn("user", "TASK"),
];

test.each([
  ["<think>Hm.</think>\nTen years.", undefined, "Ten years."],
  ["Hm, well.</think>Ten years.", undefined, "Ten years."],
  ["<think>Hm, and on", undefined, ""],
  ["```text\nTen years.\n```", undefined, "Ten years."],
  ['Here it is:\n```json\n{"a":"b"}\n```\nDone.', schema, '{"a":"b"}'],
  ['{"a":"</think> ```x```"}', schema, '{"a":"</think> ```x```"}'],
  ["<thought>My floor is 45.</thought>Ten years.", undefined, "Ten years."],
  ["[THINK]My floor is 45.[/THINK]Ten years.", undefined, "Ten years."],
  ['export const END = "</think>";', undefined, 'export const END = "</think>";'],
  ['My "move {now}: {"a":"} \\" {"} Good luck {all}.', schema, '{"a":"} \\" {"}'],
  ['Like {"a":"x"}, so: {"a":{"b":1}}', schema, '{"a":{"b":1}}'],
  ['So: {"a":{"b":1}', schema, 'So: {"a":{"b":1}'],
])("finds the answer in %j", async (content, asked, text) => {
  const { say } = await served(SERVED, [content]);
  expect((await say({ schema: asked })).text).toBe(text);
});

test("streams neither tagged reasoning nor an echoed key, even in pieces", async () => {
  const chunks = [...`<think>private</think>Use ${KEY} now`].map((content) => ({ choices: [{ delta: { content } }] }));
  const reply = events([...chunks, { choices: [{ delta: {}, finish_reason: "stop" }] }]);
  const { say, texts } = await served(SERVED, [reply], { stream: true });
  expect((await say()).text).toBe("Use [key] now");
  expect(texts.join("|")).not.toMatch(/<|private|plan/);
});

test("asks for a prefill in words, and returns what the model wrote", async () => {
  const { say, requests } = await served(SERVED, ["I would rather not."]);
  expect((await say({ prefill: "I object, because" })).text).toBe("I would rather not.");
  expect(requests[0]?.body.messages.at(-1)).toEqual(turn("user", expect.stringContaining("I object, because")));
});

test.each<[Served[], string]>([
  [[" it is dear. And more."], "assistant"],
  [["I object, because it is dear. And more."], "assistant"],
  [[refusal(400, { message: "Prefill is off" }), "I object, because it is dear."], "user"],
])("has llama.cpp continue a prefill, when it replies %j", async (replies, role) => {
  const { say, requests } = await served(SERVED, replies, { about: { "/props": { chat_template: "{{ messages }}" } } });
  expect((await say({ prefill: "I object, because", sentences: 1 })).text).toBe("I object, because it is dear.");
  expect(requests.at(-1)?.body.messages.at(-1)).toEqual({ role, content: expect.stringContaining("I object") });
});

test("raises the cap once for cut JSON and never repairs it", async () => {
  const { say, requests } = await served(SERVED, ["Yes.", completion('{"a":"b', { finish: "length" })]);
  await say();
  expect(await say({ schema })).toEqual({ text: "", cut: true });
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([50, 50, 100]);
});

test("gives room to a model whose reasoning ate the cap, pays for both, and remembers", async () => {
  const { say, requests, used, reserved } = await served("openai:gpt-4o-mini", [
    completion("", { finish: "length" }),
    "Yes.",
  ]);
  expect((await say()).text).toBe("Yes.");
  await say();
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([50, 4196, 4146]);
  expect(reserved.map((most) => most.outputTokens)).toEqual([50, 4196, 4146]);
  expect(used[0]?.cost).toBeGreaterThan(0);
});

test("asks once more after an empty reply, which is then a result", async () => {
  const { say, requests } = await served(SERVED, [completion(null)]);
  expect(await say()).toEqual({ text: "", cut: false });
  expect(requests.map(({ body }) => body.seed)).toEqual([7, 8]);
});

test.each(["reasoning", "reasoning_content"])("reports a server that puts its answers in %s", async (field) => {
  const { say } = await served(SERVED, [completion(null, { message: { [field]: "Ten years." } })]);
  await expect(say()).rejects.toMatchObject({ code: "model.reasoning" });
});

test("sets Ollama's window and forbids truncation", async () => {
  const { say, requests } = await served("ollama:qwen3:8b", [{ body: ollamaLine("Yes.") }], { window: 8192 });
  await say();
  expect(requests[0]?.body).toMatchObject({
    model: "qwen3:8b",
    truncate: false,
    options: { num_ctx: 8192, num_predict: 50 },
  });
});

test("notices a prompt cut in silence, but not one that was only cached", async () => {
  const replies = [2050, 12].map((count) => ({ body: ollamaLine("Yes.", true, { prompt_eval_count: count }) }));
  const { say } = await served("ollama:qwen3:8b", replies);
  const messages = [turn("user", "word ".repeat(7900))];
  await expect(say({ messages })).rejects.toMatchObject({ code: "model.window" });
  expect((await say({ messages })).text).toBe("Yes.");
});

test.each<[string, Served]>([
  [
    "a whole rate limit",
    refusal(429, { message: "Request too large: Limit 30000, Requested 31538", code: "rate_limit_exceeded" }),
  ],
  ["the window", refusal(500, { code: 500, type: "exceed_context_size_error", n_prompt_tokens: 5000, n_ctx: 4096 })],
])("shortens history above %s, keeps the rest, and says so", async (_, failure) => {
  const { say, requests, notes } = await served(SERVED, [failure, "Yes.", failure]);
  await say({ messages: HISTORY });
  expect(requests[1]?.prompt).toBe("RULES\nBRIEF\nnewer\nTASK");
  expect(notes.join()).toContain("oldest turns");
  await expect(say()).rejects.toMatchObject({ code: "model.window" });
  expect(requests).toHaveLength(3);
});

test("merges adjacent roles, and begins and ends with the user", async () => {
  const { say, requests } = await served(SERVED, ["Yes."]);
  const roles = ["system", "system", "assistant", "user", "system", "assistant"] as const;
  await say({ messages: roles.map((role, index) => turn(role, `${index}`)) });
  expect(requests[0]?.body.messages.map(({ content }) => content)).toEqual([
    "0\n\n1",
    "Begin.",
    "2",
    "3\n\n4",
    "5",
    "Go on.",
  ]);
});

test.each([refusal(400, { message: "System role not supported" }), refusal(500, { message: "Jinja Exception: no" })])(
  "folds system text into the first turn for a template that refuses it, and tries that once",
  async (failure) => {
    const { say, requests } = await served(SERVED, [failure, "Yes.", failure]);
    await say();
    expect(requests[1]?.body.messages).toEqual([turn("user", "You run the port.\n\nState your terms.")]);
    await expect(say()).rejects.toMatchObject({ code: "model.rejected" });
    expect(requests).toHaveLength(3);
  },
);

test.each(["max_tokens", "temperature", "seed", "stream_options", "stream", "response_format"])(
  "does without a rejected %s, remembers, and says so",
  async (param) => {
    const failure = refusal(400, {
      message: `Unsupported parameter: '${param}'`,
      code: "unsupported_parameter",
      param,
    });
    const { say, requests, notes } = await served(SERVED, ({ body }) => (param in body ? failure : "{}"), {
      stream: true,
    });
    await say({ schema });
    await say({ schema: { ...schema, title: "another" } });
    expect(requests.map(({ body }) => param in body)).toEqual([true, false, false]);
    expect(requests[2]?.body.max_tokens ?? requests[2]?.body.max_completion_tokens).toBe(50);
    expect(notes).toHaveLength(1);
  },
);

test("gives up only the schema that was invalid, and is strict only where it may be", async () => {
  const invalid = refusal(400, { message: "Invalid schema for response_format 'response'" });
  const { say, requests } = await served("openai:gpt-4o-mini", [invalid, "{}"]);
  await say({ schema });
  await say({ schema: { ...schema, required: ["a"], additionalProperties: false } });
  expect(requests.map(({ body }) => body.response_format)).toMatchObject([
    { json_schema: { strict: false } },
    undefined,
    { json_schema: { strict: true } },
  ]);
});

test("sends Claude only a few schemas, and none that changes with each batch of questions", async () => {
  const { say, model, context, requests } = await served("anthropic:claude-sonnet-4-5", [anthropicReply('{"q1":"a"}')]);
  expect(await model.weigh([{ context: [], text: "Which?", choices: ["a", "b"] }], context)).toEqual([[1, 0]]);
  for (const at of [...Array(30).keys(), 0]) await say({ schema: { ...schema, properties: { [`a${at}`]: {} } } });
  const sent = requests.map(({ body }) => JSON.stringify(body.output_config));
  expect([sent[0], new Set(sent.filter(Boolean)).size, sent.at(-1)]).toEqual([undefined, 12, sent[1]]);
});

test.each([null, { prompt_tokens: 0, completion_tokens: 0 }])(
  "estimates and labels usage given as %j",
  async (usage) => {
    const { say, used, reserved } = await served(SERVED, [completion("Ten years.", { usage })]);
    await say();
    expect(used).toMatchObject([
      { inputTokens: reserved[0]?.inputTokens, outputTokens: 4, cost: null, estimated: true },
    ]);
  },
);

test("counts cached tokens as input on every provider, at their own price", async () => {
  const claude = await served("anthropic:claude-sonnet-4-5", [
    anthropicReply("Yes.", {
      input_tokens: 7,
      cache_read_input_tokens: 9000,
      cache_creation_input_tokens: 993,
      output_tokens: 10,
    }),
  ]);
  const usage = { prompt_tokens: 10_000, completion_tokens: 10, prompt_tokens_details: { cached_tokens: 9000 } };
  const gpt = await served("openai:gpt-4o-mini", [completion("Yes.", { usage })]);
  await Promise.all([claude.say(), gpt.say()]);
  expect([...claude.used, ...gpt.used]).toMatchObject(Array(2).fill({ inputTokens: 10_000, cachedTokens: 9000 }));
  expect(claude.used[0]?.cost).toBeCloseTo((7 * 3 + 9000 * 0.3 + 993 * 3.75 + 10 * 15) / 1e6, 9);
});
