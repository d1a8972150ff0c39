import type { Rule } from "../schema.js";

export interface Voter {
  readonly name: string;
  readonly veto?: boolean | undefined;
  readonly votes?: number | undefined;
}

/** Everyone but those who are only consulted. */
export function listVoters<Seat extends Voter>(seats: readonly Seat[]): Seat[] {
  return seats.filter(({ votes }) => votes !== 0);
}

/** What a seat counts for. A majority and a number count votes; the other rules count voters. */
export function getWeight(rule: Rule, { votes = 1 }: Voter): number {
  return rule === "unanimous" || rule === "all-but-one" ? Math.min(votes, 1) : votes;
}

export function totalWeight(rule: Rule, seats: readonly Voter[]): number {
  return seats.reduce((sum, seat) => sum + getWeight(rule, seat), 0);
}

/** The weight that must accept a package. */
export function needed(rule: Rule, seats: readonly Voter[]): number {
  if (typeof rule === "number") return rule;
  const all = totalWeight(rule, seats);
  return { unanimous: all, majority: Math.floor(all / 2) + 1, "all-but-one": Math.max(all - 1, 1) }[rule];
}

export function passes(rule: Rule, seats: readonly Voter[], accepted: readonly string[]): boolean {
  const signed = new Set(accepted);
  const signers = seats.filter(({ name }) => signed.has(name));
  return (
    totalWeight(rule, signers) >= needed(rule, seats) && seats.every(({ name, veto }) => !veto || signed.has(name))
  );
}
