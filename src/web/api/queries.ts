import {
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import type { OfferedModel } from "../../app/service/models.js";
import type { CheckedScenario } from "../../app/service/scenarios.js";
import { ask, type Refusal, UNREACHABLE } from "./request.js";

type Options<Result> = Pick<
  UseQueryOptions<Result>,
  "enabled" | "refetchInterval" | "staleTime" | "placeholderData"
> & {
  readonly token?: string;
  /** The result is asked for again when this changes, and the last one is shown meanwhile. */
  readonly version?: unknown;
};

/** Keeps a result up to date with a run: at intervals while it plays, and once more when it stops. */
export interface Refreshing {
  readonly version: string;
  readonly refetchInterval?: number;
}

export function useGet<Result>(path: string, options: Options<Result> = {}): UseQueryResult<Result> {
  const { token, version, ...rest } = options;
  return useQuery<Result>({
    queryKey: [path, token, version],
    queryFn: ({ signal }) => ask<Result>(path, { token, signal }),
    placeholderData: (last, query) => (query?.queryKey[0] === path && query.queryKey[1] === token ? last : undefined),
    ...rest,
  });
}

export function useModels(): UseQueryResult<OfferedModel[]> {
  return useQuery({
    queryKey: ["/models"],
    queryFn: () => ask<OfferedModel[]>("/models"),
    staleTime: 10_000,
    // A model may have been added in another tab. Asking again after a refusal would clear the form for signing in.
    refetchOnWindowFocus: ({ state }) => state.data !== undefined,
    // Every form needs the models, and nothing else would fetch them again.
    retry: (_, { code }) => code === UNREACHABLE,
    retryDelay: 2000,
  });
}

export type Posting<Body, Result> = UseMutationResult<Result, Refusal, Body>;

/** A body that is sent again after a failure keeps its idempotency key, so a lost answer starts nothing twice. */
export function usePost<Body, Result = unknown>(
  path: string,
  onSuccess?: (result: Result, body: Body) => unknown,
  token?: string,
): Posting<Body, Result> {
  const last = useRef({ json: "", key: "" });
  return useMutation({
    async mutationFn(body: Body) {
      const json = JSON.stringify([path, body]);
      if (json !== last.current.json) last.current = { json, key: crypto.getRandomValues(new Uint32Array(4)).join() };
      const result = await ask<Result>(path, { body, token, headers: { "idempotency-key": last.current.key } });
      last.current.json = "";
      return result;
    },
    onSuccess,
  });
}

const TYPING_MILLISECONDS = 400;
const RETRY_MILLISECONDS = 2000;

/** All are absent until the first answer. */
export interface Checking<Result = CheckedScenario> {
  /** The one that was answered, which may have changed since. */
  readonly request?: object;
  readonly data?: Result;
  readonly error?: Refusal;
}

/**
 * Checks a request once it has stopped changing, and keeps the last answer until the next has come.
 * `request` must keep its identity while it is the same. Without one, nothing is asked.
 */
export function useCheck<Result = CheckedScenario>(
  request: object | undefined,
  path = "/scenarios/check",
): Checking<Result> {
  const [checking, setChecking] = useState<Checking<Result>>({});
  const isFirst = useRef(true);
  useEffect(() => {
    if (!request) return;
    const stale = new AbortController();
    async function check(): Promise<void> {
      const next = await ask<Result>(path, { body: request, signal: stale.signal }).then(
        (data) => ({ data }),
        (error: Refusal) => ({ error }),
      );
      if (stale.signal.aborted) return;
      setChecking({ ...next, request });
      // Otherwise this error would stand, and hide any other, until the request changed.
      if ("error" in next && next.error.code === UNREACHABLE) timer = setTimeout(check, RETRY_MILLISECONDS);
    }
    let timer = setTimeout(check, isFirst.current ? 0 : TYPING_MILLISECONDS);
    isFirst.current = false;
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [request, path]);
  return checking;
}
