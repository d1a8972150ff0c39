import type { Term } from "../../../mind/topic.js";
import { changesFrom, listTerms, type Package } from "../moves/move.js";
import { listed, phrase } from "../moves/phrase.js";
import { getMind } from "../rules/state.js";
import type { OwnTurn, Play } from "./turns.js";

export function nameTerms({ state }: Play, terms: readonly Term[]): string {
  return listed(terms.map((term) => phrase(state.room.topics, term)));
}

export function namePackage(play: Play, choice: Package): string {
  return nameTerms(play, listTerms(choice));
}

export function nameOthers({ others }: Play): string {
  return others.length === 1 ? (others[0] ?? "") : "the others";
}

/** The terms in which the person gives, and those in which they get, by going from one package to another. */
export function splitChanges({ worth }: Play, from: Package, to: Package): { gives: Term[]; gets: Term[] } {
  const gain = ({ topic, option }: Term): number => worth({ ...from, [topic]: option }) - worth(from);
  const changes = changesFrom(from, to);
  return { gives: changes.filter((term) => gain(term) < 0), gets: changes.filter((term) => gain(term) > 0) };
}

/** One of the person's own arguments for a package: the weightiest in their first turn, and others later. */
function findReason({ state, name, worth, turns }: Play, turn: OwnTurn, choice: Package): string {
  const stake = ({ topic }: { readonly topic: string }): number => worth({ [topic]: choice[topic] ?? "" }) || 0;
  const concerns = getMind(state, name).concerns.filter((concern) => stake(concern) > 0);
  return concerns.toSorted((a, b) => stake(b) - stake(a))[turns.indexOf(turn) % concerns.length]?.text ?? "";
}

export function sayOffer(play: Play, turn: OwnTurn, choice: Package): string {
  return `${findReason(play, turn, choice)} I propose ${namePackage(play, choice)}.`.trim();
}

export function sayTrade(play: Play, from: Package, to: Package): string {
  const { gives, gets } = splitChanges(play, from, to);
  if (gives.length === 0 || gets.length === 0) return `If you can move too, I can offer ${namePackage(play, to)}.`;
  return `If you can agree to ${nameTerms(play, gets)}, then I can accept ${nameTerms(play, gives)}.`;
}
