import { interpolateScores, withinMandate } from "../../../../mind/mandate.js";
import type { Topic } from "../../../../mind/topic.js";
import type { Package } from "../../moves/move.js";
import { measureShortfall } from "../../moves/totals.js";
import { listVoters, passes } from "../../rules/ratification.js";
import type { ConferenceScenario } from "../../schema.js";
import { lacksOptions } from "../derive/gaps.js";
import { searchForDeal } from "./search.js";

/** What the mandates allow, among the listed options. Whether the actors would find it is what a run shows. */
export interface Deals {
  /** Null when there are too many packages to try, and a search found none that passes. */
  readonly possible: boolean | null;
  /** A package that passes, with who could sign it. When all were tried, none has more signatures. */
  readonly example: { readonly package: Package; readonly accepted: readonly string[] } | null;
  /** Null when there are too many packages to try. Topics without options are left out: no mandate touches them. */
  readonly counts: { readonly packages: number; readonly passing: number; readonly unanimous: number } | null;
  /** How many packages keep the scenario's totals, if it has any and all were tried. */
  readonly withinTotals?: number;
  /** The actors whose walk-away value is above the best package that they could sign. */
  readonly neverSign: readonly string[];
}

/** The most packages times actors times topics that are tried in full, which takes under a second. */
const MOST_WORK = 3_000_000;

export function findDeals({ topics: all, actors: cast, rule, totals }: ConferenceScenario): Deals {
  const actors = listVoters(cast).map((actor) => interpolateScores(actor, all));
  const topics = all.filter((topic) => !lacksOptions(topic));
  const addsUp = (choice: Package): boolean => measureShortfall({ topics, setting: { totals } }, choice) === 0;
  const signers = (choice: Package): string[] =>
    actors.filter((actor) => withinMandate(actor, choice)).map(({ name }) => name);
  // An upper bound: its best options, with every bonus and no penalty.
  const hopeful = actors
    .filter(({ adjust = [], ...actor }) => {
      const bonuses = adjust.filter(({ add }) => add > 0).map(({ add }) => ({ when: {}, add }));
      return withinMandate({ ...actor, adjust: bonuses }, findBestPackage(actor, topics));
    })
    .map(({ name }) => name);
  const neverSign = actors.map(({ name }) => name).filter((name) => !hopeful.includes(name));
  const packages = topics.reduce((product, { options }) => product * Object.keys(options).length, 1);

  if (packages * actors.length * topics.length > MOST_WORK) {
    if (!passes(rule, actors, hopeful)) return { possible: false, example: null, counts: null, neverSign };
    const found = searchForDeal({ topics, actors, rule, totals });
    const example =
      found && addsUp(found) && passes(rule, actors, signers(found))
        ? { package: found, accepted: signers(found) }
        : null;
    return { possible: example ? true : null, example, counts: null, neverSign };
  }

  const counts = { packages, passing: 0, unanimous: 0 };
  let withinTotals = 0;
  const willing = new Set<string>();
  let example: Deals["example"] = null;
  for (const choice of listPackages(topics)) {
    const accepted = signers(choice);
    for (const name of accepted) willing.add(name);
    if (!addsUp(choice)) continue;
    withinTotals += 1;
    if (!passes(rule, actors, accepted)) continue;
    counts.passing += 1;
    if (accepted.length === actors.length) counts.unanimous += 1;
    if (!example || accepted.length > example.accepted.length) example = { package: choice, accepted };
  }
  const unwilling = actors.map(({ name }) => name).filter((name) => !willing.has(name));
  return { possible: example !== null, example, counts, neverSign: unwilling, ...(totals && { withinTotals }) };
}

function* listPackages([topic, ...rest]: readonly Topic[], chosen: Package = {}): Generator<Package> {
  if (!topic) yield chosen;
  else for (const option of Object.keys(topic.options)) yield* listPackages(rest, { ...chosen, [topic.id]: option });
}

function findBestPackage(
  { scores, redLines }: ConferenceScenario["actors"][number],
  topics: readonly Topic[],
): Package {
  const best = topics.map(({ id, options }) => {
    const allowed = Object.keys(options).filter((option) => !redLines?.[id]?.includes(option));
    return [id, allowed.sort((a, b) => (scores?.[id]?.[b] ?? 0) - (scores?.[id]?.[a] ?? 0))[0]];
  });
  return Object.fromEntries(best);
}
