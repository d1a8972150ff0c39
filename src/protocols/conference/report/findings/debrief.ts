import type { SeatDebrief } from "../../../../core/board.js";
import { splitIntoTurns } from "../../../../core/turns.js";
import { count, figure, list, quoted } from "../../../../report/prose.js";
import { computeHindsight, findFurthest, inventedTerms } from "../../lens/hindsight.js";
import { observe } from "../../lens/observe.js";
import { listTerms, type Package } from "../../moves/move.js";
import { worthTo } from "../../rules/briefs.js";
import { type Conference, getMind } from "../../rules/state.js";
import { type ConferenceLog, listEvents, type ReportedTerm } from "../record/log.js";
import { type ConcessionStep, describeStep, listSteps } from "./concessions.js";
import { readFinalState } from "./interests.js";
import { describeRider, quoteTerm, quoteTerms } from "./naming.js";
import { readThoughts } from "./thoughts.js";

type DebriefSection = SeatDebrief["sections"][number];

/** A finished conference, seen from one person's seat. */
interface DealReview {
  readonly name: string;
  readonly log: ConferenceLog;
  readonly state: Conference;
  readonly deal: Package | undefined;
  readonly steps: readonly ConcessionStep[];
  /** By an actor's own scores, the person's by default. It means nothing unless the package `isScored`. */
  worth(choice: Package, actor?: string): number;
  /** Whether the package has listed options only. */
  isScored(choice: Package): boolean;
  words(terms: readonly ReportedTerm[]): string;
  turnAt(seq: number): string | undefined;
}

const OTHERS_SHOWN = 8;
const STEPS_SHOWN = 30;

const formatScore = (value: number): string => figure(Number(value.toFixed(2)));
const formatChange = (value: number): string => `${value > 0 ? "+" : ""}${formatScore(value)}`;

/** Computed from the whole log, secrets and all, for a person who played an actor to the end. */
export function listDebriefSections(log: ConferenceLog, name: string): DebriefSection[] {
  const state = readFinalState(log);
  const { room } = state;
  const turns = splitIntoTurns(log, observe(log));
  const setting = { ...room.setting, topics: room.topics };
  const review: DealReview = {
    name,
    log,
    state,
    deal: room.count?.passed ? room.count.package : undefined,
    steps: listSteps(log),
    worth: (choice, actor = name) => worthTo(getMind(state, actor).actor, [], choice),
    isScored: (choice) => inventedTerms(room, choice).length === 0,
    words: (terms) => quoteTerms(setting, terms),
    turnAt: (seq) => turns.find((turn) => log[turn.seq]?.step === log[seq]?.step)?.number,
  };
  return [describeResult(review), describeLimits(review), describeBestDeal(review), describeConcessions(review)];
}

function describeResult({ name, state, deal, worth, words }: DealReview): DebriefSection {
  const { walkAway, fallback } = getMind(state, name).actor;
  if (!deal) return { heading: "There was no deal", lines: fallback ? [`Your fallback: ${fallback}`] : [] };
  const terms = `It has ${words(listTerms(deal))}.`;
  const { riders: all, attached } = state.room;
  const riders = all
    .filter(({ id }) => attached.includes(id))
    .map((rider) => `It carries rider ${rider.id}, which your card does not score: ${describeRider(rider)}`);
  const invented = inventedTerms(state.room, deal);
  if (invented.length > 0) {
    const why = `The scenario has no score for ${words(invented)}, which came up in the talks.`;
    return { heading: "What the deal is worth to you is unknown", lines: [terms, ...riders, why] };
  }
  const margin =
    walkAway === undefined
      ? ""
      : `, ${formatChange(worth(deal) - walkAway)} on your walk-away value of ${formatScore(walkAway)}`;
  const unscored = "Your card has no scores, so each of your first positions counts as an equal share of 100.";
  return {
    heading: `The deal is worth ${formatScore(worth(deal))} to you${margin}`,
    lines: [terms, ...riders, ...(hasScores(state, name) ? [] : [unscored])],
  };
}

function hasScores({ briefs }: Conference, actor: string): boolean {
  return briefs.get(actor)?.scores !== undefined;
}

