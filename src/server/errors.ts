import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { ZodType, z } from "zod";
import { DissensusError } from "../core/errors.js";

const STATUSES: Readonly<Record<string, ContentfulStatusCode>> = {
  "access.token": 401,
  "input.run-unknown": 404,
  "input.class-unknown": 404,
  "input.scenario-unknown": 404,
  "input.artifact-unknown": 404,
  "input.route": 404,
  "input.run-finished": 409,
  "input.review-stale": 409,
  "input.scenario-stale": 409,
  "input.too-large": 413,
  "input.idempotency": 422,
  "access.rate": 429,
  "store.unreachable": 503,
  "store.disconnected": 503,
};

const FAMILIES: Readonly<Record<string, ContentfulStatusCode>> = { input: 400, access: 403, run: 409 };
const MOST_ISSUES = 10;

export function getStatus({ code }: DissensusError): ContentfulStatusCode {
  return STATUSES[code] ?? FAMILIES[code.split(".")[0] ?? ""] ?? 500;
}

/** The message of any other error may name the machine's files, so only the operator's terminal gets it. */
export function explainError(error: unknown, onFault: (error: unknown) => void): DissensusError {
  if (error instanceof DissensusError) return error;
  onFault(error);
  return new DissensusError(
    "internal",
    "The server failed.",
    "This is a bug: please report it, with the server's output.",
  );
}

export function buildFailure(error: DissensusError): { error: object } {
  const { code, message, remedy } = error;
  return { error: { code, message, remedy, ...("problems" in error && { problems: error.problems }) } };
}

/** Of a union, the faults of the member that the value came nearest to. */
function describeIssues(issue: z.core.$ZodIssue, within: readonly PropertyKey[] = []): string[] {
  const path = [...within, ...issue.path];
  const members = issue.code === "invalid_union" ? issue.errors : [];
  const nearest = members.find((issues) => issues.some((each) => each.path.length > 0));
  if (nearest) return nearest.flatMap((each) => describeIssues(each, path));
  return [`${path.length > 0 ? `${path.join(".")}: ` : ""}${issue.message.slice(0, 200)}.`];
}

export function parseInput<T>(schema: ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const message = error.issues
    .flatMap((issue) => describeIssues(issue))
    .slice(0, MOST_ISSUES)
    .join("\n");
  throw new DissensusError("input.request", message, "Correct the request. /openapi.json describes every field.");
}

export function readJson(body: ArrayBuffer): unknown {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(body);
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch (cause) {
    throw new DissensusError(
      "input.request",
      "The body is not valid JSON in UTF-8.",
      "Send one JSON object, in UTF-8.",
      { cause },
    );
  }
}
