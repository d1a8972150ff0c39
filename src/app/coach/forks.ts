import type { BetterTurn } from "../../core/coaching.js";
import type { Logged, Reconfigured } from "../../core/event.js";
import type { Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import { turnNumbered } from "../../core/turns.js";
import type { Budget, Usage } from "../../core/usage.js";
import type { Watcher } from "../../core/watcher.js";
import { createFork } from "../../engine/fork.js";
import { play } from "../../engine/play.js";
import type { RunHistory } from "../../lab/fork/history.js";
import { createPool } from "../models.js";
import { ARMS, type Arm, nameFork } from "./records.js";

/** A fork on a free model is a whole meeting of requests. Any other is silent, and nearly free. */
const PAIRS = { free: 1, other: 3 };

export interface ForkTests {
  readonly store: Store;
  readonly run: RunRecord;
  readonly history: RunHistory;
  readonly settings: Settings;
  /** For all of the forks together. */
  readonly budget: Budget;
  readonly signal?: AbortSignal;
  readonly watcher?: Watcher;
}

export function hasFreeModel({ profiles }: Settings): boolean {
  return Object.values(profiles).some(({ latitude }) => latitude === "free");
}

export function deductUsage(budget: Budget, { requests, inputTokens, outputTokens, cost }: Usage): Budget {
  const deduct = (limit: number | undefined, used: number): number => Math.max((limit ?? Infinity) - used, 0);
  return {
    maxRequests: deduct(budget.maxRequests, requests),
    maxTokens: deduct(budget.maxTokens, inputTokens + outputTokens),
    maxCost: deduct(budget.maxCost, cost ?? 0),
  };
}

/** The two arms differ in one speech. In both, policies then play every seat, from the same seed. */
async function storeTestFork(tests: ForkTests, better: BetterTurn, arm: Arm, pair: number): Promise<string> {
  const { run, history } = tests;
  const turn = turnNumbered(history.turns, better.turn);
  if (!turn) throw new RangeError("The start has no words to test.");
  const log = history.before(turn);
  const { step = "" } = history.log[turn.seq] ?? {};
  const said = arm === "better" ? better.events : history.after(turn).slice(log.length);
  const { people: _people, ...seated } = tests.settings;
  const settings = { ...seated, seed: seated.seed + pair + 1, silent: !hasFreeModel(seated) };
  const events = [
    ...said.map((event, at): Logged => ({ ...event, seq: log.length + at, step })),
    { type: "reconfigured", settings } satisfies Reconfigured,
  ];
  const changes = [`A stand-in plays on after ${arm === "better" ? "the coach's" : "the person's own"} words.`];
  const parent = { id: run.id, seq: log.length, turn: turn.number, changes };
  const part = { of: run.id, name: nameFork(better, arm, pair) };
  return createFork(tests.store, { parent, log, events, title: run.title, part });
}

/** Plays each turn with the coach's words and with the person's own, and gives the forks. It stops with the budget. */
export async function testBetterTurns(tests: ForkTests, turns: readonly BetterTurn[]): Promise<RunRecord[]> {
  const { store, run, history, settings, signal, watcher } = tests;
  const { protocol } = history;
  const stored = await store.parts(run.id);
  const pairs = Array.from({ length: hasFreeModel(settings) ? PAIRS.free : PAIRS.other }, (_, pair) => pair);
  const planned = pairs.flatMap((pair) => turns.flatMap((turn) => ARMS.map((arm) => ({ turn, arm, pair }))));
  const pool = createPool(signal, watcher?.progress);
  const forks: RunRecord[] = [];
  try {
    for (const { turn, arm, pair } of planned) {
      watcher?.event([], `The coach tests its words: fork ${forks.length + 1} of ${planned.length}`);
      const known = stored.find(({ part }) => part?.name === nameFork(turn, arm, pair));
      const id = known?.id ?? (await storeTestFork(tests, turn, arm, pair));
      const budget = forks.reduce((left, { usage }) => deductUsage(left, usage), tests.budget);
      const fork = await play({ store, id, protocol, budget, signal, models: (name) => pool.open(name, settings) });
      forks.push(fork);
      if (fork.status !== "finished") break;
    }
  } finally {
    await pool.close();
  }
  return forks;
}
