import { sample, seeded } from "../../core/random.js";
import { crossesRedLine, ROUNDING } from "../../mind/mandate.js";
import type { Topic } from "../../mind/topic.js";
import type { Package } from "../../protocols/conference/move.js";
import { needed } from "../../protocols/conference/rule.js";
import type { ConferenceScenario } from "../../protocols/conference/schema.js";

type Problem = Pick<ConferenceScenario, "actors" | "rule"> & { readonly topics: readonly Topic[] };

/** One option, with what it adds for each actor: its score, and 1 if it crosses a red line. */
interface Choice {
  readonly option: string;
  readonly scores: readonly number[];
  readonly crossings: readonly number[];
}

/** Steps times actors. A count rather than a time, so that the answer is the same on every machine. */
const WORK = 2_000_000;
const MOST_STEPS = 100_000;
const COOLINGS = 5;
const HOTTEST = 0.3;

/** Looks for a package that passes, by simulated annealing on how far the actors needed are from signing. */
export function searchForDeal({ topics, actors, rule }: Problem): Package | null {
  const random = seeded(0, "deal");
  const slots = topics.map(({ id, options }) => {
    const choices: Choice[] = Object.keys(options).map((option) => ({
      option,
      scores: actors.map(({ scores }) => scores?.[id]?.[option] ?? 0),
      crossings: actors.map((actor) => Number(crossesRedLine(actor, { topic: id, option }))),
    }));
    return { id, choices, chosen: sample(random, choices) };
  });
  const tallies = actors.map(({ veto = false, walkAway = Number.NEGATIVE_INFINITY, scores = {} }) => {
    const sizes = Object.values(scores).flatMap((worths) => Object.values(worths).map(Math.abs));
    return { veto, short: walkAway, crossed: 0, scale: Math.max(ROUNDING, ...sizes) };
  });
  const others = Math.max(needed(rule, actors.length) - tallies.filter(({ veto }) => veto).length, 0);

  function apply({ scores, crossings }: Choice, sign: 1 | -1): void {
    tallies.forEach((tally, index) => {
      tally.short -= sign * (scores[index] ?? 0);
      tally.crossed += sign * (crossings[index] ?? 0);
    });
  }

  /** Zero exactly when every veto holder and enough of the others can sign. */
  function distance(): number {
    let sum = 0;
    const gaps: number[] = [];
    for (const { veto, short, crossed, scale } of tallies) {
      const gap = crossed + Math.max(short - ROUNDING, 0) / scale;
      if (veto) sum += gap;
      else gaps.push(gap);
    }
    for (const gap of Float64Array.from(gaps).sort().subarray(0, others)) sum += gap;
    return sum;
  }

  function choose(slot: (typeof slots)[number], choice: Choice): void {
    apply(slot.chosen, -1);
    apply(choice, 1);
    slot.chosen = choice;
  }

  for (const { chosen } of slots) apply(chosen, 1);
  const steps = Math.min(WORK / actors.length, MOST_STEPS);
  let current = distance();
  for (let step = 0; step < steps && current > 0; step++) {
    const slot = sample(random, slots);
    const before = slot.chosen;
    choose(slot, sample(random, slot.choices));
    const next = distance();
    const heat = HOTTEST * (1 - (((COOLINGS * step) / steps) % 1));
    if (random() < Math.exp((current - next) / heat)) current = next;
    else choose(slot, before);
  }
  return current > 0 ? null : Object.fromEntries(slots.map(({ id, chosen }) => [id, chosen.option]));
}