function describeLimits({ name, log, state, deal, worth, isScored, words }: DealReview): DebriefSection {
  const { room } = state;
  const tabled = room.count?.package ?? room.draft ?? {};
  const others = [...state.minds.values()].filter(({ actor }) => actor.name !== name);
  const lines = others.slice(0, OTHERS_SHOWN).flatMap((mind) => {
    const { name: other, walkAway, fallback, secrets = [] } = mind.actor;
    // The brief has the authored red lines. The mind's list also holds its guesses about invented options.
    const redLines = state.briefs.get(other)?.redLines ?? {};
    const barred = room.topics.flatMap((topic) => {
      const options = redLines[topic.id] ?? [];
      const named = (option = ""): string =>
        quoteTerm({ ...room.setting, topics: room.topics }, { topic: topic.id, option });
      return topic.range && options.length > 2
        ? `${count(options.length, "value")} from ${named(options[0])} to ${named(options.at(-1))}`
        : options.map(named);
    });
    const further = findFurthest(getMind(state, name), mind, room, tabled).map((term) => words([term]));
    const limit =
      walkAway === undefined ? "had no walk-away value" : `would have walked away below ${formatScore(walkAway)}`;
    const what = deal ? "the deal" : "the last package";
    const notes = readThoughts(log).get(
      listEvents(log, "spoke").findLast(({ actor }) => actor === other)?.seq ?? -1,
    )?.notes;
    const known = listTerms(tabled).length > 0 && isScored(tabled) && hasScores(state, other);
    return [
      `${other} ${limit}; to ${other}, ${what} is ${known ? `worth ${formatScore(worth(tabled, other))}` : "of unknown worth"}.`,
      ...(further.length > 0
        ? [`With all else the same, the limits would have allowed ${further.join(", or ")}.`]
        : []),
      ...(barred.length > 0 ? [`${other} could never sign ${list(barred)}.`] : []),
      ...(fallback ? [`Fallback: ${fallback}`] : []),
      ...(secrets.length > 0 ? [`Kept secret: ${list(secrets.map(quoted))}.`] : []),
      ...(notes ? [`Private notes at the last speech: ${quoted(notes)}.`] : []),
    ].join(" ");
  });
  const more = others.length - OTHERS_SHOWN;
  return {
    heading: "What the others hid",
    lines: [...lines, ...(more > 0 ? [`The private report has ${count(more, "more actor")}.`] : [])],
  };
}

function describeBestDeal({ name, state, deal, worth, isScored, words }: DealReview): DebriefSection {
  const { best, dominant, exhaustive } = computeHindsight(state, name);
  const { room } = state;
  const isOpen = room.topics.some((topic) =>
    Object.keys(topic.options).some((option) => !isScored({ [topic.id]: option })),
  );
  const unscored = [...state.minds.keys()].filter((actor) => actor !== name && !hasScores(state, actor));
  const caveats = [
    ...(exhaustive ? [] : ["There are too many packages to try them all, so a better one may exist."]),
    ...(isOpen ? ["Only the listed options were tried. What the invented ones would have allowed is unknown."] : []),
  ];
  const unknown = "What you left on the table is unknown";
  if (!best) {
    const none = exhaustive ? "No deal was possible for you" : "A search found no deal for you";
    return { heading: isOpen ? unknown : none, lines: caveats };
  }
  const had = deal ? (isScored(deal) ? worth(deal) : undefined) : getMind(state, name).actor.walkAway;
  const nothingLeft = deal ? "No deal was better for you" : "A deal was possible, though no better than none";
  const left = had === undefined ? undefined : worth(best) - had;
  const soft = [...state.minds.values()].some(({ actor }) => actor.name !== name && actor.walkAway === undefined);
  const costless = dominant
    ? `You could have had ${formatScore(worth(dominant) - (had ?? 0))} more at no cost to any signer, with ${words(listTerms(dominant))}.`
    : "Anything more for you would have cost another signer something.";
  return {
    heading: left === undefined ? unknown : left > 0 ? `You left ${formatScore(left)} on the table` : nothingLeft,
    lines: [
      `The best deal that everyone’s limits allowed is worth ${formatScore(worth(best))} to you: ${words(listTerms(best))}.`,
      ...(deal && isScored(deal) && unscored.length === 0 && (dominant || exhaustive) ? [costless] : []),
      ...(soft ? ["An actor with no walk-away value may still refuse a deal that their red lines allow."] : []),
      ...caveats,
    ],
  };
}

/** Whether the scores can say what a step changed. */
function isKnown({ isScored }: DealReview, { from, to, changes }: ConcessionStep): boolean {
  return changes.every(
    ({ topic }) => isScored({ [topic]: from[topic] ?? "" }) && isScored({ [topic]: to[topic] ?? "" }),
  );
}

/** A step of unknown worth counts as neither a gain nor a loss. */
function computeGain(review: DealReview, step: ConcessionStep): number {
  return isKnown(review, step) ? review.worth(step.to) - review.worth(step.from) : 0;
}

function describeConcessions(review: DealReview): DebriefSection {
  const { name, steps, state, turnAt } = review;
  const setting = { ...state.room.setting, topics: state.room.topics };
  const total = (own: boolean): number =>
    steps.filter(({ actor }) => (actor === name) === own).reduce((sum, step) => sum + computeGain(review, step), 0);
  const others = state.minds.size - 1;
  const lines = steps.map((step) => {
    const gain = isKnown(review, step) ? `${formatChange(computeGain(review, step))} to you` : "of unknown worth";
    return `Turn ${turnAt(step.seq)}, ${step.actor === name ? "you" : step.actor}: ${describeStep(setting, step)} (${gain}).`;
  });
  return {
    heading: steps.every((step) => isKnown(review, step))
      ? `From first positions, you conceded ${formatScore(0 - total(true))} and received ${formatScore(total(false) / others)}${others > 1 ? " from the average actor" : ""}`
      : "Some moves were to or from an invented option, so what you conceded in all is unknown",
    lines:
      lines.length > STEPS_SHOWN
        ? [`${count(lines.length - STEPS_SHOWN, "earlier move")} not shown.`, ...lines.slice(-STEPS_SHOWN)]
        : lines,
  };
}
