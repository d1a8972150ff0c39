import { type Turn, toWords } from "../../core/turns.js";
import { NO_USAGE } from "../../core/usage.js";
import type { Watcher } from "../../core/watcher.js";
import { getSettings } from "../../engine/journal.js";
import { buildAccount, type DecisionAccount, findDecision } from "../../lab/explain/account.js";
import type { Chain } from "../../lab/explain/causes.js";
import { createExplanation } from "../../lab/explain/protocol.js";
import { describeAccount, describeChain, UNTESTABLE } from "../../lab/explain/report.js";
import { findActor } from "../../lab/fork/names.js";
import { checkNumbers } from "../options.js";
import { changedSettings } from "../settings.js";
import { withStore } from "../store.js";
import { getSubject } from "./inquiry.js";
import { type Inquiry, type InquiryOptions, playSideRun } from "./side-run.js";

export interface ExplainOptions extends InquiryOptions {
  /** By default, the last turn in which somebody changed position, or else the last decision. */
  readonly turn?: string | number;
  /** Looks only at this actor's turns. */
  readonly actor?: string;
}

export interface Explanation extends Inquiry, Chain {
  readonly decision: DecisionAccount;
}

export interface ListedTurn {
  readonly turn: string;
  readonly actor: string;
  readonly move: string;
  /** Null where the turn holds no choice among moves. */
  readonly probability: number | null;
}

/** Shows one decision as it was recorded, tests its causes by removal, and follows the strongest back. */
export async function explain(id: string, options: ExplainOptions = {}, watcher?: Watcher): Promise<Explanation> {
  checkNumbers(options);
  return withStore(async (store) => {
    const { run, history } = await getSubject(store, id);
    const turn = findDecision(history, options);
    const decision = buildAccount(history, turn);
    const byHand = getSettings(history.before(turn)).people?.includes(turn.actor);
    if (byHand || !history.lens.without) {
      const why = byHand ? "A person made this move, so its causes cannot be tested." : UNTESTABLE;
      const unasked = { id: run.id, run: run.id, status: "finished", usage: NO_USAGE } as const;
      return { ...unasked, decision, links: [], origin: null, summary: [...describeAccount(decision), "", why] };
    }
    const settings = await changedSettings(getSettings(history.before(turn)), options);
    const side = { of: run, protocol: createExplanation(history, turn), asked: { turn: turn.number }, settings };
    const { inquiry, outcome } = await playSideRun(store, side, options, watcher);
    return { ...inquiry, decision, ...outcome, summary: [...describeAccount(decision), ...describeChain(outcome)] };
  });
}

export function toListedTurn(turn: Turn): ListedTurn {
  const probability = turn.decision?.moves[0]?.probability ?? null;
  return { turn: turn.number, actor: turn.actor, move: toWords(turn), probability };
}

/** The turns of a run, by the numbers that `explain`, `fork` and `interview` take. */
export function listTurns(id: string, { actor }: { readonly actor?: string } = {}): Promise<ListedTurn[]> {
  return withStore(async (store) => {
    const { seen, turns } = (await getSubject(store, id)).history;
    const name = actor === undefined ? undefined : findActor(seen.cast, actor);
    return turns.filter((turn) => name === undefined || turn.actor === name).map(toListedTurn);
  });
}
