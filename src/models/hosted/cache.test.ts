import { expect, test } from "vitest";
import type { Message } from "../../core/model.js";
import { completion } from "../server.fixture.js";
import { anthropicReply, googleBody, refusal, served } from "./served.fixture.js";

const OPENING: Message[] = [
  { role: "system", content: "You run the port.", opensChat: true },
  { role: "user", content: "State your terms." },
];
const GROWN: Message[] = [...OPENING, { role: "assistant", content: "Ten years." }, { role: "user", content: "Why?" }];
const marked = (text: string) => [{ type: "text", text, cache_control: { type: "ephemeral" } }];

test("Claude's chat is marked at its system text and its last turn, and a single prompt is not", async () => {
  const { say, requests } = await served("anthropic:claude-sonnet-4-5", [anthropicReply("Yes.")]);
  await say({ messages: GROWN });
  await say();
  const [chat, single] = requests.map(({ body }) => body);
  expect(chat?.system).toEqual(marked("You run the port."));
  expect(chat?.messages.at(-1)?.content).toEqual(marked("Why?"));
  expect(JSON.stringify(chat).match(/cache_control/g)).toHaveLength(2);
  expect(JSON.stringify(single)).not.toContain("cache_control");
});

test.each(["anthropic:claude-sonnet-4-5", "openai-compatible:anthropic/claude-sonnet-4.5"])(
  "what seats share is marked apart for %s, with the schema before it",
  async (name) => {
    const isDirect = name.startsWith("anthropic");
    const { say, requests } = await served(name, [isDirect ? anthropicReply("{}") : "{}"]);
    const system: Message = {
      role: "system",
      content: "Be brief. You run the port.",
      opensChat: true,
      sharedLength: 9,
    };
    await say({ messages: GROWN.with(0, system), schema: { type: "object" } });
    const body = requests[0]?.body;
    expect(isDirect ? body?.system : body?.messages[0]?.content).toEqual([
      ...marked('Reply with JSON only, of this type:\n{"type":"object"}\n\nBe brief.'),
      ...marked(" You run the port."),
    ]);
  },
);

test("behind a gateway Claude is marked too, and other models are sent plain text", async () => {
  const claude = await served("openai-compatible:anthropic/claude-sonnet-4.5", ["Yes."]);
  const other = await served("openai-compatible:meta-llama/llama-3.3-70b", ["Yes."]);
  await Promise.all([claude, other].map(({ say }) => say({ messages: GROWN })));
  expect(claude.requests[0]?.body.messages.map(({ content }) => content)).toEqual([
    marked("You run the port."),
    "State your terms.",
    "Ten years.",
    marked("Why?"),
  ]);
  expect(JSON.stringify(other.requests[0]?.body)).not.toMatch(/cache|opensChat/);
});

test("OpenAI gets one key for each chat, however it grows", async () => {
  const { say, requests } = await served("openai:gpt-4o", ["Yes."]);
  const another = OPENING.with(0, { role: "system", content: "You run the ferry.", opensChat: true });
  for (const messages of [OPENING, GROWN, another]) await say({ messages });
  const [first, grown, other] = requests.map(({ body }) => body.prompt_cache_key);
  expect(first).toMatch(/^[0-9a-f]{32}$/);
  expect(grown).toBe(first);
  expect(other).not.toBe(first);
});

test("a server that rejects the key is no longer sent it", async () => {
  const rejection = refusal(400, { message: "Unrecognized request argument supplied: prompt_cache_key" });
  const { say, requests } = await served("openai:gpt-4o", [rejection, "Yes."]);
  expect((await say({ messages: OPENING })).text).toBe("Yes.");
  await say({ messages: GROWN });
  expect(requests.map(({ body }) => "prompt_cache_key" in body)).toEqual([true, false, false]);
});

test("with a schema, a chat as it is sent still begins with the whole of the one before", async () => {
  const { say, requests } = await served("openai-compatible:any", ["{}"]);
  for (const messages of [OPENING, GROWN]) await say({ messages, schema: { type: "object" } });
  const [first, grown] = requests;
  expect(first?.prompt).toContain('{"type":"object"}');
  expect(grown?.body.messages.slice(0, 2)).toEqual(first?.body.messages);
});

const reporting = (usage: object) =>
  completion("Yes.", { usage: { prompt_tokens: 1000, completion_tokens: 10, ...usage } });
const DETAILS = { prompt_tokens_details: { cached_tokens: 700, cache_write_tokens: 200 } };
const CLAUDE = anthropicReply("Yes.", {
  input_tokens: 100,
  cache_read_input_tokens: 700,
  cache_creation_input_tokens: 200,
  output_tokens: 10,
});
const usageMetadata = { promptTokenCount: 1000, cachedContentTokenCount: 700, candidatesTokenCount: 10 };

test.each([
  ["anthropic:claude-sonnet-4-5", CLAUDE, 200],
  ["openai:gpt-4o", reporting(DETAILS), 200],
  ["openai-compatible:anthropic/claude-sonnet-4.5", reporting(DETAILS), 200],
  ["openai-compatible:deepseek-chat", reporting({ prompt_cache_hit_tokens: 700 }), undefined],
  ["google:gemini-2.0-flash", { body: { ...googleBody("Yes.", "STOP"), usageMetadata } }, undefined],
])("the cached tokens of %s are read", async (name, reply, written) => {
  const { say, used } = await served(name, [reply]);
  await say({ messages: GROWN });
  expect(used).toMatchObject([{ inputTokens: 1000, cachedTokens: 700 }]);
  expect(used[0]?.cacheWriteTokens).toBe(written);
});

test("reads and writes cost their own prices, and a budget reserves for writing the whole chat", async () => {
  const { say, used, reserved } = await served("anthropic:claude-sonnet-4-5", [CLAUDE]);
  await say({ messages: GROWN });
  expect(used[0]?.cost).toBeCloseTo((100 * 3 + 700 * 0.3 + 200 * 3.75 + 10 * 15) / 1e6, 9);
  const { inputTokens = 0, outputTokens = 0, cost } = reserved[0] ?? {};
  expect(cost).toBeCloseTo((inputTokens * 3.75 + outputTokens * 15) / 1e6, 9);
});

test("where a write has no price of its own, it costs what plain input does", async () => {
  const { say, used } = await served("openai:gpt-4o", [reporting(DETAILS)]);
  await say({ messages: GROWN });
  expect(used[0]?.cost).toBeCloseTo((300 * 2.5 + 700 * 1.25 + 10 * 10) / 1e6, 9);
});
