import type { WeighedPackage } from "../../../core/advice.js";
import { seeded } from "../../../core/random.js";
import {
  computeAdjustment,
  computeWorth,
  crossesRedLine,
  interpolateScores,
  ROUNDING,
  withinMandate,
} from "../../../mind/mandate.js";
import { listOptions } from "../../../mind/topic.js";
import { listTerms, type Package } from "../moves/move.js";
import { explainBrokenTotals } from "../moves/totals.js";
import { drawn, tidy } from "../rules/briefs.js";
import { getWeight, listVoters, needed } from "../rules/ratification.js";
import type { Brief, ConferenceScenario } from "../schema.js";

export const DRAWS = 300;

/** A scenario from the user's side: their own card as it stands, and the others' once for each draw of the guesses. */
export interface DrawnTable {
  readonly scenario: ConferenceScenario;
  readonly user: Brief;
  readonly others: readonly { readonly card: Brief; readonly draws: readonly Brief[] }[];
}

export interface Tried extends WeighedPackage {
  /** 1 for each draw in which it passes. */
  readonly passing: Uint8Array;
  /** For each of the others, 1 for each draw in which it could sign. */
  readonly signing: readonly Uint8Array[];
}

export function drawTable(scenario: ConferenceScenario, name: string, seed: number): DrawnTable {
  const { actors, topics } = scenario;
  const user = actors.find((actor) => actor.name === name);
  if (!user) throw new RangeError(`There is no actor "${name}".`);
  const others = listVoters(actors.filter((actor) => actor !== user)).map((card) => {
    const random = seeded(seed, "guesses", card.name);
    const draws = Array.from({ length: DRAWS }, () => interpolateScores(drawn(card, random), topics));
    return { card: interpolateScores(card, topics), draws };
  });
  return { scenario, user: interpolateScores(user, topics), others };
}

function explainBar({ scenario: { topics, totals }, user }: DrawnTable, terms: Package): string | null {
  if (listTerms(terms).some((term) => crossesRedLine(user, term))) return "It crosses one of your red lines.";
  if (!withinMandate(user, terms)) return "It is worth less to you than no deal.";
  return explainBrokenTotals({ topics, setting: { totals } }, terms) ?? null;
}

/** Gives a function that tries a package in every draw. Thousands are tried, so each score is kept as a column of its draws. */
export function createTrial(table: DrawnTable): (terms: Package) => Tried {
  const { rule, actors, topics } = table.scenario;
  const seats = table.others.map(({ card, draws }) => {
    const readColumn = (read: (brief: Brief) => number): Float64Array => Float64Array.from(draws, read);
    const scores = topics.map(
      (topic) =>
        new Map(listOptions(topic).map((id) => [id, readColumn((brief) => brief.scores?.[topic.id]?.[id] ?? 0)])),
    );
    return { card, scores, margins: readColumn(({ walkAway = -Infinity }) => ROUNDING - walkAway) };
  });
  const wanted = needed(rule, actors) - getWeight(rule, table.user);

  function listSignatures({ card, scores, margins }: (typeof seats)[number], terms: Package): Uint8Array {
    const signs = new Uint8Array(DRAWS);
    if (listTerms(terms).some((term) => crossesRedLine(card, term))) return signs;
    const left = margins.slice();
    for (const [at, { id }] of topics.entries()) {
      const column = scores[at]?.get(terms[id] ?? "");
      for (let draw = 0; column && draw < DRAWS; draw += 1) left[draw] = (left[draw] ?? 0) + (column[draw] ?? 0);
    }
    const adjustment = computeAdjustment(card, terms);
    for (let draw = 0; draw < DRAWS; draw += 1) signs[draw] = Number((left[draw] ?? 0) + adjustment >= 0);
    return signs;
  }

  return (terms) => {
    const signing = seats.map((seat) => listSignatures(seat, terms));
    const votes = new Float64Array(DRAWS);
    for (const [at, { card }] of seats.entries()) {
      const [signs, weight, refusal] = [signing[at], getWeight(rule, card), card.veto ? -Infinity : 0];
      for (let draw = 0; draw < DRAWS; draw += 1) votes[draw] = (votes[draw] ?? 0) + (signs?.[draw] ? weight : refusal);
    }
    const passing = new Uint8Array(DRAWS);
    for (let draw = 0; draw < DRAWS; draw += 1) passing[draw] = Number((votes[draw] ?? 0) >= wanted);
    const refusals = seats
      .map(({ card }, at) => ({ actor: card.name, draws: DRAWS - countDraws(signing[at]) }))
      .filter(({ draws }) => draws > 0)
      .sort((a, b) => b.draws - a.draws);
    const worth = tidy(computeWorth(table.user, terms));
    return { terms, worth, bar: explainBar(table, terms), passes: countDraws(passing), refusals, passing, signing };
  };
}

export function countDraws(marks: Uint8Array = new Uint8Array()): number {
  let count = 0;
  for (let draw = 0; draw < marks.length; draw += 1) count += marks[draw] ?? 0;
  return count;
}

export function toWeighed({ passing: _passing, signing: _signing, ...weighed }: Tried): WeighedPackage {
  return weighed;
}
