import { sortByKey, sum } from "../../../core/groups.js";
import type { Random } from "../../../core/random.js";
import { crossesRedLine } from "../../../mind/mandate.js";
import type { Mind } from "../../../mind/mind.js";
import { type Term, topicById } from "../../../mind/topic.js";
import type { Package } from "../moves/move.js";
import { measureShortfall } from "../moves/totals.js";
import { listLastAnswers } from "./answers.js";
import { buildPackageValuation, buildValuation, createSigningTest, findNearestAcceptable } from "./bargain.js";
import { type Guess, inferAcceptance, type Outlook } from "./inference.js";
import { getWeight, needed, passes, totalWeight } from "./ratification.js";
import { listBackers, mostBacked, type Room } from "./room.js";

type Merit = (choice: Package, outlook: Outlook) => number;

/** A package that breaks one of the scenario's totals has less merit than any that keeps them. */
const OUT_OF_BOUNDS = -1000;

const MOST_CHANGES = 12;
const CLIMBS = 3;
const ANSWERS_TRIED = 30;

/** How much a party weighs its own gain against the others', in the packages from which its search starts. */
const SELFISHNESS = [0.25, 0.5, 0.8, 1, 1.25, 2, 4, 100];

/**
 * The package that the chair thinks best, from public acts alone. While there is time it explores for one that everyone
 * signs; for the `last` attempt, passing is what counts. Among sure ones it prefers the best for the worst off.
 */
export function findBestPackage(room: Room, guess: Guess, last: boolean, since: number): Package {
  const pledged = room.trades.filter((trade) => trade.answer === "accept").flatMap((trade) => [trade.give, trade.get]);
  const backing = new Map(
    guess.menu.map(({ topic, options }) => [
      topic,
      new Map(
        options.map((option) => [option, listBackers(room, { topic, option }).length / room.setting.seats.length]),
      ),
    ]),
  );
  const backed = ({ topic, option }: Term): number => backing.get(topic)?.get(option) ?? 0;
  // A first draft should be recognisably what the room argued and traded; later ones follow the answers.
  const record = room.draft || last || room.summaries.size === 0 ? 0.02 : 0.3;
  // No guess at what the room might settle for outranks a term that it has just carried aloud.
  const carried = (room.draft || last ? [] : [...room.summaries.keys()])
    .map((topic) => ({ topic, option: mostBacked(room, topicById(room.topics, topic)) }))
    .filter((term) => passes(room.setting.rule, room.setting.seats, listBackers(room, term)));
  const prospects = buildProspects(room, guess, last, since);

  const merit: Merit = (choice, outlook) => {
    const shortfall = measureShortfall(room, choice);
    if (shortfall > 0) return OUT_OF_BOUNDS - shortfall;
    const dropped = carried.filter(({ topic, option }) => choice[topic] !== option).length;
    if (dropped > 0) return -dropped;
    const { passing, unanimous, chance } = prospects(choice, outlook);
    const fairness = Math.min(...outlook.worths) + mean(outlook.worths);
    const kept = mean(pledged.map((term) => Number(choice[term.topic] === term.option)));
    const recognised = mean(guess.menu.map(({ topic }) => backed({ topic, option: choice[topic] ?? "" }))) + kept / 2;
    return passing + (last ? 1 : 2) * unanimous + 0.2 * chance + 0.1 * fairness + record * recognised;
  };
  const starts = [favourite(guess, backed), favourite(guess, (term) => mean(guess.appeal(term)))];
  return orderTerms(room, search(guess, [...starts, ...listNamed(room)], merit));
}

/** Whom to ask about a draft: anyone consulted and not yet heard, then the least likely to sign of those who have not said. */
export function listMostDoubtful(room: Room, guess: Guess, draft: Package, since: number): string[] {
  const words = listLastAnswers(room, draft, room.round.round >= since ? since : Number.POSITIVE_INFINITY);
  const { chances } = guess.around(draft)();
  const doubtful = guess.voters
    .map(({ name }, at) => ({ name, order: (chances[at] ?? 0) + (words.has(name) ? 1 : 0) }))
    .filter(({ name }) => !words.get(name)?.accepts)
    .sort((a, b) => a.order - b.order);
  const unheard = room.setting.seats.filter(({ name, votes }) => votes === 0 && !room.speeches.has(name));
  return [...sortByKey(unheard, ({ name }) => name), ...doubtful].map(({ name }) => name);
}

/**
 * A party's offer in direct talks: of the packages that it would sign now, the one that the others seem to like best.
 * So it gives way where that is cheap for it and dear to them (Faratin, Sierra and Jennings, 2002).
 */
