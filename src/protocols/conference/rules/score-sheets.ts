import type { Random } from "../../../core/random.js";

/** A topic as the guesser sees it: where each option that it considers lies, from 0 to 1, and the actor's favourite. */
export interface Scale {
  /** The column of its first option, among the options of every topic. */
  readonly start: number;
  readonly places: readonly number[];
  /** None for a topic that the actor does not care about. */
  readonly peak: number | undefined;
  /** A range is in order for certain; a list only probably. */
  readonly ordered: boolean;
}

/** An actor's public acts, in columns. */
export interface InterestEvidence {
  /** Each package that it would (1) or would not (-1) sign, while it held out for `reach` of the way to its ideal. */
  readonly verdicts: readonly { readonly columns: readonly number[]; readonly sign: 1 | -1; readonly reach: number }[];
  /** Options that it has backed (1) or attacked (-1). */
  readonly likes: readonly (readonly [column: number, sign: 1 | -1])[];
  /** Topics that it has traded against each other, by their places on the agenda. */
  readonly priorities: readonly (readonly [more: number, less: number])[];
}

/** One guess at an actor's interests, in shares of its ideal: what each column adds, and the least that it takes. */
export interface ScoreSheet {
  readonly worths: Float64Array;
  readonly floor: number;
}

/** Evidence is believed softly, since actors hold out, bluff and change their minds. */
const SHARPNESS = 40;

/** How often a list of options is taken not to run along a scale. */
const UNORDERED = 0.25;

const SHEETS_A_CHAIN = 8;
const SWEEPS_TO_SETTLE = 12;
const SWEEPS_BETWEEN = 3;

/** The chance of signing, by how far a package clears the least that the actor takes. An S-curve, cheaper than exp. */
export function computeChance(margin: number): number {
  const x = (SHARPNESS / 2) * margin;
  return 0.5 + x / (2 * Math.sqrt(1 + x * x));
}

/** Samples score sheets that explain the evidence, by the Metropolis method, redrawing one part at a time from the prior. */
export function sampleSheets(
  scales: readonly Scale[],
  evidence: InterestEvidence,
  count: number,
  random: Random,
): ScoreSheet[] {
  const fast = xorshift(random);
  const chains = Math.ceil(count / SHEETS_A_CHAIN);
  return Array.from({ length: chains }, () => chain(scales, evidence, fast))
    .flat()
    .slice(0, count);
}

/** A chain takes tens of thousands of draws, so they come from a small generator that the step's own stream seeds. */
function xorshift(random: Random): Random {
  const state = Int32Array.of(Math.floor(random() * 2 ** 31) | 1);
  return () => {
    let x = state[0] ?? 1;
    x ^= x << 13;
    x ^= x >>> 17;
    x ^= x << 5;
    state[0] = x;
    return (x >>> 0) / 2 ** 32;
  };
}

/** Values fall away from the favourite, slowly or fast, to nothing at the far end. */
function drawValues({ start, places, peak = 0, ordered }: Scale, values: Float64Array, random: Random): void {
  const top = places[peak] ?? 0;
  const reach = Math.max(top, 1 - top);
  const jumbled = !ordered && random() < UNORDERED;
  const bend = 1.6 * random() - 0.8;
  let least = 1;
  for (let at = 0; at < places.length; at += 1) {
    const distance = Math.abs((places[at] ?? 0) - top) / reach;
    const noise = ordered ? 0 : 0.3 * (random() - 0.5);
    const drawn = jumbled ? random() : (1 - distance) * (1 + bend * distance) + noise;
    const value = at === peak ? 1 : Math.min(drawn, 0.99);
    values[start + at] = value;
    least = Math.min(least, value);
  }
  for (let at = start; at < start + places.length; at += 1) values[at] = ((values[at] ?? 0) - least) / (1 - least || 1);
}

function chain(
  scales: readonly Scale[],
  { verdicts, likes, priorities }: InterestEvidence,
  random: Random,
): ScoreSheet[] {
  const values = new Float64Array(scales.reduce((sum, { places }) => sum + places.length, 0));
  const kept = new Float64Array(values.length);
  const weights = new Float64Array(scales.length);
  const drawWeight = ({ peak }: Scale): number => (peak === undefined ? 0 : 0.05 - Math.log(1 - random()));
  const drawFloor = (): number => 0.15 + 0.35 * (random() + random());
  let floor = drawFloor();
  for (const [topic, scale] of scales.entries()) {
    weights[topic] = drawWeight(scale);
    drawValues(scale, values, random);
  }

  function totalWeight(): number {
    let total = 0;
    for (let topic = 0; topic < weights.length; topic += 1) total += weights[topic] ?? 0;
    return total || 1;
  }

  function likelihood(): number {
    const total = totalWeight();
    let product = 1;
    for (const { columns, sign, reach } of verdicts) {
      let sum = 0;
      for (let topic = 0; topic < columns.length; topic += 1)
        sum += (weights[topic] ?? 0) * (values[columns[topic] ?? 0] ?? 0);
      product *= 0.002 + computeChance(sign * (sum / total - floor - reach * (1 - floor)));
    }
    for (const like of likes) product *= 0.6 + like[1] * ((values[like[0]] ?? 0) - 0.5);
    for (const pair of priorities) product *= (weights[pair[0]] ?? 0) > (weights[pair[1]] ?? 0) ? 1 : 0.3;
    return product;
  }

  let current = likelihood();
  function stands(): boolean {
    const proposed = likelihood();
    if (random() * current >= proposed) return false;
    current = proposed;
    return true;
  }

  function sweep(): void {
    for (let topic = 0; topic < scales.length; topic += 1) {
      const scale = scales[topic];
      if (scale?.peak === undefined) continue;
      const weight = weights[topic] ?? 0;
      weights[topic] = drawWeight(scale);
      if (!stands()) weights[topic] = weight;
      const end = scale.start + scale.places.length;
      for (let at = scale.start; at < end; at += 1) kept[at] = values[at] ?? 0;
      drawValues(scale, values, random);
      if (!stands()) for (let at = scale.start; at < end; at += 1) values[at] = kept[at] ?? 0;
    }
    const before = floor;
    floor = drawFloor();
    if (!stands()) floor = before;
  }

  // With no verdict to explain, the prior is nearly the answer already.
  const [settle, between] = verdicts.length > 0 ? [SWEEPS_TO_SETTLE, SWEEPS_BETWEEN] : [2, 1];
  return Array.from({ length: SHEETS_A_CHAIN }, (_, index) => {
    for (let step = index === 0 ? settle : between; step > 0; step -= 1) sweep();
    const total = totalWeight();
    const worths = new Float64Array(values.length);
    scales.forEach(({ start, places }, topic) => {
      const share = (weights[topic] ?? 0) / total;
      for (let at = start; at < start + places.length; at += 1) worths[at] = share * (values[at] ?? 0);
    });
    // An actor that cares about nothing signs anything.
    return { worths, floor: scales.some(({ peak }) => peak !== undefined) ? floor : -1 };
  });
}
