import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Call, RunRecord } from "../../src/core/store.js";

interface Span {
  readonly traceId: string;
  readonly spanId: string;
  readonly parentSpanId?: string;
  readonly name: string;
  readonly attributes: Readonly<Record<string, unknown>>;
}

/** Takes OTLP as JSON on a loopback port. */
export async function openReceiver() {
  const [bodies, spans, metrics]: [string[], Span[], Set<string>] = [[], [], new Set()];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    bodies.push(body);
    const { resourceSpans = [], resourceMetrics = [] } = body.startsWith("{") ? JSON.parse(body) : {};
    for (const { scopeSpans } of resourceSpans) {
      for (const span of scopeSpans[0].spans) {
        const pairs = span.attributes.map(({ key, value }: { key: string; value: object }) => [
          key,
          Object.values(value)[0],
        ]);
        spans.push({ ...span, attributes: Object.fromEntries(pairs) });
      }
    }
    for (const { scopeMetrics } of resourceMetrics) for (const { name } of scopeMetrics[0].metrics) metrics.add(name);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    ...{ bodies, spans, metrics },
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: endpoint, OTEL_EXPORTER_OTLP_PROTOCOL: "http/json" },
    close(): void {
      server.close().closeAllConnections();
    },
  };
}

/** Holds a run's spans against what the store has of it. */
export function compareTrace(all: readonly Span[], { id, usage }: RunRecord, calls: readonly Call[]) {
  const spans = all.filter(({ attributes }) => attributes["gen_ai.conversation.id"] === id);
  const roots = spans.filter(({ parentSpanId }) => !parentSpanId);
  const steps = spans.filter(({ name }) => name === "act" || name === "ruling");
  const chats = spans.filter(({ name }) => name.startsWith("chat "));
  const stepOf = new Map(steps.map(({ spanId, attributes }) => [spanId, attributes["dissensus.step"]]));
  const tokens = (span: Span, kind: string): number => Number(span.attributes[`gen_ai.usage.${kind}_tokens`]);
  const sent = calls.filter((call) => call.usage.requests > 0);
  const unmatched = chats.map((span) =>
    [stepOf.get(span.parentSpanId ?? ""), tokens(span, "input"), tokens(span, "output")].join(),
  );
  const matched = sent.filter(({ step, usage }) => {
    const at = unmatched.indexOf([step, usage.inputTokens, usage.outputTokens].join());
    return at >= 0 && unmatched.splice(at, 1);
  });
  const total = (kind: string): number => chats.reduce((sum, span) => sum + tokens(span, kind), 0);
  return {
    ...{ traces: new Set(spans.map(({ traceId }) => traceId)).size, roots: roots.length, steps: steps.length },
    stepsUnderRoot: steps.filter(({ parentSpanId }) => parentSpanId === roots[0]?.spanId).length,
    ...{ calls: sent.length, callSpans: chats.length, underTheirStepWithTheirTokens: matched.length },
    traced: { inputTokens: total("input"), outputTokens: total("output") },
    stored: { inputTokens: usage.inputTokens, outputTokens: usage.outputTokens },
  };
}
