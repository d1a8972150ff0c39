import type { MenuChoice } from "../../../core/person.js";
import { dropFullStop } from "../../../mind/text.js";
import { describeAction, formatSigned, shortenText } from "../rules/words.js";
import { type Facts, forecastAction, type World } from "../rules/world.js";
import { listOutlook } from "../scenario/outlook.js";
import { ANYONE, type Test } from "../scenario/schema.js";
import { listClaims, type MemberSeat, type RatedAction } from "./seat.js";

/** The share of a model's window that each authored text may take before it is shortened. */
export const SHARES = { situation: 0.3, brief: 0.12, round: 0.15 };

/** The room that every prompt leaves for the reply. */
export const REPLY_TOKENS = 900;

const RULES = { leader: "decides", majority: "breaks a tied vote", unanimous: "speaks for a team that must agree" };

export function writeList(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`${title}:\n${lines.map((line) => `- ${line}`).join("\n")}`];
}

export function describeCard(
  { setting, teamState: { papers }, mind: { actor }, teamState }: MemberSeat,
  window: number,
): string {
  const fitted = (text: string, share: number): string => shortenText(text, actor.stance, window * share);
  const others = papers.members.filter((name) => name !== actor.name);
  const concerns = listClaims(actor).map(
    ({ side, action, text }) =>
      `${side === "for" ? "For" : "Against"} "${describeAction(teamState.actions, action)}": ${text}`,
  );
  return [
    `This is a seminar wargame: a fictional exercise, in which orders are lines on a list. You play ${actor.name}` +
      (others.length > 0
        ? `, of ${papers.name}, with ${others.join(", ")}. ${papers.leader} ${RULES[papers.rule]}.`
        : "."),
    `Situation: ${fitted(setting.situation, SHARES.situation)}`,
    ...writeList(
      "The teams",
      setting.teams.map(({ name, stance }) => `${name}: ${stance}`),
    ),
    ...(papers.brief ? [`Your team's private brief: ${fitted(papers.brief, SHARES.brief)}`] : []),
    ...writeList(
      "Your team's objectives",
      papers.objectives.map(({ text, weight }) => `${text} (weight ${weight})`),
    ),
    `Your own stance: ${actor.stance}`,
    ...writeList("Who you are, and how you see things", listOutlook(actor)),
    ...(actor.style ? [`How you talk: ${actor.style}`] : []),
    ...writeList("What you have said before", actor.statements?.map(({ text }) => text) ?? []),
    ...writeList("Your concerns", concerns),
    ...writeList("What you know and never say", actor.secrets ?? []),
  ].join("\n\n");
}

/** An action's odds, and its effects on the variables that the team knows. */
function describeForecast({ teamState }: MemberSeat, { action, orders }: RatedAction, facts: Facts): string[] {
  const target = orders[0]?.order.target;
  const { odds, success, failure } = forecastAction(action, facts, { team: teamState.papers.name, target });
  const changes = (label: string, world: World): string[] => {
    const known = teamState.variables.flatMap(({ key, name }) =>
      world[key] ? [`${name} ${formatSigned(world[key])}`] : [],
    );
    return known.length > 0 ? [`${label}: ${known.join(", ")}`] : [];
  };
  return [
    ...(odds < 1 ? [`${Math.round(odds * 100)}% to succeed`] : []),
    ...changes(target === undefined ? "effects" : `effects against ${target}`, success),
    ...changes("on failure", odds < 1 ? failure : {}),
  ];
}

/** How an action turns out beside another team's order. Only public actions are named, since the team knows of no others. */
export function describeCases(seat: MemberSeat, prospect: RatedAction): string[] {
  const { valuation, teamState } = seat;
  const tests = prospect.action.cases.flatMap(({ when }) => when.flat());
  const cases = tests.flatMap((test) => {
    if (!("ordered" in test) || test.ever || !teamState.theirs.some(({ id }) => id === test.ordered)) return [];
    const suppose = (other: Test): boolean =>
      "ordered" in other && other.ordered === test.ordered && other.team === test.team;
    const forecast = describeForecast(seat, prospect, { ...valuation.facts, suppose });
    const team = test.team === ANYONE ? "another team" : test.team;
    return `if ${team} orders ${test.ordered} in this round: ${forecast.join("; ") || "no effect that you can see"}`;
  });
  return [...new Set(cases)];
}

export function describeOffer(seat: MemberSeat, prospect: RatedAction): MenuChoice {
  const { action, forbidden } = prospect;
  const targets = seat.teamRound.asked.offers.find((offer) => offer.action === action.id)?.targets ?? [];
  const notes = [
    ...(targets.length > 0 ? [`needs a target: ${targets.join(", ")}`] : []),
    ...(action.visibility === "public" ? [] : [action.visibility]),
    ...describeForecast(seat, prospect, seat.valuation.facts),
    ...(action.cases.length > 0 ? ["may turn on what others do"] : []),
    ...(action.excludes.length > 0 ? [`not with ${action.excludes.join(", ")}`] : []),
    ...(action.requires.length > 0 ? [`only with ${action.requires.join(", ")}`] : []),
    ...(forbidden ? ["you would never back this"] : []),
  ];
  return { kind: "action", id: action.id, words: dropFullStop(action.text), note: notes.join("; ") || undefined };
}

export function describeRound({ round, setting }: MemberSeat, text: string): string {
  return `Round ${round.round} of ${setting.rounds}${round.title ? `: ${round.title}` : ""}. ${text}`;
}

/** The variables that the team can see. */
export function describeReadings({ teamState, teamRound }: MemberSeat): string[] {
  return teamState.variables.flatMap(({ key, name, min, max }) => {
    const value = teamRound.asked.readings[key];
    return value === undefined ? [] : [`${name}: ${Math.round(value * 100) / 100} (from ${min} to ${max})`];
  });
}
