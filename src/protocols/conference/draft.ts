import type { Random } from "../../core/random.js";
import { termsOf } from "./bargain.js";
import { mostBacked } from "./candidates.js";
import type { Polled } from "./events.js";
import { inferAcceptance } from "./inference.js";
import type { Package } from "./move.js";
import { backersOf, latestPolls, type Room, samePackage } from "./room.js";
import { needed } from "./rule.js";

const MOST_CHANGES = 12;

/**
 * The package that the chair thinks best, from public acts alone. While there is time it explores for one that everyone
 * signs; for the `last` attempt, passing is what counts. Packages are too many to list, so it climbs from a few.
 */
export function bestPackage(room: Room, random: Random, last: boolean): Package {
  const guess = inferAcceptance(room, random);
  const { seats, rule } = room.setting;
  const pledged = room.trades.filter((trade) => trade.answer === "accept").flatMap((trade) => [trade.give, trade.get]);
  const backing = new Map(
    room.topics.map((topic) => [
      topic.id,
      new Map(
        Object.keys(topic.options).map((option) => [option, backersOf(room, { topic: topic.id, option }).length]),
      ),
    ]),
  );

  // A first draft should be recognisably what the room argued and traded; later ones follow the votes.
  const record = room.draft || last ? 0.05 : 0.6;

  const final = new Set(last ? latestPolls(room) : []);

  const merit = (choice: Package): number => {
    const polls = room.polls.filter((poll) => samePackage(poll.package, choice));
    const asked = room.polls.filter(({ instead }) => instead && samePackage(instead, choice));
    // Targets only fall, so a yes stands, and so does a request. A no may still turn, unless it was the final vote.
    const chances = guess(choice).map((chance, index) => {
      const own = ({ actor }: Polled): boolean => actor === seats[index]?.name;
      const poll = polls.findLast(own);
      if (poll && !poll.accepts && final.has(poll)) return 0;
      if (poll?.accepts || asked.some(own)) return 1;
      return poll && !last ? chance / 3 : chance;
    });
    const vetoes = chances.filter((_, index) => seats[index]?.veto);
    const others = chances.filter((_, index) => !seats[index]?.veto);
    const passing = product(vetoes) * atMostRefuse(others, seats.length - needed(rule, seats.length));
    const mean = chances.reduce((sum, chance) => sum + chance, 0) / seats.length;
    const terms = termsOf(choice);
    const backed =
      terms.reduce((sum, term) => sum + (backing.get(term.topic)?.get(term.option) ?? 0), 0) /
      seats.length /
      terms.length;
    const kept = pledged.filter((term) => choice[term.topic] === term.option).length / Math.max(pledged.length, 1);
    // Ratification has no second try, so a package that nobody has voted on must beat a sure one by a margin.
    const caution = last && polls.length === 0 ? 0.8 : 1;
    return caution * passing + (last ? 0.1 : 1) * product(chances) + 0.2 * mean + record * (backed + kept / 2);
  };

  const popular = Object.fromEntries(room.topics.map((topic) => [topic.id, mostBacked(room, topic)]));
  const named = [
    ...room.polls.flatMap((poll) => [poll.package, poll.instead ?? poll.package]),
    ...room.offers.map((offer) => offer.package),
  ];
  const distinct = [...new Map(named.map((choice) => [JSON.stringify(choice), choice])).values()];
  const starts = [
    popular,
    ...ranked(distinct, merit)
      .slice(0, 2)
      .map(({ choice }) => choice),
  ];
  return (
    ranked(
      starts.map((start) => climb(room, start, merit)),
      merit,
    )[0]?.choice ?? popular
  );
}

function ranked(choices: readonly Package[], merit: (choice: Package) => number): { choice: Package; merit: number }[] {
  return choices.map((choice) => ({ choice, merit: merit(choice) })).sort((a, b) => b.merit - a.merit);
}

function climb(room: Room, start: Package, merit: (choice: Package) => number): Package {
  let current = start;
  for (let change = 0; change < MOST_CHANGES; change += 1) {
    const from = current;
    const near = room.topics.flatMap((topic) =>
      Object.keys(topic.options)
        .filter((option) => option !== from[topic.id])
        .map((option) => ({ ...from, [topic.id]: option })),
    );
    current = ranked([from, ...near], merit)[0]?.choice ?? from;
    if (current === from) break;
  }
  return current;
}

function product(chances: readonly number[]): number {
  return chances.reduce((all, chance) => all * chance, 1);
}

/** The chance that no more than `allowed` refuse, when each accepts independently. */
function atMostRefuse(chances: readonly number[], allowed: number): number {
  let refusals = [1];
  for (const chance of chances) {
    const before = refusals;
    refusals = Array.from(
      { length: Math.min(before.length, allowed) + 1 },
      (_, count) => (before[count] ?? 0) * chance + (before[count - 1] ?? 0) * (1 - chance),
    );
  }
  return refusals.reduce((sum, each) => sum + each, 0);
}
