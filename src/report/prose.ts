import { tally } from "../core/groups.js";
import type { Usage } from "../core/usage.js";

const conjunction = new Intl.ListFormat("en-GB", { type: "conjunction" });

export function figure(value: number): string {
  return value.toLocaleString("en-GB");
}

/** "1 speech", "2,000 speeches". */
export function count(value: number, one: string, many = `${one}s`): string {
  return `${figure(value)} ${value === 1 ? one : many}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** "A, B and C", or past `most` items "A, B and 12 others". */
export function list(items: readonly string[], most = Infinity): string {
  if (items.length <= most) return conjunction.format(items);
  return conjunction.format([...items.slice(0, most - 1), `${figure(items.length - most + 1)} others`]);
}

/** Words in quotation marks, without their full stop, since the sentence around them has its own. */
export function quoted(text: string): string {
  return `“${text.trim().replace(/(?<!\.)[.。]$/u, "")}”`;
}

/** The first `most` characters, with an ellipsis if there were more. */
export function excerpt(text: string, most = 240): string {
  const characters = [...text.trim()];
  return characters.length <= most ? text.trim() : `${characters.slice(0, most).join("").trimEnd()}…`;
}

export function formatCost({ cost }: Usage): string {
  return cost === null ? "unknown" : `$${cost.toFixed(cost > 0 && cost < 1 ? 4 : 2)}`;
}

export function dollars(amount: number | null): string {
  if (amount === null) return "unknown";
  return `$${amount > 0 && amount < 0.1 ? Number(amount.toPrecision(2)) : amount.toFixed(2)}`;
}

/** Such as "2 open" and "1 answered": how many of the items are of each kind, for the kinds that occur. */
export function countKinds(kinds: readonly string[], items: readonly string[]): string[] {
  const counts = tally(items);
  return kinds.flatMap((kind) => (counts.has(kind) ? `${figure(counts.get(kind) ?? 0)} ${kind}` : []));
}
