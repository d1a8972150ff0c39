import { DissensusError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import type { Budget } from "../../core/usage.js";
import type { Watcher } from "../../core/watcher.js";
import { coach } from "../coach/coach.js";
import { type RetryOptions, storeRetry } from "../coach/retry.js";
import type { RunResult } from "../result.js";
import { listSeatModels } from "./operator-limits.js";
import { requirePlayable } from "./permit.js";
import type { Choices } from "./requests.js";
import { getSeatTokens, isDebriefed, type PersonSeat, releaseDebriefs } from "./seats.js";
import type { Service } from "./service.js";
import { readResumeChanges } from "./steer.js";

/** A seat's token is no licence to spend without end. */
export const MOST_TRIES = 20;

export async function coachRun(
  service: Service,
  id: string,
  request: Choices & { readonly test?: boolean },
  signal: AbortSignal,
  watcher?: Watcher,
): Promise<RunResult> {
  const { offer } = service;
  const { run, settings } = await requirePlayable(service, id);
  // The forks are played on the run's own models, so those must be on offer too.
  offer.choose(settings.model, listSeatModels(settings.seats));
  const { maxRequests = Infinity, ...limits } = offer.capped(request);
  const budget = { ...limits, ...(maxRequests !== Infinity && { maxRequests }) };
  return coach(
    run.id,
    { test: request.test, seed: request.seed, signal, ...budget, ...offer.choose(request.model ?? settings.model) },
    watcher,
  );
}

/** The forks that stand alone and descend from the same first run as this one. */
async function countTries(store: Store, id: string): Promise<number> {
  const parents = await store.forks();
  const findFirst = (each: string): string => {
    const parent = parents.get(each);
    return parent === undefined ? each : findFirst(parent);
  };
  const related = [...parents.keys()].filter((fork) => findFirst(fork) === findFirst(id));
  const runs = await Promise.all(related.map((fork) => store.run(fork)));
  return runs.filter(({ part }) => !part).length;
}

/** Stores another try at a run, on the same models, and gives its id. */
export async function submitRetry(
  service: Service,
  id: string,
  { turn, actor }: Pick<RetryOptions, "turn" | "actor">,
  budget?: Budget,
): Promise<string> {
  const changes = await readResumeChanges(service, await requirePlayable(service, id), budget);
  return (await storeRetry(service.store, id, { ...changes, turn, actor })).run.id;
}

export interface RetryRules {
  /** In place of the first run's. */
  readonly budget: Budget;
  /** Throws to refuse the new run, which is stored and not yet played. */
  admit(run: string): Promise<void>;
}

/** Replays a seat from one of its turns, as a new run in which models play everyone else. Gives the new seat. */
export async function retrySeat(
  service: Service,
  seat: PersonSeat,
  turn?: string,
  rules?: RetryRules,
): Promise<{ run: string; token: string }> {
  const { store, players } = service;
  if (!(await isDebriefed(store, seat.run))) {
    throw new DissensusError("input.retry", "This seat has no debrief yet.", "Try again once you have it.");
  }
  if ((await countTries(store, seat.run)) >= MOST_TRIES) {
    const message = `This meeting has been tried again ${MOST_TRIES} times, which is the most.`;
    throw new DissensusError("input.retry", message, "Ask its host for a new one.");
  }
  const run = await submitRetry(service, seat.run, { turn, actor: seat.actor }, rules?.budget).catch(
    (cause: unknown) => {
      if (cause instanceof DissensusError && ["input.retry", "input.turn"].includes(cause.code)) throw cause;
      // The reason would name the run's models, which are not the seat's to know.
      throw new DissensusError("access.protocol", "This server cannot play the run on.", "Tell its operator.", {
        cause,
      });
    },
  );
  await rules?.admit(run);
  await releaseDebriefs(store, run);
  const [{ token = "" } = {}] = await getSeatTokens(store, run);
  await players.play(run);
  return { run, token };
}
