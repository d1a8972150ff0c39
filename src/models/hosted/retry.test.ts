import type { ServerResponse } from "node:http";
import { expect, test, vi } from "vitest";
import { completion, events, type Raw, type Served, streamed } from "../server.fixture.js";
import { classify } from "./failure.js";
import { openHosted } from "./open.js";
import {
  anthropicError,
  anthropicReply,
  anthropicStream,
  googleBody,
  lines,
  ollamaLine,
  REQUEST,
  refusal,
  served,
} from "./served.fixture.js";

const OPENAI = "openai:gpt-4o-mini";
const SERVED = "openai-compatible:served";
const CLAUDE = "anthropic:claude-sonnet-4-5";
const GEMINI = "google:gemini-2.5-flash";
const OLLAMA = "ollama:qwen3:8b";
const GOOD: Record<string, Served> = {
  [CLAUDE]: anthropicReply("Yes."),
  [GEMINI]: { body: googleBody("Yes.", "STOP") },
  [OLLAMA]: { body: ollamaLine("Yes.") },
};

function geminiQuota(quotaId: string): Raw {
  const details = [{ violations: [{ quotaId }] }, { retryDelay: "0.002s" }];
  return refusal(429, { code: 429, message: "You exceeded your current quota", status: "RESOURCE_EXHAUSTED", details });
}
const IN_FLIGHT = { code: 402, message: "Budget", metadata: { limit_source: "openrouter_in_flight_budget" } };
const OVERLOADED = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
const chunk = (content: string) => ({ choices: [{ index: 0, delta: { content } }] });

test.each<[string, string, Served]>([
  [
    "a rate limit",
    OPENAI,
    refusal(429, { message: "Limit 10000, Used 8554. Please try again in 2ms.", code: "rate_limit_exceeded" }),
  ],
  ["a limit per minute worded as a quota", GEMINI, geminiQuota("GenerateRequestsPerMinutePerProject")],
  ["a 402 for requests in flight", SERVED, refusal(402, IN_FLIGHT, { "retry-after": "0" })],
  ["an overload", CLAUDE, { status: 529, body: OVERLOADED }],
  ["a full queue", OLLAMA, refusal(503, "server busy, please try again. maximum pending requests exceeded")],
  ["a model that is loading", SERVED, refusal(503, { code: 503, message: "Loading model", type: "unavailable_error" })],
  ["a gateway's error page", SERVED, { status: 502, body: "<html>Bad gateway</html>" }],
  ["an error inside a 200", SERVED, refusal(200, { code: 429, message: "Provider returned error" })],
  ["a choice that ends in an error", SERVED, completion("Half", { finish: "error" })],
  ["an error event", CLAUDE, anthropicStream(["Half"], [OVERLOADED])],
  ["an error as the first event", CLAUDE, events([`event: error\ndata: ${JSON.stringify(OVERLOADED)}`])],
  ["an error chunk", OPENAI, events([chunk("Half"), { error: { message: "Server error", type: "server_error" } }])],
  ["an error line", OLLAMA, lines([ollamaLine("Half", false), { error: "an error was encountered" }])],
  ["a dropped connection", SERVED, (response) => response.destroy()],
])("retries %s", async (_, name, failure) => {
  const { say, requests, reserved, used, texts } = await served(name, [failure, GOOD[name] ?? "Yes."], {
    stream: true,
  });
  expect((await say()).text).toBe("Yes.");
  expect([requests.length, reserved.length, used.length]).toEqual([2, 2, 2]);
  expect(texts.at(-1)).toBe("Yes.");
});

test.each<[string, string, Served]>([
  [
    "an exhausted quota",
    OPENAI,
    refusal(429, { message: "You exceeded your current quota", code: "insufficient_quota" }),
  ],
  [
    "a quota in a stream's first event",
    OPENAI,
    events([{ error: { message: "No", type: "insufficient_quota", code: "insufficient_quota" } }]),
  ],
  ["a daily quota", GEMINI, geminiQuota("GenerateRequestsPerDayPerProject")],
  ["low credit", CLAUDE, anthropicError(400, "invalid_request_error", "Your credit balance is too low")],
  [
    "a spend limit",
    CLAUDE,
    anthropicError(429, "rate_limit_error", "No", { details: { error_code: "enforced_spend_limit_reached" } }),
  ],
  [
    "a usage limit",
    CLAUDE,
    anthropicError(400, "invalid_request_error", "You have reached your specified API usage limits."),
  ],
  ["a spent free tier", SERVED, refusal(403, { code: "AllocationQuota.FreeTierOnly", message: "Exhausted." })],
  ["OpenRouter's limit on a key", SERVED, refusal(403, "Key limit exceeded (total limit).")],
  ["OpenRouter's free day", SERVED, refusal(429, "Rate limit exceeded: free-models-per-day. Add 10 credits")],
  ["xAI's credits", SERVED, refusal(429, "Your team has either used all available credits or reached its limit.")],
  ["Zhipu's balance", SERVED, refusal(429, "Insufficient balance or no resource package. Please recharge.")],
  ["LiteLLM's budget", SERVED, refusal(400, { type: "budget_exceeded", message: "Budget has been exceeded!" })],
  ["Ollama's cloud", "ollama:big-cloud", refusal(429, "you have reached your weekly usage limit")],
  ["a 402", SERVED, refusal(402, { code: 402, message: "Insufficient credits" })],
  ["a 402 in flight with no wait", SERVED, refusal(402, IN_FLIGHT)],
  [
    "a quota in an upstream's raw error",
    SERVED,
    refusal(200, { code: 429, metadata: { raw: '{"code":"insufficient_quota"}' } }),
  ],
])("pauses at once for %s", async (_, name, failure) => {
  const { say, requests } = await served(name, [failure], { stream: true });
  await expect(say()).rejects.toMatchObject({ name: "Pause", code: "model.quota" });
  expect(requests).toHaveLength(1);
});

