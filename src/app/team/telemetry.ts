import { traceWith } from "../../core/tracer.js";
import type { Telemetry } from "../../telemetry/open.js";
import { findTarget } from "../../telemetry/targets.js";
import { warn } from "./warn.js";

let started: Promise<Telemetry | undefined> | undefined;

async function start(): Promise<Telemetry | undefined> {
  const [traces, metrics] = [findTarget("traces", warn), findTarget("metrics", warn)];
  if (!traces && !metrics) return undefined;
  const opened = await (await import("../../telemetry/open.js")).openTelemetry(traces, metrics);
  traceWith(opened.tracer);
  return opened;
}

/** The process's telemetry. Nothing of it is loaded unless the environment names a receiver. */
export function getTelemetry(): Promise<Telemetry | undefined> {
  started ??= start();
  return started;
}

export async function flushTelemetry(): Promise<void> {
  if ((await (await started)?.flush()) === false)
    warn("Some telemetry did not arrive. Check the receiver at OTEL_EXPORTER_OTLP_ENDPOINT.");
}
