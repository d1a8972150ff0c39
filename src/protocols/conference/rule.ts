import type { Rule } from "./schema.js";

/** How many must accept a package. */
export function needed(rule: Rule, voters: number): number {
  if (typeof rule === "number") return rule;
  return { unanimous: voters, majority: Math.floor(voters / 2) + 1, "all-but-one": Math.max(voters - 1, 1) }[rule];
}

export function passes(
  rule: Rule,
  seats: readonly { readonly name: string; readonly veto?: boolean | undefined }[],
  accepted: readonly string[],
): boolean {
  return (
    accepted.length >= needed(rule, seats.length) && seats.every((seat) => !seat.veto || accepted.includes(seat.name))
  );
}
