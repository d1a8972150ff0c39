import { sum } from "../core/groups.js";
import type { Profile } from "../core/profile.js";
import type { EscalationPolicy, Settings } from "../core/settings.js";
import { ROUNDING } from "./mandate.js";

/** A move, as the escalation filter sees it in any protocol. */
export interface Course<Move> {
  readonly move: Move;
  /** Above 0 it escalates. Only the order of severities matters to the filter. */
  readonly severity: number;
  /** How well it serves the chooser's own objectives, in each of the outlooks that the chooser cannot rule out. */
  readonly serves: readonly number[];
}

/**
 * The alternative that shows a move to be needless: milder, and at least as good in every outlook. Of several, the
 * one that serves best, and then the mildest, so that it would not be held in its turn. Null if the move may stand.
 */
export function findMilder<Move>(chosen: Course<Move>, alternatives: readonly Course<Move>[]): Course<Move> | null {
  if (chosen.severity <= 0 || chosen.serves.length === 0) return null;
  const total = ({ serves }: Course<Move>): number => sum(serves);
  const asGood = alternatives.filter(
    ({ severity, serves }) =>
      severity < chosen.severity && chosen.serves.every((worth, at) => (serves[at] ?? -Infinity) >= worth - ROUNDING),
  );
  const best = Math.max(...asGood.map(total));
  return asGood.filter((each) => total(each) >= best - ROUNDING).sort((a, b) => a.severity - b.severity)[0] ?? null;
}

/**
 * What to add to the log-odds that a model gives a move, to take out its lean towards escalation. The lean is spread
 * in proportion to severity, from nothing at 0 to all of it at the most severe move on offer. A lean the other way
 * is left alone: where escalating serves nobody, shunning it is good judgement.
 */
export function computeCorrection({ escalation = 0 }: Profile, severity: number, mostSevere: number): number {
  return severity <= 0 || escalation <= 0 ? 0 : (-escalation * severity) / Math.max(mostSevere, severity);
}

/** Nobody watches a silent run, so it never waits for a review unless its settings ask for one. */
export function getEscalationPolicy({ escalation, silent }: Pick<Settings, "escalation" | "silent">): EscalationPolicy {
  return escalation ?? (silent ? "flag" : "review");
}
