export interface Interval {
  readonly low: number;
  readonly high: number;
}

export const Z_95 = 1.959964;

/** The 95% score interval for a proportion (Wilson, 1927). It assumes independent trials; with none, it is 0 to 1. */
export function wilson(successes: number, trials: number): Interval {
  if (trials === 0) return { low: 0, high: 1 };
  const square = Z_95 * Z_95;
  const centre = (successes + square / 2) / (trials + square);
  const spread = (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + square / 4)) / (trials + square);
  return { low: Math.max(0, centre - spread), high: Math.min(1, centre + spread) };
}
