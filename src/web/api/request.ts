import { toPageWords } from "./page-words.js";

export type FieldPath = readonly (string | number)[];

/** One fault of a scenario. */
export interface RequestProblem {
  readonly path: FieldPath;
  readonly line: number;
  readonly cause: string;
  readonly fix: string;
}

/** An error from the API, or the lack of any answer. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly remedy: string,
    readonly problems: readonly RequestProblem[] = [],
  ) {
    super(message);
  }
}

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: Refusal;
  }
}

export const UNREACHABLE = "server.unreachable";

/** How soon a query asks again, so that a page mends itself once a server has restarted. */
export function awaitServer({ state }: { readonly state: { readonly error: Refusal | null } }): number | false {
  return state.error?.code === UNREACHABLE && 2000;
}

/** Where the browser keeps the operator's token. */
export const TOKEN = "dissensus.token";

export interface Sending {
  /** Makes it a POST. */
  readonly body?: unknown;
  readonly method?: "DELETE";
  /** A seat's token, in place of the operator's. */
  readonly token?: string;
  readonly signal?: AbortSignal;
  readonly headers?: Readonly<Record<string, string>>;
}

function unreachable(): Refusal {
  return new Refusal(UNREACHABLE, "The server does not answer.", "Check that it is running, and try again.");
}

export async function send(path: string, { body, method, token, signal, headers }: Sending = {}): Promise<Response> {
  const bearer = token ?? localStorage.getItem(TOKEN);
  const response = await fetch(path, {
    signal,
    method: method ?? (body === undefined ? "GET" : "POST"),
    body: JSON.stringify(body),
    headers: {
      ...headers,
      ...(body !== undefined && { "content-type": "application/json" }),
      ...(bearer !== null && { authorization: `Bearer ${bearer}` }),
    },
  }).catch(() => Promise.reject(unreachable()));
  if (response.ok) return response;
  // A proxy answers for a server that is down with a page of its own.
  const { error } = await response.json().catch(() => ({}));
  if (!error?.code) throw unreachable();
  const { code, message, remedy } = toPageWords(error);
  throw new Refusal(code, message, remedy, error.problems);
}

export async function ask<Result>(path: string, sending?: Sending): Promise<Result> {
  return (await send(path, sending)).json().catch(() => Promise.reject(unreachable()));
}
