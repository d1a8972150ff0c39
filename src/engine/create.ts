import { LOG_FORMAT, type Logged, type Started } from "../core/event.js";
import type { Settings } from "../core/settings.js";
import type { Part, Store } from "../core/store.js";
import type { Budget } from "../core/usage.js";
import { changedBudget } from "./budget.js";

export interface NewRun {
  readonly protocol: { readonly name: string };
  readonly scenario: unknown;
  readonly settings: Settings;
  readonly title: string;
  readonly budget?: Budget;
  readonly part?: Part;
}

export function buildStarted(protocol: string, scenario: unknown, settings: Settings): Logged<Started> {
  return { seq: 0, step: "@started", type: "started", format: LOG_FORMAT, protocol, scenario, settings };
}

/** Stores a run that `play` can start, and gives its id. */
export async function createRun(
  store: Store,
  { protocol, scenario, settings, title, budget, part }: NewRun,
): Promise<string> {
  const started = buildStarted(protocol.name, scenario, settings);
  return store.create({ title, part, budget: changedBudget({}, budget), started });
}
