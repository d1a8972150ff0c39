import pLimit from "p-limit";
import { DissensusError } from "../../core/errors.js";
import { getModel } from "../../core/settings.js";
import type { RunStatus } from "../../core/store.js";
import { getStarted } from "../../engine/fork.js";
import { findActor } from "../../lab/fork/names.js";
import type { InterviewExchange } from "../../lab/interview/prompt.js";
import { RUNS_AT_ONCE } from "../background/players.js";
import { type Explanation, explain } from "../inquiries/explain.js";
import { getSubject } from "../inquiries/inquiry.js";
import { type Interview, interview } from "../inquiries/interview.js";
import { listSeatModels } from "./operator-limits.js";
import { requirePlayable } from "./permit.js";
import type { Choices } from "./requests.js";
import type { Service } from "./service.js";

export interface PastInterview {
  readonly id: string;
  readonly actor: string;
  readonly turn: string | null;
  readonly questions: readonly string[];
  readonly status: RunStatus;
  /** Empty until it has finished. */
  readonly exchanges: readonly InterviewExchange[];
}

/** Explanations and interviews have a queue of their own, because their callers are waiting for the answer. */
const inTurn = pLimit(RUNS_AT_ONCE);

/** Oldest first. One that stopped is left out once its questions have been asked again. */
export async function listInterviews(
  { store }: Service,
  id: string,
  wanted: { readonly actor?: string; readonly unfinished?: boolean },
): Promise<PastInterview[]> {
  const sides = (await store.parts(id)).filter(({ protocol }) => protocol === "interview");
  const all = await Promise.all(
    sides.map(async ({ id, status, outcome }) => {
      const { actor, turn, questions } = getStarted(await store.log(id)).scenario as PastInterview;
      return { id, actor, turn, questions, status, exchanges: (outcome ?? []) as InterviewExchange[] };
    }),
  );
  const asked = all.map(({ actor, turn, questions }) => JSON.stringify([actor, turn, questions]));
  return all.filter(({ actor, status }, at) => {
    const isOpen = wanted.unfinished && asked.lastIndexOf(asked[at] ?? "") === at;
    return actor === (wanted.actor ?? actor) && (status === "finished" || isOpen);
  });
}

export async function explainTurn(
  service: Service,
  id: string,
  request: Choices & { readonly turn?: string | number; readonly actor?: string },
  signal: AbortSignal,
): Promise<Explanation> {
  const { offer } = service;
  const { settings } = await requirePlayable(service, id);
  const { turn, actor, seed } = request;
  const chosen = offer.choose(request.model ?? settings.model, listSeatModels(settings.seats));
  return inTurn(() => explain(id, { turn, actor, seed, signal, ...offer.capped(request), ...chosen }));
}

export async function interviewActor(
  service: Service,
  id: string,
  request: Choices & { readonly actor: string; readonly questions: readonly string[]; readonly turn?: string | number },
  viewer: string | undefined,
  signal: AbortSignal,
): Promise<Interview> {
  const { offer, store } = service;
  const { settings } = await requirePlayable(service, id);
  const { turn, questions, seed } = request;
  const actor = findActor((await getSubject(store, id)).history.seen.cast, request.actor);
  if (actor !== (viewer ?? actor)) {
    const message = `What ${actor} would answer is no part of the view of ${viewer}.`;
    throw new DissensusError("input.view", message, `Question ${viewer}, or see the run as everyone.`);
  }
  const chosen = offer.choose(request.model ?? getModel(settings, actor));
  return inTurn(() => interview(id, questions, { turn, actor, seed, signal, ...offer.capped(request), ...chosen }));
}
