import { computeState } from "../../../../core/view.js";
import type { Actor } from "../../../../mind/actor.js";
import { computeWorth, ROUNDING, withinMandate } from "../../../../mind/mandate.js";
import { listOptions } from "../../../../mind/topic.js";
import { list } from "../../../../report/prose.js";
import { computeHindsight, inventedTerms } from "../../lens/hindsight.js";
import { changesFrom, listTerms } from "../../moves/move.js";
import { conference } from "../../protocol.js";
import type { Conference } from "../../rules/state.js";
import { type ConferenceLog, cachePerLog, type ReportedTerm } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import type { Finding } from "./finding.js";
import { formatPoints, quoteTerm, quoteTerms } from "./naming.js";
import { readThoughts } from "./thoughts.js";

/** A search of every package for each of more actors than this would take too long. */
const MOST_SEARCHED = 6;

/**
 * The final state, in which each actor's own estimate of the last package's riders is added to every package. So
 * whatever compares packages compares them with those riders kept.
 */
export const readFinalState: (log: ConferenceLog) => Conference = cachePerLog((log) => {
  const state = computeState(conference, log);
  for (const mind of state.minds.values()) {
    const add = sumRiders(mind.actor, state.room.attached);
    if (add !== 0) mind.actor = { ...mind.actor, adjust: [...(mind.actor.adjust ?? []), { when: {}, add }] };
  }
  return state;
});

function sumRiders({ riders }: Actor, ids: readonly string[]): number {
  return ids.reduce((sum, id) => sum + (riders?.[id] ?? 0), 0);
}

/** The signatures that would fall below a limit if riders were worth nothing, and a new option the least on its topic. */
export function listEstimatedSignatures({ log, deal, count, setting }: Proceedings): (Finding & { actor: string })[] {
  if (!deal || readThoughts(log).size === 0) return [];
  const { minds, room } = readFinalState(log);
  const invented = inventedTerms(room, deal);
  return (count?.accepted ?? []).flatMap((name) => {
    const actor = minds.get(name)?.actor;
    if (actor?.walkAway === undefined) return [];
    const score = ({ topic, option }: ReportedTerm): number => actor.scores?.[topic]?.[option] ?? 0;
    const findWorst = ({ topic }: ReportedTerm): number => {
      const listed = room.setting.topics.find(({ id }) => id === topic)?.options ?? {};
      return Math.min(...Object.keys(listed).map((option) => score({ topic, option })));
    };
    const guessed = invented.reduce((sum, term) => sum + score(term) - findWorst(term), 0);
    const worth = computeWorth(actor, deal);
    const bare = worth - guessed - sumRiders(actor, room.attached);
    if (bare >= actor.walkAway - ROUNDING) return [];
    const items = [
      ...invented.map((term) => quoteTerm(setting, term)),
      ...room.attached.filter((id) => (actor.riders?.[id] ?? 0) > 0).map((id) => `rider ${id}`),
    ];
    const [without, limit, whole] = [bare, actor.walkAway, worth].map(formatPoints);
    const text = `${name} clears their limit of ${limit} only by their own estimate of ${list(items)}: the deal is worth ${whole} to them with their estimates, and as little as ${without} without.`;
    return [{ actor: name, text }];
  });
}

/** An actor's best option on each topic that it cares about, the weightiest topic first. */
export function describeWants({ log, setting }: Proceedings, name: string): string {
  const { minds, room } = readFinalState(log);
  const scores = minds.get(name)?.actor.scores ?? {};
  const wants = room.setting.topics.flatMap((topic) => {
    const score = (option = ""): number => scores[topic.id]?.[option] ?? 0;
    const ranked = listOptions(topic).toSorted((a, b) => score(b) - score(a));
    const stake = score(ranked[0]) - score(ranked.at(-1));
    return stake > 0 ? [{ stake, words: quoteTerm(setting, { topic: topic.id, option: ranked[0] ?? "" }) }] : [];
  });
  const ranked = wants.sort((a, b) => b.stake - a.stake);
  return `${ranked.map(({ words, stake }) => `${words} (${formatPoints(stake)} at stake)`).join(", then ") || "Nothing"}.`;
}

/** What the last package is worth to an actor, beside its limit. */
export function describeMargin({ log, tabled, deal }: Proceedings, name: string): string {
  const actor = readFinalState(log).minds.get(name)?.actor;
  if (!actor) return "";
  const isBarred = tabled && !withinMandate({ ...actor, walkAway: undefined }, tabled);
  return [
    tabled &&
      `${deal ? "The deal" : "The last package"} is worth ${formatPoints(computeWorth(actor, tabled))} to it${isBarred ? ", and crosses a red line" : ""}.`,
    actor.walkAway === undefined ? "They have no walk-away value." : `Their limit is ${formatPoints(actor.walkAway)}.`,
    actor.fallback && `Without a deal: ${actor.fallback}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Riders that were left out, though every signer had valued them and none as a loss. */
function listCostlessRiders({ riders, count }: Proceedings, { minds }: Conference): Finding[] {
  const signers = count?.accepted ?? [];
  return riders.flatMap(({ id, fate, speech }) => {
    const points = (name: string): number => minds.get(name)?.actor.riders?.[id] ?? Number.NaN;
    const gainers = [...minds.keys()].filter((name) => points(name) > 0);
    if (fate === "tabled" || gainers.length === 0 || !signers.every((name) => points(name) >= 0)) return [];
    const text = `Rider ${id} was left out. By their own estimates it helps ${list(gainers, 6)}, and costs no signer anything.`;
    return [{ text, speeches: speech ? [speech] : [] }];
  });
}

/** Better deals that the mandates allowed, among the listed options and with the last package's riders. */
export function listMissedGains(proceedings: Proceedings): Finding[] {
  const { log, deal, count, setting, voters, isOver } = proceedings;
  const state = readFinalState(log);
  const names = deal ? (count?.accepted ?? []) : voters;
  if (!isOver || names.some((name) => !state.minds.has(name))) return [];
  const scope = `among the listed options${state.room.attached.length > 0 ? ", with the same riders" : ""}`;
  const searches = names.slice(0, MOST_SEARCHED).map((name) => ({ name, ...computeHindsight(state, name) }));
  const isComplete = names.length <= MOST_SEARCHED && searches.every(({ exhaustive }) => exhaustive);
  if (!deal) {
    const possible = searches.find(({ best }) => best)?.best;
    const none = isComplete ? "No package could have passed" : "A partial search found no package that could pass";
    const text = possible
      ? `Their mandates allowed a deal, ${scope}. One such: ${quoteTerms(setting, listTerms(possible))}.`
      : `${none}, ${scope}.`;
    return [{ text }];
  }
  const better = searches.flatMap(({ name, dominant }) => {
    const actor = state.minds.get(name)?.actor;
    if (!dominant || !actor) return [];
    const gain = formatPoints(computeWorth(actor, dominant) - computeWorth(actor, deal));
    const changes = quoteTerms(setting, changesFrom(deal, dominant));
    return [{ text: `${name} could have had ${gain} more at no cost to any signer, with ${changes}.` }];
  });
  const none =
    inventedTerms(state.room, deal).length > 0
      ? "The deal has a new option, so it was not compared with other packages."
      : `${isComplete ? "There was" : "A partial search found"} no package that was better for one signer and worse for none, ${scope}.`;
  return [...(better.length > 0 ? better : [{ text: none }]), ...listCostlessRiders(proceedings, state)];
}
