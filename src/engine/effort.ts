import type { Effort } from "../core/model.js";
import type { Call } from "../core/store.js";

/** Putting into words what has been decided already needs no reasoning, and finding faults or writing code needs most. */
const EFFORTS: readonly (readonly [purposes: RegExp, Effort])[] = [
  [/^(speak|speak again|speech|roles|quotation)$/, "none"],
  [/^(work|rewrite|split|review|arbitrate|objections|recommendation|responses|brief|draft)$/, "medium"],
];

/** Questions to weigh are small and many. Whatever else an actor decides gets a little thought. */
export function chooseEffort({ kind, purpose }: Pick<Call, "kind" | "purpose">): Effort {
  return kind === "weigh" ? "none" : (EFFORTS.find(([purposes]) => purposes.test(purpose))?.[1] ?? "low");
}