test("pauses when the retries run out, having recorded no tokens for refusals", async () => {
  const { say, requests, used } = await served(OPENAI, [refusal(500, { message: "Oops" })]);
  await expect(say()).rejects.toMatchObject({ name: "Pause", code: "model.unavailable" });
  expect(requests).toHaveLength(6);
  expect(used).toEqual(Array(6).fill({ requests: 1, inputTokens: 0, outputTokens: 0, cachedTokens: 0, cost: 0 }));
});

test("pauses when a server that has answered goes away", async () => {
  const { say, server } = await served(SERVED, ["Yes."]);
  await say();
  await server.close();
  await expect(say()).rejects.toMatchObject({ name: "Pause", code: "model.unreachable" });
});

test("reads every form of a wait", () => {
  const wait = (headers: Record<string, string>, text = "") => classify(429, text, new Headers(headers)).wait;
  expect(wait({ "retry-after": "90" })).toBe(90_000);
  expect(wait({ "retry-after": "1", "retry-after-ms": "250" })).toBe(250);
  expect(wait({ "retry-after": new Date(Date.now() + 3_600_000).toUTCString() })).toBeGreaterThan(3_000_000);
  expect(wait({}, "Please try again in 1m30.5s.")).toBe(90_500);
  expect(wait({}, '{"retryDelay": "26s"}')).toBe(26_000);
  expect(wait({ "retry-after": "soon" })).toBeUndefined();
});

test("a long wait pauses, and holds back every model at that address", async () => {
  const { say, requests, endpoint, context } = await served(SERVED, [
    refusal(429, "Slow down", { "retry-after": "3600" }),
  ]);
  await expect(say()).rejects.toMatchObject({ name: "Pause", remedy: expect.stringContaining("60 min") });
  const other = await openHosted({ ...endpoint, id: "other" }, { window: 4096 });
  await expect(other.say(REQUEST, context)).rejects.toMatchObject({ code: "model.rate-limit" });
  await other.close();
  expect(requests).toHaveLength(1);
});

/** Holds every request until the test answers it. */
function holding() {
  const held: ServerResponse[] = [];
  const answer = ({ status = 200, body }: Raw) => held.shift()?.writeHead(status).end(JSON.stringify(body));
  return { held, answer, script: [(response: ServerResponse) => void held.push(response)] };
}

test("caps requests in flight, and halves the cap when slots share a window", async () => {
  const { held, answer, script } = holding();
  const { say, reserved, used } = await served(SERVED, script);
  const replies = Promise.all(Array.from({ length: 6 }, () => say()));
  await vi.waitUntil(() => held.length === 4, 5000);
  expect(reserved).toHaveLength(4);
  answer(refusal(500, { code: 500, message: "Context size has been exceeded." }));
  await vi.waitUntil(() => used.length === 1, 5000);
  let most = 0;
  for (let done = 0; done < 6; done++) {
    await vi.waitUntil(() => held.length > 0 && used.length > done, 5000);
    if (done > 0) most = Math.max(most, reserved.length - used.length);
    answer(completion("Yes."));
  }
  expect(await replies).toHaveLength(6);
  expect(most).toBe(2);
});

test("an interruption stops requests in flight and in the queue, and settles what was sent", async () => {
  const { held, script } = holding();
  const { say, controller, used, requests } = await served(OLLAMA, script);
  const results = Promise.allSettled([say(), say()]);
  await vi.waitUntil(() => held.length === 1, 5000);
  controller.abort("stop");
  expect(await results).toMatchObject([{ reason: "stop" }, { reason: "stop" }]);
  expect([requests.length, used.length]).toEqual([1, 1]);
});

test("skips keep-alive comments", async () => {
  const reply = streamed("Yes.");
  const { say } = await served(SERVED, [{ ...reply, body: `: PROCESSING\n\n${reply.body}` }], { stream: true });
  expect((await say()).text).toBe("Yes.");
});

test("pauses at the deadline when only keep-alives come", async () => {
  const silent: Served = (response) => response.writeHead(200, events([]).headers).write(": PROCESSING\n\n");
  const { say, used } = await served(SERVED, [silent], { stream: true, patience: { deadline: 100 } });
  await expect(say()).rejects.toMatchObject({ name: "Pause", code: "model.timeout" });
  expect(used).toMatchObject([{ estimated: true }]);
});

test("follows no redirect", async () => {
  const { say, requests } = await served(SERVED, [{ status: 307, headers: { location: "/elsewhere" }, body: "" }]);
  await expect(say()).rejects.toMatchObject({ code: "model.format", message: expect.stringContaining("/elsewhere") });
  expect(requests).toHaveLength(1);
});
