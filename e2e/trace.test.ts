import { expect, onTestFinished, test } from "vitest";
import { MILL } from "../bench/team/team.js";
import { compareTrace, openReceiver } from "../bench/team/trace.js";
import { completion } from "../src/models/server.fixture.js";
import { user } from "./cli.fixture.js";
import { mock, steady } from "./mock.fixture.js";

const STANCE = "A still wheel grinds nothing";

async function traced(env: Record<string, string> = {}) {
  const receiver = await openReceiver();
  onTestFinished(receiver.close);
  // Each call has counts of its own, so that a span cannot pass for another's.
  const model = await mock((request) => {
    const usage = { prompt_tokens: request.prompt.length, completion_tokens: model.requests.length };
    return request.body.stream ? steady(request) : completion(steady(request), { usage });
  });
  const { cli, write, stored } = user({ ...receiver.env, ...env });
  write("mill.json", JSON.stringify(MILL));
  const { status, stderr, json } = await cli("run", "mill.json", "--json", ...model.guided);
  expect(status).toBe(0);
  const { id } = json();
  const trace = await stored(async (store) => compareTrace(receiver.spans, await store.run(id), await store.calls(id)));
  return { ...receiver, trace, stderr, sent: receiver.bodies.join() };
}

test("a run's trace has each call under its step with its tokens, and no prompt", async () => {
  const { trace, metrics, sent } = await traced();
  const { steps, calls, stored } = trace;
  expect(Math.min(steps, calls)).toBeGreaterThan(3);
  expect(trace).toMatchObject({ traces: 1, roots: 1, stepsUnderRoot: steps, traced: stored });
  expect(trace).toMatchObject({ callSpans: calls, underTheirStepWithTheirTokens: calls });
  expect([...metrics]).toEqual(expect.arrayContaining(["gen_ai.client.token.usage", "dissensus.run.stops"]));
  expect(sent).not.toContain(STANCE);
});

test("prompts are sent when asked for, and protobuf is the default", async () => {
  const asked = { OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: "true", OTEL_EXPORTER_OTLP_PROTOCOL: "" };
  const { sent, spans } = await traced(asked);
  expect([sent.includes(STANCE), spans]).toEqual([true, []]);
});

test("a setting that cannot be used is a warning, and stops no run", async () => {
  const { stderr, bodies } = await traced({ OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" });
  expect([stderr, bodies]).toEqual([expect.stringContaining("No traces are sent"), []]);
});
