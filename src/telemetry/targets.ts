export interface Target {
  readonly url: string;
  readonly json: boolean;
}

function read(name: string): string | undefined {
  return process.env[`OTEL_${name}`]?.trim() || undefined;
}

/**
 * Where OpenTelemetry's standard variables send a signal. There is no default address, so nothing is sent unasked.
 * They are often set for a whole machine, so one that cannot be used is a warning and stops no run.
 */
export function findTarget(signal: "traces" | "metrics", warn: (message: string) => void): Target | undefined {
  const name = signal.toUpperCase();
  if (read("SDK_DISABLED")?.toLowerCase() === "true" || read(`${name}_EXPORTER`) === "none") return undefined;
  const base = read("EXPORTER_OTLP_ENDPOINT");
  const url = read(`EXPORTER_OTLP_${name}_ENDPOINT`) ?? (base && `${base.replace(/\/+$/, "")}/v1/${signal}`);
  if (url === undefined) return undefined;
  const protocol = read(`EXPORTER_OTLP_${name}_PROTOCOL`) ?? read("EXPORTER_OTLP_PROTOCOL") ?? "http/protobuf";
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) {
    warn(`No ${signal} are sent: OTEL_EXPORTER_OTLP_ENDPOINT must be an address such as http://collector:4318.`);
  } else if (protocol !== "http/protobuf" && protocol !== "http/json") {
    warn(`No ${signal} are sent: OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf or http/json.`);
  } else return { url, json: protocol === "http/json" };
  return undefined;
}

/** The GenAI conventions' own switch. */
export function capturesContent(): boolean {
  return read("INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT")?.toLowerCase() === "true";
}
