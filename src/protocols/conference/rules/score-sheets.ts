import { type Random, sample, shuffled } from "../../../core/random.js";
import { computeLikelihood, type InterestEvidence } from "./evidence.js";

/** A topic as the guesser sees it. Its options are columns, among the options of every topic. */
export interface Scale {
  readonly start: number;
  readonly size: number;
  /** Where each value of a range lies, from 0 to 1. A list has none, since the order in which it was written says nothing. */
  readonly places: readonly number[] | undefined;
}

/** One guess at an actor's interests, in shares of its ideal: what each column adds, and the least that it takes. */
export interface ScoreSheet {
  readonly worths: Float64Array;
  readonly floor: number;
}

/** One voter's sheet while a chain changes it. */
interface Trial {
  readonly evidence: InterestEvidence;
  /** By topic: its weight, and how its values bend along the scale. A bend of NaN is off the scale. */
  readonly weights: Float64Array;
  readonly bends: Float64Array;
  /** By column: the voter's own taste, from 0 to 1, and the value that follows from all this. */
  readonly tastes: Float64Array;
  readonly values: Float64Array;
  floor: number;
  likelihood: number;
}

/** One guess at the whole room. `places` holds where each column lies on its topic's scale. */
interface Chain {
  readonly scales: readonly Scale[];
  readonly places: Float64Array;
  /** By column: how likely it is to be an end of its scale. */
  readonly endWeights: Float64Array;
  readonly trials: readonly Trial[];
  readonly random: Random;
  /** Room for what a refused change must put back. */
  readonly kept: { readonly tastes: Float64Array; readonly likelihoods: Float64Array };
}

/** How often an actor's view of a list is taken to ignore the scale that the others share. */
const OFF_SCALE = 0.2;

/** Options that nobody starts from tend to be compromises: a favourite is so much likelier to be an end of the scale. */
const FAVOURITE_AT_END = 12;

const SHEETS_A_CHAIN = 8;
const SWEEPS_TO_SETTLE = 12;
const SWEEPS_BETWEEN = 2;

/**
 * Samples `count` score sheets for each voter that explain its evidence, by the Metropolis method, redrawing one part at
 * a time. A list's options are taken to lie along a hidden scale that voters share, so one's answers tell of the others.
 */
