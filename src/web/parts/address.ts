import { navigate, useSearch } from "wouter/use-browser-location";
import type { Run } from "../../app/result.js";

export const BASE = "/app";

type Query = Readonly<Record<string, string | null | undefined>>;

/** The query of an address, with its question mark. Keys without a value are left out. */
export function describeQuery(query: Query): string {
  const text = String(
    new URLSearchParams(Object.entries(query).flatMap(([key, value]) => (value ? [[key, value]] : []))),
  );
  return text && `?${text}`;
}

/** Read from the browser, since the router's own hook would decode a name that holds "%" twice. */
export function useQueryString(): Query {
  return Object.fromEntries(new URLSearchParams(useSearch()));
}

export function changeQuery(changes: Query, options?: { readonly replace: boolean }): void {
  const query = { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes };
  navigate(location.pathname + describeQuery(query), options);
}

const FOLDERS: Readonly<Record<string, string>> = { study: "studies", draft: "drafts", preparation: "preparations" };

export function getAddress({ id, protocol }: Pick<Run, "id" | "protocol">): string {
  return `/${FOLDERS[protocol] ?? "runs"}/${id}`;
}
