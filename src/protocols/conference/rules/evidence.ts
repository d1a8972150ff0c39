/** What an actor said of one package, which has a column for each topic. */
export interface AnswerEvidence {
  readonly columns: readonly number[];
  readonly accepts: boolean;
  /** The package that it would sign instead, and whether it was asked for the nearest. */
  readonly instead?: readonly number[];
  readonly isNearest: boolean;
  /** How much of the way to its ideal it still held out for. */
  readonly reach: number;
}

/** An actor's public acts, in columns. */
export interface InterestEvidence {
  /** The option that it started from on each topic; none where it does not care. */
  readonly peaks: readonly (number | undefined)[];
  readonly answers: readonly AnswerEvidence[];
  /** Options that it has backed (1) or attacked (-1). */
  readonly likes: readonly (readonly [column: number, sign: 1 | -1])[];
  /** Topics that it has traded against each other. */
  readonly priorities: readonly (readonly [more: number, less: number])[];
}

/** Interests that an actor might have: a weight for each topic, a value from 0 to 1 for each column, and its limit. */
interface Interests {
  readonly weights: Float64Array;
  readonly values: Float64Array;
  readonly floor: number;
}

/** Evidence is believed softly, since actors hold out, bluff and change their minds. */
const SHARPNESS = 40;

/** What is left of a guess's likelihood when an actor's yes or no contradicts it, or when its choice of changes does. */
const DOUBT = { verdict: 0.002, changes: 0.05 };

/** The share of its ideal by which a counter-offer seldom clears what the actor holds out for. */
const SURPLUS = 0.07;

/** The chance of signing, by how far a package clears the least that the actor takes. An S-curve, cheaper than exp. */
export function computeChance(margin: number): number {
  const x = (SHARPNESS / 2) * margin;
  return 0.5 + x / (2 * Math.sqrt(1 + x * x));
}

/** How likely an actor with these interests is to have done what it did. */
export function computeLikelihood({ answers, likes, priorities }: InterestEvidence, interests: Interests): number {
  const { weights, values } = interests;
  let total = 0;
  for (let topic = 0; topic < weights.length; topic += 1) total += weights[topic] ?? 0;
  let product = 1;
  for (const answer of answers) product *= weighAnswer(answer, interests, 1 / (total || 1));
  for (const like of likes) product *= 0.6 + like[1] * ((values[like[0]] ?? 0) - 0.5);
  for (const pair of priorities) product *= (weights[pair[0]] ?? 0) > (weights[pair[1]] ?? 0) ? 1 : 0.3;
  return product;
}

/**
 * The nearest package says more than a yes. The actor needs each of its changes, asks for little more than it needs
 * and, if one change will not do, first changes what costs it most.
 */
function weighAnswer(answer: AnswerEvidence, { weights, values, floor }: Interests, unit: number): number {
  const { columns, accepts, instead, isNearest, reach } = answer;
  let margin = -floor - reach * (1 - floor);
  let gained = 0;
  let leastGain = 1;
  let nextGain = 1;
  let worstKept = 0;
  for (let topic = 0; topic < columns.length; topic += 1) {
    const share = unit * (weights[topic] ?? 0);
    const column = columns[topic] ?? 0;
    const worth = share * (values[column] ?? 0);
    margin += worth;
    const wanted = instead?.[topic] ?? column;
    if (wanted === column) {
      if (share - worth > worstKept) worstKept = share - worth;
      continue;
    }
    const gain = share * (values[wanted] ?? 0) - worth;
    gained += gain;
    nextGain = Math.min(nextGain, Math.max(gain, leastGain));
    leastGain = Math.min(leastGain, gain);
  }
  const verdict = DOUBT.verdict + computeChance(accepts ? margin : -margin);
  if (!instead) return verdict;
  const surplus = margin + gained;
  const both = verdict * (DOUBT.verdict + computeChance(surplus));
  if (!isNearest) return both;
  const modest = 0.2 + computeChance((SURPLUS - surplus) / 2);
  if (nextGain === 1) return both * modest;
  const needed = DOUBT.changes + computeChance(leastGain - surplus);
  return both * modest * needed * (DOUBT.changes + computeChance(nextGain - worstKept));
}
