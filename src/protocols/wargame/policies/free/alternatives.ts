import type { Profile } from "../../../../core/profile.js";
import { type Random, sample } from "../../../../core/random.js";
import { DECIDED } from "../../../../mind/choose.js";
import { computeCorrection } from "../../../../mind/escalation.js";
import type { WargameMove } from "../../rules/events.js";
import { getSeverity, type Menu } from "../../rules/menu.js";
import { roundFigure } from "../../rules/world.js";
import type { MemberSeat } from "../seat.js";
import { normalise, type WeighedMove } from "./act.js";

export type OrderMove = Extract<WargameMove, { kind: "order" }>;

/** A member's own ballot, and then the alternatives that it stated. */
type Ballots = readonly WeighedMove<OrderMove>[];

/** Takes the model's measured lean towards escalation out of its stated probabilities. */
export function correctLean(stated: Ballots, { actions }: Menu, profile: Profile): Ballots {
  const mostSevere = Math.max(0, ...actions.map(({ severity }) => severity));
  const correct = ({ move, probability }: WeighedMove<OrderMove>): number =>
    probability * Math.exp(computeCorrection(profile, getSeverity(actions, move.orders), mostSevere));
  return normalise(stated.map((each) => ({ ...each, probability: correct(each) })));
}

/** Only in a round that asks for many orders, and while the team has said and ordered nothing that a draw could belie. */
export function isLeftToDraw({ teamRound, history, isProbed }: MemberSeat): boolean {
  const { menu, remarks, attempt } = teamRound;
  const since = history.slice(history.findLastIndex(({ type }) => type === "round"));
  const hasWritten = since.some((event) => event.type === "messaged" && event.team === menu.team);
  return menu.ask === "any" && remarks.length === 0 && !hasWritten && attempt.number === 1 && !isProbed;
}

/** An unlisted alternative has no severity yet, and its words were not checked for secrets. */
function listEligible(ballots: Ballots): Ballots {
  return ballots.filter(({ move }, at) => at === 0 || !move.orders.some(({ unlisted }) => unlisted));
}

function putFirst(chosen: Ballots, all: Ballots): Ballots {
  return [...chosen, ...all.filter((each) => !chosen.includes(each))];
}

/** The same ballots, with the likeliest first. */
export function pickLikeliest(ballots: Ballots): Ballots {
  const ranked = listEligible(ballots).toSorted((a, b) => b.probability - a.probability);
  return putFirst(ranked.slice(0, 1), ballots);
}

/**
 * The same ballots, with a drawn one first. A strong model's first plan is much the same whoever it plays: what it knows
 * of the person is in the odds that it gives the others (verbalised sampling, arXiv 2510.01171).
 */
export function drawBallot(ballots: Ballots, random: Random): Ballots {
  const eligible = listEligible(ballots);
  const decided = eligible.find(({ probability }) => roundFigure(probability) >= DECIDED);
  return putFirst([decided ?? sample(random, eligible, ({ probability }) => probability)], ballots);
}
