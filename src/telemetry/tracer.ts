import { AsyncLocalStorage } from "node:async_hooks";
import {
  type Attributes,
  type Meter,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  type SpanOptions,
  SpanStatusCode,
  type Tracer as Spans,
  trace,
} from "@opentelemetry/api";
import type { Call } from "../core/store.js";
import type { Tracer } from "../core/tracer.js";
import { getContent, getDetails, getIdentity } from "./genai.js";

/** The conventions' own boundaries: from 1 token by fours, and from 10 ms by twos. */
const powers = (first: number, factor: number) => ({
  explicitBucketBoundaries: Array.from({ length: 14 }, (_, power) => first * factor ** power),
});

/** Each stretch of play is a trace of its own, since one trace for a whole study would be too large to open. */
export function createTracer(spans: Spans, meter: Meter, withContent: boolean): Tracer {
  // Its own context, so that a program which embeds the library keeps the global one for itself.
  const current = new AsyncLocalStorage<{ readonly span: Span; readonly run: string }>();
  const tokens = meter.createHistogram("gen_ai.client.token.usage", { unit: "{token}", advice: powers(1, 4) });
  const seconds = meter.createHistogram("gen_ai.client.operation.duration", { unit: "s", advice: powers(0.01, 2) });
  const stops = meter.createCounter("dissensus.run.stops", { unit: "{run}" });
  const questions = meter.createCounter("dissensus.questions", { unit: "{question}" });
  const cost = meter.createCounter("dissensus.cost", { unit: "{USD}" });

  /** Every time is read from the clock that calls are recorded by, so no child seems to outlast its parent. */
  function startChild(name: string, attributes: Attributes, options?: SpanOptions): Span {
    const parent = current.getStore();
    return spans.startSpan(
      name,
      { startTime: new Date(), ...options, attributes: { "gen_ai.conversation.id": parent?.run, ...attributes } },
      parent ? trace.setSpan(ROOT_CONTEXT, parent.span) : ROOT_CONTEXT,
    );
  }

  function recordCall(name: string, kind: SpanKind, attributes: Attributes, call: Call): void {
    const startTime = new Date(call.startedAt);
    const span = startChild(name, attributes, { kind, startTime });
    if (call.failure) span.setAttribute("error.type", call.failure.code).setStatus({ code: SpanStatusCode.ERROR });
    span.end(new Date(startTime.getTime() + call.milliseconds));
  }

  return {
    async sitting({ id, protocol, part }, work) {
      const attributes = {
        "gen_ai.conversation.id": id,
        "dissensus.protocol": protocol,
        "dissensus.part_of": part?.of,
      };
      const span = spans.startSpan(`run ${protocol}`, { attributes, startTime: new Date() }, ROOT_CONTEXT);
      function recordStop(status: string, code: string | undefined): void {
        const how = { "dissensus.status": status, ...(code && { "dissensus.stop": code }) };
        stops.add(1, { "dissensus.protocol": protocol, ...how });
        if (status === "failed") span.setAttribute("error.type", code ?? "").setStatus({ code: SpanStatusCode.ERROR });
        span.setAttributes(how).end(new Date());
      }
      try {
        const run = await current.run({ span, run: id }, work);
        recordStop(run.status, (run.pause ?? run.failure)?.code);
        return run;
      } catch (error) {
        recordStop("failed", "internal");
        throw error;
      }
    },

    step({ id, actor }, work) {
      const span = startChild(actor === undefined ? "ruling" : "act", {
        "dissensus.step": id,
        "gen_ai.agent.name": actor,
      });
      return current.run({ span, run: current.getStore()?.run ?? "" }, work).finally(() => span.end(new Date()));
    },

    call(call) {
      if (call.kind === "command")
        return recordCall("command", SpanKind.INTERNAL, { "dissensus.call.purpose": call.purpose }, call);
      if (call.kind === "weigh" && call.reply) {
        questions.add(call.hits, { "dissensus.cached": true });
        questions.add(call.request.length - call.hits, { "dissensus.cached": false });
      }
      const { usage } = call;
      // Answered from the cache, or stopped before it was sent.
      if (usage.requests === 0) return;
      const identity = getIdentity(call);
      tokens.record(usage.inputTokens, { ...identity, "gen_ai.token.type": "input" });
      tokens.record(usage.outputTokens, { ...identity, "gen_ai.token.type": "output" });
      seconds.record(call.milliseconds / 1000, identity);
      if (usage.cost) cost.add(usage.cost, identity);
      const kind = identity["gen_ai.provider.name"] === "local" ? SpanKind.INTERNAL : SpanKind.CLIENT;
      const attributes = { ...identity, ...getDetails(call), ...(withContent && getContent(call)) };
      recordCall(`chat ${identity["gen_ai.request.model"]}`, kind, attributes, call);
    },
  };
}