export function findBestOffer(mind: Mind, room: Room, time: number, random: Random): Package | undefined {
  const [signs, value, worth] = [
    createSigningTest(mind, room, time),
    buildValuation(mind, room),
    buildPackageValuation(mind, room),
  ];
  const anywhere = Object.fromEntries(
    room.topics.map(({ id, options }) => [id, sortByKey(Object.keys(options))[0] ?? ""]),
  );
  const from = room.draft ?? { ...anywhere, ...room.said.get(mind.actor.name) };
  const nearest = signs(from) ? from : findNearestAcceptable(mind, room, from, time);
  const guess = inferAcceptance(room, random, nearest);
  const own = guess.voters.findIndex(({ name }) => name === mind.actor.name);
  const theirs = (all: readonly number[]): number => mean(all.filter((_, at) => at !== own));
  const prospects = buildProspects(room, guess, time >= 1, 0);

  const merit: Merit = (choice, outlook) => {
    const shortfall = measureShortfall(room, choice);
    if (shortfall > 0) return OUT_OF_BOUNDS - shortfall;
    if (!signs(choice)) return worth(choice) - 10;
    const { passing, unanimous } = prospects(choice, {
      ...outlook,
      chances: outlook.chances.map((each, at) => (at === own ? 1 : each)),
    });
    return passing + unanimous + 0.2 * theirs(outlook.chances) + theirs(outlook.worths) + 0.5 * worth(choice);
  };
  const starts = SELFISHNESS.map((weight) =>
    favourite(guess, (term) =>
      crossesRedLine(mind.actor, term) ? -1 : weight * value(term) + theirs(guess.appeal(term)),
    ),
  );
  const best = search(guess, [...starts, nearest ?? from, ...listNamed(room)], merit);
  return signs(best) ? orderTerms(room, best) : nearest;
}

/** The chances that a package passes and that all sign it, and the mean chance, with what actors have said of it put in. */
function buildProspects(
  room: Room,
  { voters }: Guess,
  last: boolean,
  since: number,
): (choice: Package, outlook: Outlook) => { passing: number; unanimous: number; chance: number } {
  const { rule } = room.setting;
  const named = new Map(listNamed(room).map((choice) => [writeKey(room, choice), choice]));
  const said = new Map(
    [...named].map(([key, choice]) => [key, listLastAnswers(room, choice, room.round.round >= since ? since : 0)]),
  );
  const spare = totalWeight(rule, voters) - needed(rule, voters);
  const costs = voters.map((voter) => (voter.veto ? spare + 1 : getWeight(rule, voter)));
  return (choice, outlook) => {
    const words = said.get(writeKey(room, choice));
    // Actors only lower their demands over time, so a yes stands. A no may still turn, unless it was given at the very end.
    const chances = outlook.chances.map((chance, at) => {
      const word = words?.get(voters[at]?.name ?? "");
      if (!word) return chance;
      return word.accepts ? 1 : word.time >= 1 ? 0 : last ? chance : chance / 3;
    });
    const unanimous = chances.reduce((all, chance) => all * chance, 1);
    return { passing: computePassChance(chances, costs, spare), unanimous, chance: mean(chances) };
  };
}

function writeKey({ topics }: Room, choice: Package): string {
  return topics.reduce((key, { id }) => `${key}\n${choice[id]}`, "");
}

/** The search takes the topics by id, and people read them in the agenda's order. */
function orderTerms({ topics }: Room, choice: Package): Package {
  return Object.fromEntries(topics.map(({ id }) => [id, choice[id] ?? ""]));
}

function listNamed(room: Room): Package[] {
  const latest = room.answers.slice(-Math.max(ANSWERS_TRIED, room.setting.seats.length + ANSWERS_TRIED / 2));
  const named = latest.flatMap((answer) => (answer.instead ? [answer.package, answer.instead] : [answer.package]));
  return [...new Map(named.map((choice) => [writeKey(room, choice), choice])).values()];
}

function favourite({ menu }: Guess, score: (term: Term) => number): Package {
  return Object.fromEntries(
    menu.map(({ topic, options }) => {
      const scores = options.map((option) => score({ topic, option }));
      return [topic, options[scores.indexOf(Math.max(...scores))] ?? ""];
    }),
  );
}

/** Packages are too many to list, so it climbs from the best few starts, one change at a time. */
function search(guess: Guess, starts: readonly Package[], merit: Merit): Package {
  const byMerit = (a: { merit: number }, b: { merit: number }): number => b.merit - a.merit;
  const peaks = starts
    .map((choice) => ({ choice, merit: merit(choice, guess.around(choice)()) }))
    .sort(byMerit)
    .slice(0, CLIMBS)
    .map((start) => {
      let best = start;
      for (let change = 0; change < MOST_CHANGES; change += 1) {
        const from = best.choice;
        const outlook = guess.around(from);
        for (const { topic, options } of guess.menu) {
          for (const option of options.filter((each) => each !== from[topic])) {
            const choice = { ...from, [topic]: option };
            const found = merit(choice, outlook({ topic, option }));
            if (found > best.merit) best = { choice, merit: found };
          }
        }
        if (best.choice === from) break;
      }
      return best;
    });
  return peaks.sort(byMerit)[0]?.choice ?? {};
}

function mean(values: readonly number[]): number {
  return sum(values) / (values.length || 1);
}

/** The chance that the refusals cost no more than `spare`, when each voter accepts independently. */
function computePassChance(chances: readonly number[], costs: readonly number[], spare: number): number {
  // Many votes are counted in coarser units, so that the work does not grow with them.
  const unit = Math.max(spare / 250, 1);
  const lost = new Array<number>(Math.floor(spare / unit) + 1).fill(0);
  lost[0] = 1;
  chances.forEach((chance, voter) => {
    const cost = Math.ceil((costs[voter] ?? 0) / unit);
    for (let at = lost.length - 1; at >= 0; at -= 1) {
      lost[at] = (lost[at] ?? 0) * chance + (at >= cost ? (lost[at - cost] ?? 0) * (1 - chance) : 0);
    }
  });
  return sum(lost);
}
