import type { Logged } from "../../../core/event.js";
import { type Call, countSeconds, sumUsage } from "../../../core/store.js";
import type { Usage } from "../../../core/usage.js";
import type { SwarmEvent } from "../rules/events.js";

/** What a task took. Money is in US dollars, and null when a model's price is unknown. */
export interface Cost {
  /** Attempts by executors. A turn that only looks at files is none. */
  readonly rounds: number;
  readonly requests: number;
  readonly tokens: number;
  readonly money: number | null;
  /** While a model or a command was at work. A pause takes none. */
  readonly seconds: number;
  readonly interventions: number;
  /** The money, and the price of each intervention. */
  readonly total: number | null;
}

export interface Costs extends Cost {
  readonly interventionPrice: number;
  /** The run's own figures also hold planning, merging and verifying. */
  readonly tasks: readonly (Cost & { readonly id: string })[];
}

export function computeCosts(
  log: readonly Logged<SwarmEvent>[],
  calls: readonly Call[],
  usage: Usage,
  price: number,
): Costs {
  const tally = () => ({ rounds: 0, interventions: 0, calls: [] as Call[] });
  const all = { ...tally(), calls: [...calls] };
  const tasks = new Map<string, ReturnType<typeof tally>>();
  let asking: string | undefined;
  for (const event of log) {
    if (event.type === "assigned" && !tasks.has(event.task_id)) tasks.set(event.task_id, tally());
    if (event.type === "asked") asking = event.task_id;
    const isRound = event.type === "tried" && !["looked", "stuck"].includes(event.attempt.result);
    if (!isRound && event.type !== "told") continue;
    const own = tasks.get((event.type === "tried" ? event.task_id : asking) ?? "");
    for (const each of own ? [all, own] : [all]) each[isRound ? "rounds" : "interventions"] += 1;
    if (!isRound) asking = undefined;
  }
  // A step's id is its place in the run, its kind and its task.
  for (const call of calls) tasks.get(call.step.split("/").slice(2).join("/"))?.calls.push(call);

  function summarise({ rounds, interventions, calls: own }: typeof all, used = sumUsage(own)): Cost {
    const { requests, inputTokens, outputTokens, cost: money } = used;
    const total = money === null ? null : money + interventions * price;
    const [tokens, seconds] = [inputTokens + outputTokens, countSeconds(own)];
    return { rounds, requests, tokens, money, seconds, interventions, total };
  }
  const each = [...tasks].map(([id, own]) => ({ id, ...summarise(own) }));
  return { ...summarise(all, usage), interventionPrice: price, tasks: each };
}
