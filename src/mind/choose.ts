import { sum } from "../core/groups.js";
import { type Random, sample } from "../core/random.js";
import type { Chose } from "./events.js";
import type { Memory } from "./memory.js";
import type { Mind } from "./mind.js";
import type { Traits } from "./traits.js";

/** The side of an actor's temperament that a move calls on. */
export type Temper = "steady" | "attack" | "follow" | "yield" | "gamble";

/** A move that a protocol, or a free model, puts forward. */
export interface Candidate<Move> {
  readonly move: Move;
  readonly reason: string;
  readonly temper: Temper;
  /** What the move does for the actor; a difference of 1 is all but decisive. */
  readonly value: number;
  /** The model's own probability, when it wrote the move. */
  readonly prior?: number;
  /** The model decided against it, so it stays in the audit trail and is never drawn. */
  readonly outvoted?: boolean;
}

const LAMBDA = 0.2;
const ALTERNATIVES_KEPT = 5;

/** A model that gives one move this share of its probability has decided, and no draw may overturn that. */
export const DECIDED = 0.8;

function computeInclination(traits: Traits, temper: Temper): number {
  const trait = {
    steady: 0.5,
    attack: traits.assertiveness,
    follow: traits.conformity,
    yield: 1 - traits.patience,
    gamble: traits.risk,
  }[temper];
  return 4 ** (trait - 0.5);
}

/** Samples with p ∝ prior × exp(value / λ) × the trait's weight (piKL, arXiv 2112.07544), and keeps the audit trail. */
export function choose<Move>(
  mind: Mind,
  candidates: readonly Candidate<Move>[],
  trail: { readonly by: Chose["by"]; readonly recalled: readonly Memory[]; readonly refused?: readonly Move[] },
  random: Random,
): Chose<Move> {
  const weighted = candidates.map((candidate) => ({
    candidate,
    weight:
      (candidate.prior ?? 1) * Math.exp(candidate.value / LAMBDA) * computeInclination(mind.traits, candidate.temper),
  }));
  const total = weighted.reduce((sum, { weight }) => sum + weight, 0);
  const probabilityOf = (weight: number): number => Math.round((weight / total) * 1000) / 1000;
  const open = weighted.filter(({ candidate }) => !candidate.outvoted);
  const stated = sum(open.map(({ candidate }) => candidate.prior ?? 0));
  const decided = open.find(({ candidate }) => stated > 0 && (candidate.prior ?? 0) >= DECIDED * stated);
  const chosen = decided ?? sample(random, open, ({ weight }) => weight);
  return {
    type: "chose",
    audience: [mind.actor.name],
    actor: mind.actor.name,
    move: chosen.candidate.move,
    reason: chosen.candidate.reason,
    probability: probabilityOf(chosen.weight),
    alternatives: weighted
      .filter((other) => other !== chosen)
      .sort((a, b) => b.weight - a.weight)
      .slice(0, ALTERNATIVES_KEPT)
      .map(({ candidate, weight }) => ({ move: candidate.move, probability: probabilityOf(weight) })),
    memories: trail.recalled.map((memory) => memory.seq),
    by: trail.by,
    ...(trail.refused?.length ? { refused: trail.refused } : {}),
  };
}
