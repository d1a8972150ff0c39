import { sum } from "../../core/groups.js";
import { seeded } from "../../core/random.js";
import { computeShare, type Estimate, type Share } from "../findings/estimates.js";

/** A symmetric game: what the row's action pays against the column's. */
export type Game = readonly (readonly number[])[];

export interface GamePlay {
  readonly game: Game;
  /** The probability that the model gave each action. */
  readonly choice: readonly number[];
}

export interface Depth {
  /** The mean level of reasoning. */
  readonly tau: Estimate;
  /** How sharply each level answers, for a point of payoff. */
  readonly gamma: Estimate;
  /** The games that a fit to the other games predicts better than a uniform guess does. */
  readonly predicted: Share;
}

/** Leaves out 2% of the Poisson distribution at the largest τ. */
const LEVELS = 9;
const TAUS = Array.from({ length: 41 }, (_, step) => step / 10);
const GAMMAS = Array.from({ length: 49 }, (_, step) => 2 ** (step / 6 - 6));
const GRID = TAUS.flatMap((tau) => GAMMAS.map((gamma) => ({ tau, gamma })));
const RESAMPLES = 200;
/** In nats. A smaller gain over a uniform guess is rounding. */
const LEAST_GAIN = 0.005;

/** TQRE (Jia et al., arXiv 2502.20432): level k ~ Poisson(τ) answers the levels below with p ∝ exp(γ·k·EU). */
function tqre(game: Game, tau: number, gamma: number): number[] {
  let below = game.map(() => 1 / game.length);
  let [weight, total] = [1, 1];
  for (let level = 1; level <= LEVELS; level++) {
    const utilities = game.map((row) => gamma * level * sum(row.map((pays, at) => pays * (below[at] ?? 0))));
    const odds = utilities.map((utility) => Math.exp(utility - Math.max(...utilities)));
    weight *= tau / level;
    total += weight;
    below = below.map((share, at) => share + (weight / total) * ((odds[at] ?? 0) / sum(odds) - share));
  }
  return below;
}

/** Fits τ and γ by likelihood on a grid. The intervals resample whole games. Null for fewer than two. */
export function computeDepth(plays: readonly GamePlay[]): Depth | null {
  if (plays.length < 2) return null;
  const likelihoods = plays.map(({ game, choice }) =>
    GRID.map(({ tau, gamma }) =>
      sum(tqre(game, tau, gamma).map((p, at) => (choice[at] ?? 0) * Math.log(p * game.length))),
    ),
  );
  function findBest(games: readonly (readonly number[])[]): number {
    const totals = GRID.map((_, at) => games.reduce((total, game) => total + (game[at] ?? 0), 0));
    return totals.indexOf(Math.max(...totals));
  }
  const random = seeded(0, "tqre");
  const best = findBest(likelihoods);
  const again = Array.from({ length: RESAMPLES }, () =>
    findBest(likelihoods.map(() => likelihoods[Math.floor(random() * plays.length)] ?? [])),
  );
  function estimate(name: "tau" | "gamma"): Estimate {
    const sorted = again.map((at) => GRID[at]?.[name] ?? 0).sort((a, b) => a - b);
    const tail = RESAMPLES / 40;
    return { value: GRID[best]?.[name] ?? 0, low: sorted[tail] ?? 0, high: sorted.at(-1 - tail) ?? 0 };
  }
  const predicted = likelihoods.filter(
    (own) => (own[findBest(likelihoods.filter((other) => other !== own))] ?? 0) > LEAST_GAIN,
  );
  return { tau: estimate("tau"), gamma: estimate("gamma"), predicted: computeShare(predicted.length, plays.length) };
}
