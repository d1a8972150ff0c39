import { computeWorth, ROUNDING, withinMandate } from "../../../mind/mandate.js";
import type { Mind } from "../../../mind/mind.js";
import { listOptions, type Term, type Topic, thinRange } from "../../../mind/topic.js";
import { listTerms, type Package } from "../moves/move.js";
import { listVoters, passes } from "../rules/ratification.js";
import type { Room } from "../rules/room.js";
import { type Conference, getMind } from "../rules/state.js";

/** What can be said of one actor's talks once every card is on the table. Only the listed options have scores, and count. */
export interface Hindsight {
  /** The package worth most to the actor of all that it could sign and that the mandates let pass. */
  readonly best: Package | undefined;
  /** The same among those that leave no signer of the deal worse off, if it is worth more than the deal. */
  readonly dominant: Package | undefined;
  /** Whether every package was looked at. */
  readonly exhaustive: boolean;
}

/** Packages × actors × topics. */
const MOST_WORK = 3_000_000;
const MOST_CLIMBS = 20;

function* listPackages([topic, ...rest]: readonly Topic[]): Generator<Package> {
  if (!topic) yield {};
  else
    for (const others of listPackages(rest))
      for (const option of listOptions(topic)) yield { [topic.id]: option, ...others };
}

/** The packages that differ from one on a single topic or, more coarsely, on two. */
function* listNeighbours(choice: Package, topics: readonly Topic[]): Generator<Package> {
  for (const [at, topic] of topics.entries()) {
    for (const change of listPackages([topic])) yield { ...choice, ...change };
    const coarse = thinRange(topic, 9);
    for (const other of topics.slice(at + 1, at + 6))
      for (const change of listPackages([coarse, thinRange(other, 9)])) yield { ...choice, ...change };
  }
}

function findBest(
  packages: Iterable<Package>,
  worth: (choice: Package) => number,
  fits: (choice: Package) => boolean,
  from?: Package,
): Package | undefined {
  let best = from;
  let most = from ? worth(from) : Number.NEGATIVE_INFINITY;
  for (const choice of packages) {
    const value = worth(choice);
    if (value > most + ROUNDING && fits(choice)) [best, most] = [choice, value];
  }
  return best;
}

/** The terms of a package that an actor added during the talks. The scenario says nothing of what they are worth. */
export function inventedTerms({ setting }: Room, choice: Package): Term[] {
  return listTerms(choice).filter(
    ({ topic, option }) => !Object.hasOwn(setting.topics.find(({ id }) => id === topic)?.options ?? {}, option),
  );
}

/** Every package of listed options. Undefined if there are too many to look at. */
export function listAllPackages({ room, minds }: Conference): Iterable<Package> | undefined {
  const { topics } = room.setting;
  const size = topics.reduce((product, topic) => product * listOptions(topic).length, minds.size * topics.length);
  return size <= MOST_WORK ? listPackages(topics) : undefined;
}

/** Whether the actor could sign a package, and the others' mandates would let it pass. */
export function couldPass(state: Conference, name: string, choice: Package): boolean {
  const { rule, seats } = state.room.setting;
  const maySign = (actor: string): boolean => withinMandate(getMind(state, actor).actor, choice);
  const voters = listVoters(seats).map((seat) => seat.name);
  return maySign(name) && passes(rule, seats, voters.filter(maySign));
}

export function computeHindsight(state: Conference, name: string): Hindsight {
  const { room } = state;
  const { setting } = room;
  const { topics } = setting;
  const count = inventedTerms(room, room.count?.package ?? {}).length > 0 ? null : room.count;
  const anyPackage = Object.fromEntries(topics.map((topic) => [topic.id, listOptions(topic)[0] ?? ""]));
  const own = getMind(state, name).actor;
  const voters = listVoters(setting.seats).map((seat) => getMind(state, seat.name).actor);
  const exhaustive = listAllPackages(state) !== undefined;
  const worth = (choice: Package): number => computeWorth(own, choice);
  const passable = (choice: Package): boolean => couldPass(state, name, choice);

  function search(fits: (choice: Package) => boolean, from?: Package): Package | undefined {
    if (exhaustive) return findBest(listPackages(topics), worth, fits, from);
    let best = from;
    for (let climb = 0; climb < MOST_CLIMBS; climb += 1) {
      const next = findBest(listNeighbours(best ?? count?.package ?? anyPackage, topics), worth, fits, best);
      if (next === best) break;
      best = next;
    }
    return best;
  }

  const deal = count?.passed ? count.package : undefined;
  const signers = voters.filter((actor) => count?.accepted.includes(actor.name));
  const harmless = (choice: Package): boolean =>
    signers.every((actor) => computeWorth(actor, choice) >= computeWorth(actor, deal ?? {}) - ROUNDING) &&
    passable(choice);
  const dominant = deal && search(harmless, deal);
  const start = deal && passable(deal) ? deal : undefined;
  return { best: search(passable, start), dominant: dominant === deal ? undefined : dominant, exhaustive };
}

/** For each topic, the option best for `asker` that `other` could still have signed, with the rest as it is. */
export function findFurthest(asker: Mind, other: Mind, room: Room, choice: Package): Term[] {
  if (inventedTerms(room, choice).length > 0) return [];
  return room.setting.topics.flatMap((topic) => {
    const variations = listOptions(topic).map((option) => ({ ...choice, [topic.id]: option }));
    const best = findBest(
      variations,
      (each) => computeWorth(asker.actor, each),
      (each) => withinMandate(other.actor, each),
      choice,
    );
    return best === choice ? [] : [{ topic: topic.id, option: best?.[topic.id] ?? "" }];
  });
}
