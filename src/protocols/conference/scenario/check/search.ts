import { sample, seeded } from "../../../../core/random.js";
import { computeAdjustment, crossesRedLine, ROUNDING } from "../../../../mind/mandate.js";
import type { Topic } from "../../../../mind/topic.js";
import type { Package } from "../../moves/move.js";
import { measureShortfall } from "../../moves/totals.js";
import { getWeight, needed, totalWeight } from "../../rules/ratification.js";
import type { ConferenceScenario } from "../../schema.js";

type SearchProblem = Pick<ConferenceScenario, "actors" | "rule" | "totals"> & { readonly topics: readonly Topic[] };

/** One option, with what it adds for each actor: its score, and 1 if it crosses a red line. */
interface SearchChoice {
  readonly option: string;
  readonly scores: readonly number[];
  readonly crossings: readonly number[];
}

/** The search's budget, in steps times actors. A count rather than a time, so that the answer is the same on every machine. */
const WORK = 2_000_000;
const MOST_STEPS = 100_000;
const COOLINGS = 5;
const HOTTEST = 0.3;

/** Looks for a package that passes, by simulated annealing on how far the actors needed are from signing. */
export function searchForDeal({ topics, actors, rule, totals }: SearchProblem): Package | null {
  const random = seeded(0, "deal");
  const slots = topics.map(({ id, options }) => {
    const choices: SearchChoice[] = Object.keys(options).map((option) => ({
      option,
      scores: actors.map(({ scores }) => scores?.[id]?.[option] ?? 0),
      crossings: actors.map((actor) => Number(crossesRedLine(actor, { topic: id, option }))),
    }));
    return { id, choices, chosen: sample(random, choices) };
  });
  const tallies = actors.map((actor) => {
    const sizes = Object.values(actor.scores ?? {}).flatMap((worths) => Object.values(worths).map(Math.abs));
    const short = actor.walkAway ?? Number.NEGATIVE_INFINITY;
    return { actor, weight: getWeight(rule, actor), short, crossed: 0, scale: Math.max(ROUNDING, ...sizes) };
  });
  const others =
    needed(rule, actors) -
    totalWeight(
      rule,
      actors.filter(({ veto }) => veto),
    );
  const current: Record<string, string> = {};

  function apply({ scores, crossings }: SearchChoice, sign: 1 | -1): void {
    tallies.forEach((tally, index) => {
      tally.short -= sign * (scores[index] ?? 0);
      tally.crossed += sign * (crossings[index] ?? 0);
    });
  }

  /** Zero exactly when the totals are kept, and every veto holder and enough of the others can sign. */
  function distance(): number {
    let sum = measureShortfall({ topics, setting: { totals } }, current);
    let wanted = others;
    const gaps: { gap: number; weight: number }[] = [];
    for (const { actor, weight, short, crossed, scale } of tallies) {
      const lacking = short - (actor.adjust ? computeAdjustment(actor, current) : 0);
      const gap = crossed + Math.max(lacking - ROUNDING, 0) / scale;
      if (actor.veto) sum += gap;
      else if (gap > 0) gaps.push({ gap, weight });
      else wanted -= weight;
    }
    for (const { gap, weight } of wanted > 0 ? gaps.sort((a, b) => a.gap - b.gap) : []) {
      if (wanted > 0) sum += gap;
      wanted -= weight;
    }
    return sum;
  }

  function choose(slot: (typeof slots)[number], choice: SearchChoice): void {
    apply(slot.chosen, -1);
    apply(choice, 1);
    slot.chosen = choice;
    current[slot.id] = choice.option;
  }

  for (const { id, chosen } of slots) {
    apply(chosen, 1);
    current[id] = chosen.option;
  }
  const steps = Math.min(WORK / actors.length, MOST_STEPS);
  let left = distance();
  for (let step = 0; step < steps && left > 0; step++) {
    const slot = sample(random, slots);
    const before = slot.chosen;
    choose(slot, sample(random, slot.choices));
    const next = distance();
    const heat = HOTTEST * (1 - (((COOLINGS * step) / steps) % 1));
    if (random() < Math.exp((left - next) / heat)) left = next;
    else choose(slot, before);
  }
  return left > 0 ? null : current;
}
