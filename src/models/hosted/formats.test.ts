import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { Pause } from "../../core/errors.js";
import { completion, events, streamed } from "../server.fixture.js";
import {
  anthropicError,
  anthropicReply,
  anthropicStream,
  googleBody,
  KEY,
  lines,
  ollamaLine,
  refusal,
  served,
} from "./served.fixture.js";

const openai = {
  path: "/v1/chat/completions",
  header: "authorization",
  whole: (text: string) => completion(text),
  stream: streamed("Ten years."),
  unfinished: events([{ choices: [{ index: 0, delta: { content: "Nine" } }] }]),
  badKey: refusal(401, { message: `Incorrect API key provided: ${KEY}`, code: "invalid_api_key" }),
  unknown: refusal(404, { message: "The model `x` does not exist", code: "model_not_found" }),
  schemaField: "response_format",
};

describe.each([
  { name: "openai:gpt-4o-mini", ...openai },
  { name: "openai-compatible:served", ...openai },
  {
    name: "anthropic:claude-sonnet-4-5",
    path: "/v1/messages",
    header: "x-api-key",
    whole: (text: string) => anthropicReply(text),
    stream: anthropicStream(["Ten", " years."]),
    unfinished: anthropicStream(["Nine"], []),
    badKey: anthropicError(401, "authentication_error", `invalid x-api-key ${KEY}`),
    unknown: anthropicError(404, "not_found_error", "model: x"),
    schemaField: "output_config",
  },
  {
    name: "google:gemini-2.5-flash",
    path: "/v1/models/gemini-2.5-flash:generateContent",
    header: "x-goog-api-key",
    whole: (text: string) => ({ body: googleBody(text, "STOP") }),
    stream: events([googleBody("Ten"), googleBody(" years.", "STOP")]),
    unfinished: events([googleBody("Nine")]),
    badKey: refusal(400, { code: 400, message: `API key not valid: ${KEY}`, status: "INVALID_ARGUMENT" }),
    unknown: refusal(404, { code: 404, message: "models/x is not found", status: "NOT_FOUND" }),
    schemaField: "responseSchema",
  },
  {
    name: "ollama:qwen3:8b",
    path: "/api/chat",
    header: "authorization",
    whole: (text: string) => ({ body: ollamaLine(text) }),
    stream: lines([ollamaLine("Ten", false), ollamaLine(" years.")]),
    unfinished: lines([ollamaLine("Nine", false)]),
    badKey: refusal(401, `unauthorized: ${KEY}`),
    unknown: refusal(404, "model 'qwen3:8b' not found"),
    schemaField: "format",
  },
])("$name", ({ name, path, header, whole, stream, unfinished, badKey, unknown, schemaField }) => {
  test("answers in one request, with its key and without streaming", async () => {
    const { say, requests, used } = await served(name, [whole("Ten years.")]);
    expect(await say()).toEqual({ text: "Ten years.", cut: false });
    expect(requests.map((request) => request.path)).toEqual([path]);
    expect(requests[0]?.headers[header]).toContain(KEY);
    expect(requests[0]?.body.stream).toBeFalsy();
    expect(used).toMatchObject([{ requests: 1, inputTokens: 100, outputTokens: 10 }]);
    expect(used[0]?.estimated).toBeUndefined();
  });

  test("streams the whole text so far, once a reply has shown that it does not begin with reasoning", async () => {
    const { say, texts, used } = await served(name, [stream], { stream: true });
    await say();
    expect((await say()).text).toBe("Ten years.");
    expect(texts).toEqual(["Ten years.", "Ten", "Ten years."]);
    expect(used[0]).toMatchObject({ inputTokens: 100, outputTokens: 10 });
  });

  test.each([true, false])("reads a reply in the form that it did not ask for (stream: %s)", async (asked) => {
    const { say, requests } = await served(name, [asked ? whole("Ten years.") : stream], { stream: asked });
    expect((await say()).text).toBe("Ten years.");
    expect(requests).toHaveLength(1);
  });

  test("retracts a stream without an end, counts it by estimate, and asks again", async () => {
    const { say, texts, used } = await served(name, [stream, unfinished, stream], { stream: true });
    await say();
    await say();
    expect(texts.slice(1)).toEqual(["Nine", "", "Ten", "Ten years."]);
    expect(used[1]).toMatchObject({ estimated: true, outputTokens: 2 });
  });

  test("retries a connection dropped in the middle of a stream", async () => {
    const { say } = await served(
      name,
      [
        (response) => response.writeHead(200, unfinished.headers).write(unfinished.body, () => response.destroy()),
        stream,
      ],
      { stream: true },
    );
    expect((await say()).text).toBe("Ten years.");
  });

  test("sends a schema natively and in the prompt", async () => {
    const { say, requests } = await served(name, [whole('{"years":10}')]);
    const schema = { type: "object", properties: { years: { type: "number" } } };
    expect((await say({ schema })).text).toBe('{"years":10}');
    expect(JSON.stringify(requests[0]?.body)).toContain(`"${schemaField}":{`);
    expect(JSON.stringify(requests[0]?.body)).toContain(JSON.stringify(JSON.stringify(schema)).slice(1, -1));
  });

  test("names the variable of a refused key at once, and never the key", async () => {
    const { say, requests, endpoint } = await served(name, [badKey]);
    const error = await say().catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "model.key", remedy: expect.stringContaining(endpoint.keyVariable) });
    expect(inspect(error, { depth: null })).not.toContain(KEY);
    expect(requests).toHaveLength(1);
  });

  test("reports an unknown model at once", async () => {
    const { say, requests } = await served(name, [unknown]);
    await expect(say()).rejects.toMatchObject({ code: "model.unknown" });
    expect(requests).toHaveLength(1);
  });

  test("reports an unreachable server at once", async () => {
    const { say, server, reserved } = await served(name, []);
    await server.close();
    await expect(say()).rejects.toMatchObject({ name: "DissensusError", code: "model.unreachable" });
    expect(reserved).toHaveLength(1);
  });

  test("reports a web page where the API should be", async () => {
    const { say } = await served(name, [{ headers: { "content-type": "text/html" }, body: "<html>Hi</html>" }], {
      stream: true,
    });
    await expect(say()).rejects.toMatchObject({ code: "model.format" });
  });

  test("makes no request that the budget refuses, retries included", async () => {
    let left = 3;
    const beforeReserve = () => {
      if (left-- <= 0) throw new Pause("budget", "Spent.", "Raise it.");
    };
    const { say, requests, used } = await served(name, [refusal(500, "Oops")], { beforeReserve });
    const results = await Promise.allSettled([say(), say()]);
    expect(results).toMatchObject([{ reason: { code: "budget" } }, { reason: { code: "budget" } }]);
    expect([requests.length, used.length]).toEqual([3, 3]);
  });
});
