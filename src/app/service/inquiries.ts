import pLimit from "p-limit";
import { DissensusError } from "../../core/errors.js";
import { getModel } from "../../core/settings.js";
import { splitIntoTurns, type Turn, turnNumbered } from "../../core/turns.js";
import { getStarted } from "../../engine/fork.js";
import { buildAccount, type DecisionAccount } from "../../lab/explain/account.js";
import type { Chain } from "../../lab/explain/causes.js";
import { isDecided } from "../../lab/explain/trial.js";
import { findActor } from "../../lab/fork/names.js";
import type { InterviewExchange } from "../../lab/interview/prompt.js";
import { RUNS_AT_ONCE } from "../background/players.js";
import { type Explanation, explain, type ListedTurn, toListedTurn } from "../inquiries/explain.js";
import { getSubject } from "../inquiries/inquiry.js";
import { type Interview, interview } from "../inquiries/interview.js";
import { getRunDescriptor } from "../jobs.js";
import { listSeatModels } from "./operator-limits.js";
import { requirePlayable } from "./permit.js";
import type { Choices } from "./requests.js";
import type { Service } from "./service.js";

export interface TurnEntry extends ListedTurn {
  readonly seq: number;
  /** The id under which its calls are recorded. */
  readonly step: string;
  readonly spoken: boolean;
  /** The ids of the topic of its speech, and of the option that it backs. */
  readonly topic: string | null;
  readonly option: string | null;
  /** Its actor backs another option than it last did. */
  readonly shifts: boolean;
}

export interface TurnDetail extends Omit<TurnEntry, "shifts"> {
  readonly text: string | null;
  /** Null where the turn holds no choice among moves. */
  readonly decision: DecisionAccount | null;
  /** The latest test of its causes, if one has been made. */
  readonly causes: Chain | null;
}

export interface PastInterview {
  readonly id: string;
  readonly actor: string;
  readonly turn: string | null;
  readonly exchanges: readonly InterviewExchange[];
}

/** Explanations and interviews have a queue of their own, because their callers are waiting for the answer. */
const inTurn = pLimit(RUNS_AT_ONCE);

function toTurnEntry(turn: Turn, step = ""): Omit<TurnEntry, "shifts"> {
  const { topic = null, option = null } = turn.speech ?? {};
  return { ...toListedTurn(turn), seq: turn.seq, step, spoken: !!turn.speech, topic, option };
}

export async function listTurns({ store }: Service, id: string): Promise<TurnEntry[]> {
  const { lens } = await getRunDescriptor((await store.run(id)).protocol);
  if (!lens) return [];
  const log = await store.log(id);
  const seen = lens.observe(log);
  const stood = new Map<string, string | null>();
  for (const { actor, topic, round, said } of seen.positions) if (round === 0) stood.set(`${actor}/${topic}`, said);
  return splitIntoTurns(log, seen).map((turn) => {
    const [key, option] = [`${turn.actor}/${turn.speech?.topic}`, turn.speech?.option];
    const shifts = !!option && (stood.get(key) ?? option) !== option;
    if (option) stood.set(key, option);
    return { ...toTurnEntry(turn, log[turn.seq]?.step), shifts };
  });
}

export async function getTurn({ store }: Service, id: string, number: string): Promise<TurnDetail> {
  const { history } = await getSubject(store, id);
  const turn = turnNumbered(history.turns, number);
  if (!turn) throw new DissensusError("input.turn", "Turn 0 is the start, when nobody has acted.", "Count from 1.");
  const chains = (await store.parts(id)).flatMap(({ protocol, outcome }) =>
    protocol === "explanation" && outcome ? (outcome as Chain) : [],
  );
  return {
    ...toTurnEntry(turn, history.log[turn.seq]?.step),
    text: turn.speech?.text ?? null,
    decision: isDecided(turn) ? buildAccount(history, turn) : null,
    causes: chains.findLast(({ links }) => links[0]?.turn === turn.number) ?? null,
  };
}

/** Oldest first. */
export async function listInterviews({ store }: Service, id: string): Promise<PastInterview[]> {
  const past = (await store.parts(id)).filter(({ protocol, outcome }) => protocol === "interview" && outcome);
  return Promise.all(
    past.map(async (side) => {
      const { actor, turn } = getStarted(await store.log(side.id)).scenario as Pick<PastInterview, "actor" | "turn">;
      return { id: side.id, actor, turn, exchanges: side.outcome as InterviewExchange[] };
    }),
  );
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
  signal: AbortSignal,
): Promise<Interview> {
  const { offer, store } = service;
  const { settings } = await requirePlayable(service, id);
  const { turn, questions, seed } = request;
  const actor = findActor((await getSubject(store, id)).history.seen.cast, request.actor);
  const chosen = offer.choose(request.model ?? getModel(settings, actor));
  return inTurn(() => interview(id, questions, { turn, actor, seed, signal, ...offer.capped(request), ...chosen }));
}
