import type { Parent } from "../../core/event.js";
import { SHARING_NOTICES } from "../../core/sharing.js";
import { START } from "../../core/turns.js";
import { excerpt, list, quoted } from "../../report/prose.js";
import type { Differences } from "./differences.js";

type DescribedEnding = Differences["outcome"]["fork"];

function endingWords(ending: DescribedEnding): string {
  if (!ending) return "not finished";
  const choices = Object.values(ending.choices).map(quoted);
  const holdouts = ending.holdouts.length > 0 ? `; held out: ${list(ending.holdouts, 6)}` : "";
  return `${ending.label}${choices.length > 0 ? ` on ${list(choices)}` : ""}${holdouts}`;
}

function pair(title: string, parent: string, fork: string): string[] {
  return [title, `  Parent: ${parent}`, `  Fork:   ${fork}`];
}

function turnLines({ firstTurn, firstMove }: Differences): string[] {
  const numberOf = (both: typeof firstTurn): string | undefined => (both?.fork ?? both?.parent)?.turn;
  const [words, move] = [numberOf(firstTurn), numberOf(firstMove)];
  const said = (text?: string | null): string => (text ? quoted(excerpt(text)) : "nothing");
  const over = "(It had ended.)";
  return [
    ...(firstTurn && words !== move
      ? pair(`The words first differ in turn ${words}:`, said(firstTurn.parent?.text), said(firstTurn.fork?.text))
      : []),
    ...(firstMove
      ? pair(`The moves first differ in turn ${move}:`, firstMove.parent?.move ?? over, firstMove.fork?.move ?? over)
      : ["No move differs."]),
  ];
}

/** Where a fork came from, and what it changed. */
export function describeOrigin({ id, turn, changes }: Parent): string[] {
  const from = `A fork of run ${id} from ${turn === START ? "the start" : `turn ${turn}`}`;
  return changes.length > 0
    ? [SHARING_NOTICES.private, `${from}:`, ...changes.map((each) => `  ${each}`)]
    : [`${from}, unchanged.`];
}

export function describeDifferences({ changes }: Parent, differences: Differences): string[] {
  const { identical, positions, outcome } = differences;
  if (identical) return ["It is the same as its parent, event for event."];
  const [was, now] = [endingWords(outcome.parent), endingWords(outcome.fork)];
  const stand = (option: string | null): string => (option === null ? "nothing" : quoted(option));
  return [
    ...turnLines(differences),
    ...(positions.length > 0 ? ["Last positions that differ:"] : []),
    ...positions.map(({ actor, parent, fork }) => `  ${actor} backs ${stand(fork)}, not ${stand(parent)}.`),
    ...(was === now ? [`The outcome is the same: ${now}.`] : pair("The outcomes:", `${was}.`, `${now}.`)),
    ...(changes.length > 0
      ? ["This is one pair of runs. To tell an effect from chance, study the change as a variant."]
      : []),
  ];
}