export function sampleSheets(
  scales: readonly Scale[],
  voters: readonly InterestEvidence[],
  count: number,
  random: Random,
): ScoreSheet[][] {
  const fast = xorshift(random);
  // With no answer to explain, the prior is nearly the answer already.
  const isAnswered = voters.some(({ answers }) => answers.length > 0);
  const [settle, between] = isAnswered ? [SWEEPS_TO_SETTLE, SWEEPS_BETWEEN] : [2, 1];
  const rooms = Array.from({ length: Math.ceil(count / SHEETS_A_CHAIN) }).flatMap(() => {
    const chain = startChain(scales, voters, fast);
    return Array.from({ length: SHEETS_A_CHAIN }, (_, index) => {
      for (let step = index === 0 ? settle : between; step > 0; step -= 1) sweep(chain);
      return chain.trials.map((trial) => readSheet(trial, scales));
    });
  });
  return voters.map((_, voter) => rooms.slice(0, count).flatMap((sheets) => sheets[voter] ?? []));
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

const drawWeight = (random: Random): number => 0.05 - Math.log(1 - random());
const drawFloor = (random: Random): number => 0.15 + 0.35 * (random() + random());

/** A bend of 0 is a straight line, and 1 a parabola. A listed compromise was written to be livable, so it leans to the latter. */
function drawBend({ places }: Scale, random: Random): number {
  if (places) return 1.6 * random() - 0.8;
  return random() < OFF_SCALE ? Number.NaN : 1.4 * random() - 0.4;
}

/** A list's options at even steps along its scale: first the two ends, and then the rest in any order. */
function drawPlaces({ start, size }: Scale, endWeights: Float64Array, random: Random): number[] {
  const columns = Array.from({ length: size }, (_, at) => start + at);
  const first = sample(random, columns, (column) => endWeights[column] ?? 1);
  const last = sample(random, columns, (column) => (column === first ? 0 : (endWeights[column] ?? 1)));
  const between = columns.filter((column) => column !== first && column !== last);
  const order = [first, ...shuffled(random, between), last];
  return columns.map((column) => order.indexOf(column) / (size - 1 || 1));
}

function startChain(scales: readonly Scale[], voters: readonly InterestEvidence[], random: Random): Chain {
  const endWeights = new Float64Array(scales.reduce((sum, { size }) => sum + size, 0)).fill(1);
  for (const { peaks } of voters) for (const peak of peaks) if (peak !== undefined) endWeights[peak] = FAVOURITE_AT_END;
  const places = new Float64Array(scales.flatMap((scale) => scale.places ?? drawPlaces(scale, endWeights, random)));
  const trials = voters.map(
    (evidence): Trial => ({
      evidence,
      weights: new Float64Array(evidence.peaks.map((peak) => (peak === undefined ? 0 : drawWeight(random)))),
      bends: new Float64Array(scales.map((scale) => drawBend(scale, random))),
      tastes: places.map(random),
      values: new Float64Array(places.length),
      floor: drawFloor(random),
      likelihood: 0,
    }),
  );
  for (const trial of trials) {
    for (const [topic, scale] of scales.entries()) fillValues(trial, topic, scale, places);
    trial.likelihood = computeLikelihood(trial.evidence, trial);
  }
  const kept = { tastes: new Float64Array(places.length), likelihoods: new Float64Array(trials.length) };
  return { scales, places, endWeights, trials, random, kept };
}

/** Values fall away from the favourite, slowly or fast, to nothing at the far end. */
function fillValues(trial: Trial, topic: number, scale: Scale, places: Float64Array): void {
  const { evidence, bends, tastes, values } = trial;
  const peak = evidence.peaks[topic];
  if (peak === undefined) return;
  const end = scale.start + scale.size;
  const top = places[peak] ?? 0;
  const bend = bends[topic] ?? 0;
  const reach = Math.max(top, 1 - top);
  const spread = scale.places ? 0 : 0.3;
  let least = 1;
  for (let at = scale.start; at < end; at += 1) {
    const distance = Math.abs((places[at] ?? 0) - top) / reach;
    const taste = tastes[at] ?? 0;
    const drawn = Number.isNaN(bend) ? taste : (1 - distance) * (1 + bend * distance) + spread * (taste - 0.5);
    const value = at === peak ? 1 : Math.min(drawn, 0.99);
    values[at] = value;
    least = Math.min(least, value);
  }
  for (let at = scale.start; at < end; at += 1) values[at] = ((values[at] ?? 0) - least) / (1 - least || 1);
}

function sweep(chain: Chain): void {
  const { scales, trials, random } = chain;
  for (let topic = 0; topic < scales.length; topic += 1) {
    const scale = scales[topic];
    if (!scale) continue;
    if (!scale.places && scale.size > 2) reorderScale(chain, topic, scale);
    for (const trial of trials) if (trial.evidence.peaks[topic] !== undefined) redrawTopic(chain, trial, topic, scale);
  }
  for (const trial of trials) {
    const { floor } = trial;
    trial.floor = drawFloor(random);
    if (!keepChange(trial, random)) trial.floor = floor;
  }
}

function keepChange(trial: Trial, random: Random): boolean {
  const likelihood = computeLikelihood(trial.evidence, trial);
  if (random() * trial.likelihood >= likelihood) return false;
  trial.likelihood = likelihood;
  return true;
}

function redrawTopic({ places, random, kept }: Chain, trial: Trial, topic: number, scale: Scale): void {
  const { weights, bends, tastes } = trial;
  const weight = weights[topic] ?? 0;
  weights[topic] = drawWeight(random);
  if (!keepChange(trial, random)) weights[topic] = weight;

  const end = scale.start + scale.size;
  const bend = bends[topic] ?? 0;
  bends[topic] = drawBend(scale, random);
  for (let at = scale.start; at < end && !scale.places; at += 1) {
    kept.tastes[at] = tastes[at] ?? 0;
    tastes[at] = random();
  }
  fillValues(trial, topic, scale, places);
  if (keepChange(trial, random)) return;
  bends[topic] = bend;
  for (let at = scale.start; at < end && !scale.places; at += 1) tastes[at] = kept.tastes[at] ?? 0;
  fillValues(trial, topic, scale, places);
}

/** Swaps two options on a list's scale. Gives how much likelier the new order is, before any evidence. */
function swapPlaces({ places, endWeights }: Chain, one: number, other: number): number {
  const from = places[one] ?? 0;
  const to = places[other] ?? 0;
  places[one] = to;
  places[other] = from;
  const odds = (endWeights[one] ?? 1) / (endWeights[other] ?? 1);
  return (Number.isInteger(to) ? odds : 1) / (Number.isInteger(from) ? odds : 1);
}

/** A new order changes every voter's values, so all their evidence judges it. */
function reorderScale(chain: Chain, topic: number, scale: Scale): void {
  const { places, trials, random, kept } = chain;
  const at = Math.floor(random() * scale.size);
  const one = scale.start + at;
  const other = scale.start + ((at + 1 + Math.floor(random() * (scale.size - 1))) % scale.size);
  let odds = swapPlaces(chain, one, other);
  trials.forEach((trial, voter) => {
    kept.likelihoods[voter] = trial.likelihood;
    fillValues(trial, topic, scale, places);
    trial.likelihood = computeLikelihood(trial.evidence, trial);
    odds *= trial.likelihood / (kept.likelihoods[voter] ?? 1);
  });
  if (random() < odds) return;
  swapPlaces(chain, one, other);
  trials.forEach((trial, voter) => {
    trial.likelihood = kept.likelihoods[voter] ?? 0;
    fillValues(trial, topic, scale, places);
  });
}

function readSheet({ weights, values, floor }: Trial, scales: readonly Scale[]): ScoreSheet {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const worths = new Float64Array(values.length);
  scales.forEach(({ start, size }, topic) => {
    const share = (weights[topic] ?? 0) / (total || 1);
    for (let at = start; at < start + size; at += 1) worths[at] = share * (values[at] ?? 0);
  });
  // An actor that cares about nothing signs anything.
  return { worths, floor: total > 0 ? floor : -1 };
}
