import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { MeterProvider, type MetricReader, PeriodicExportingMetricReader } from "@opentelemetry/sdk-metrics";
import { BasicTracerProvider, BatchSpanProcessor, type SpanProcessor } from "@opentelemetry/sdk-trace-node";
import type { Tracer } from "../core/tracer.js";
import { capturesContent, type Target } from "./targets.js";
import { createTracer } from "./tracer.js";

export interface Telemetry {
  readonly tracer: Tracer;
  /** Reports a number whenever metrics are sent, until the function that it gives is called. */
  gauge(name: string, read: () => Promise<number>): () => void;
  /** Sends what has gathered. False if it did not arrive in the little time that it is given. */
  flush(): Promise<boolean>;
}

const FLUSH_MILLISECONDS = 3000;
const METRICS_MILLISECONDS = 60_000;
/** With no model to wait for, a run makes spans far faster than the SDK's usual queue of 2,048 is sent. */
const SPANS_QUEUED = 32_768;

async function createProcessor({ url, json }: Target): Promise<SpanProcessor> {
  const { OTLPTraceExporter } = await (json
    ? import("@opentelemetry/exporter-trace-otlp-http")
    : import("@opentelemetry/exporter-trace-otlp-proto"));
  // A flush sends all of its batches at once.
  const exporter = new OTLPTraceExporter({ url, concurrencyLimit: 128 });
  return new BatchSpanProcessor(exporter, {
    maxQueueSize: Number(process.env.OTEL_BSP_MAX_QUEUE_SIZE) || SPANS_QUEUED,
  });
}

async function createReader({ url, json }: Target): Promise<MetricReader> {
  const { OTLPMetricExporter } = await (json
    ? import("@opentelemetry/exporter-metrics-otlp-http")
    : import("@opentelemetry/exporter-metrics-otlp-proto"));
  const asked = Number(process.env.OTEL_METRIC_EXPORT_INTERVAL);
  const exportIntervalMillis = asked > 0 ? asked : METRICS_MILLISECONDS;
  return new PeriodicExportingMetricReader({ exporter: new OTLPMetricExporter({ url }), exportIntervalMillis });
}

/** Registers nothing globally, and learns of the machine only what the environment says. */
export async function openTelemetry(traces: Target | undefined, metrics: Target | undefined): Promise<Telemetry> {
  const resource = defaultResource()
    .merge(resourceFromAttributes({ "service.name": "dissensus", "service.instance.id": randomUUID() }))
    .merge(detectResources({ detectors: [envDetector] }));
  const spans = new BasicTracerProvider({ resource, spanProcessors: traces ? [await createProcessor(traces)] : [] });
  const meters = new MeterProvider({ resource, readers: metrics ? [await createReader(metrics)] : [] });
  const meter = meters.getMeter("dissensus");
  return {
    tracer: createTracer(spans.getTracer("dissensus"), meter, capturesContent()),
    gauge(name, read) {
      const gauge = meter.createObservableGauge(name);
      const observe: Parameters<typeof gauge.addCallback>[0] = async (result) => result.observe(await read());
      gauge.addCallback(observe);
      return () => gauge.removeCallback(observe);
    },
    flush: () =>
      Promise.race([
        Promise.all([spans.forceFlush(), meters.forceFlush()]).then(
          () => true,
          () => false,
        ),
        setTimeout(FLUSH_MILLISECONDS, false, { ref: false }),
      ]),
  };
}
