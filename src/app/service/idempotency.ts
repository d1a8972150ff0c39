import { setTimeout } from "node:timers/promises";
import { DissensusError } from "../../core/errors.js";
import type { NoteName, Store } from "../../core/store.js";
import { computeHash } from "../../engine/hash.js";

const KIND = "submitted";
/** A claim this old belongs to a server that died before it stored anything. */
const STALE_MILLISECONDS = 60_000;
const POLL_MILLISECONDS = 50;

interface RequestClaim {
  readonly request: string;
  readonly at: number;
  readonly id?: string;
}

/** Submits a request once for its key, and gives the same run's id to every repetition, even one that comes meanwhile. */
export async function submitOnce(
  { notes }: Store,
  key: string | undefined,
  asked: unknown,
  submit: () => Promise<string>,
): Promise<string> {
  if (key === undefined) return submit();
  const [name, request] = [computeHash(key), computeHash(asked)];
  while (!(await notes.add(KIND, name, JSON.stringify({ request, at: Date.now() })))) {
    const body = await notes.get(KIND, name);
    if (body === undefined) continue;
    const claim: RequestClaim = JSON.parse(body);
    if (claim.request !== request) {
      const remedy = "Use a new key for each new request.";
      throw new DissensusError("input.idempotency", "That idempotency key was used for another request.", remedy);
    }
    if (claim.id !== undefined) return claim.id;
    if (Date.now() - claim.at > STALE_MILLISECONDS) await notes.remove(KIND, name, body);
    else await setTimeout(POLL_MILLISECONDS);
  }
  try {
    const id = await submit();
    await notes.put(KIND, name, JSON.stringify({ request, at: Date.now(), id }));
    return id;
  } catch (error) {
    await notes.remove(KIND, name);
    throw error;
  }
}

/** The notes that would answer a repeated request with one of these ids. */
export async function findClaims({ notes }: Store, ids: readonly string[]): Promise<NoteName[]> {
  const wanted = new Set<string | undefined>(ids);
  const claims = (await notes.all(KIND)).filter(({ body }) => wanted.has((JSON.parse(body) as RequestClaim).id));
  return claims.map(({ name }) => ({ kind: KIND, name }));
}
