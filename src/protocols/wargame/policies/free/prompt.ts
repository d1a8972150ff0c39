import type { Message } from "../../../../core/model.js";
import type { MenuChoice } from "../../../../core/person.js";
import type { Profile } from "../../../../core/profile.js";
import { estimateTokens } from "../../../../core/usage.js";
import { bare, describeDeed, describePassages, signed } from "../../rules/words.js";
import { computeProspect, type World } from "../../rules/world.js";
import type { Action } from "../../scenario/schema.js";
import { listClaims, type MemberSeat, type Prospect } from "../guided/seat.js";

/** The share of a model's window that each authored text may take before it is read in passages. */
export const SHARES = { situation: 0.3, brief: 0.12, round: 0.15 };

export const REPLY_TOKENS = 900;

const RULES = { leader: "decides", majority: "breaks a tied vote", unanimous: "speaks for a team that must agree" };

function part(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`${title}:\n${lines.map((line) => `- ${line}`).join("\n")}`];
}

export function describeCard(
  { setting, desk: { papers }, mind: { actor }, desk }: MemberSeat,
  window: number,
  secrets: boolean,
): string {
  const fitted = (text: string, share: number): string => describePassages(text, actor.stance, window * share);
  const others = papers.members.filter((name) => name !== actor.name);
  const concerns = listClaims(actor).map(
    ({ side, action, text }) =>
      `${side === "for" ? "For" : "Against"} "${describeDeed(desk.actions, action)}": ${text}`,
  );
  return [
    `This is a seminar wargame: a fictional exercise, in which orders are lines on a list. You play ${actor.name}` +
      (others.length > 0
        ? `, of ${papers.name}, with ${others.join(", ")}. ${papers.leader} ${RULES[papers.rule]}.`
        : "."),
    `Situation: ${fitted(setting.situation, SHARES.situation)}`,
    ...part(
      "The teams",
      setting.teams.map(({ name, stance }) => `${name}: ${stance}`),
    ),
    ...(papers.brief ? [`Your team's private brief: ${fitted(papers.brief, SHARES.brief)}`] : []),
    ...part(
      "Your team's objectives",
      papers.objectives.map(({ text, weight }) => `${text} (weight ${weight})`),
    ),
    `Your own stance: ${actor.stance}`,
    ...(actor.style ? [`How you talk: ${actor.style}`] : []),
    ...part("What you have said before", actor.statements?.map(({ text }) => text) ?? []),
    ...part("Your concerns", concerns),
    ...part("What you know and never say", secrets ? (actor.secrets ?? []) : []),
  ].join("\n\n");
}

export function describeOffer(
  { desk, reckoning, sitting }: MemberSeat,
  { action, orders, forbidden }: Prospect,
): MenuChoice {
  const targets = sitting.asked.offers.find((offer) => offer.action === action.id)?.targets ?? [];
  const target = orders[0]?.order.target;
  const { odds, success, failure } = computeProspect(action, reckoning.facts, { team: desk.papers.name, target });
  const changes = (label: string, world: World): string[] => {
    const known = desk.variables.flatMap(({ key, name }) => (world[key] ? [`${name} ${signed(world[key])}`] : []));
    return known.length > 0 ? [`${label}: ${known.join(", ")}`] : [];
  };
  const notes = [
    ...(targets.length > 0 ? [`needs a target: ${targets.join(", ")}`] : []),
    ...(action.visibility === "public" ? [] : [action.visibility]),
    ...(odds < 1 ? [`${Math.round(odds * 100)}% to succeed`] : []),
    ...changes(target === undefined ? "effects" : `effects against ${target}`, success),
    ...changes("on failure", odds < 1 ? failure : {}),
    ...(action.cases.length > 0 ? ["may turn on what others do"] : []),
    ...(action.excludes.length > 0 ? [`not with ${action.excludes.join(", ")}`] : []),
    ...(action.requires.length > 0 ? [`only with ${action.requires.join(", ")}`] : []),
    ...(forbidden ? ["you would never back this"] : []),
  ];
  return { kind: "action", id: action.id, words: bare(action.text), note: notes.join("; ") || undefined };
}

function offerLine(seat: MemberSeat, prospect: Prospect): string {
  const { note } = describeOffer(seat, prospect);
  return `${actionLine(prospect.action)}${note ? ` (${note})` : ""}`;
}

export function actionLine({ id, text }: Action): string {
  return `${id}: ${bare(text)}`;
}

/** Stable text first and the task last. The oldest of the chronicle and of the talk give way to the window. */
export function freeMessages(seat: MemberSeat, { window }: Profile, task: string, { secrets = true } = {}): Message[] {
  const { setting, round, desk, sitting, mind } = seat;
  const system = describeCard(seat, window, secrets);
  const readings = desk.variables.flatMap(({ key, name, min, max }) => {
    const value = sitting.asked.readings[key];
    return value === undefined ? [] : [`${name}: ${Math.round(value * 100) / 100} (from ${min} to ${max})`];
  });
  const text = describePassages(round.text ?? "", mind.actor.stance, window * SHARES.round);
  const present = [
    `Round ${round.round} of ${setting.rounds}${round.title ? `: ${round.title}` : ""}. ${text}`.trim(),
    ...part("How things stand", readings),
    ...part(
      "Your team's actions, by id",
      seat.prospects.map((prospect) => offerLine(seat, prospect)),
    ),
  ];
  let room = window - REPLY_TOKENS - estimateTokens([system, ...present, task].join("\n\n"));
  const latest = (lines: readonly string[]): string[] =>
    lines
      .toReversed()
      .filter((line) => {
        room -= estimateTokens(line) + 2;
        return room > 0;
      })
      .toReversed();
  const talk = latest(sitting.remarks.map(({ actor, text }) => `${actor}: ${text}`));
  const past = latest(
    desk.chronicle.map(
      (each) => `Round ${each.round}. ${describePassages(each.text, mind.actor.stance, window * SHARES.round)}`,
    ),
  );
  const content = [...part("What your team has learned", past), ...present, ...part("Said in your team", talk), task];
  return [
    { role: "system", content: system },
    { role: "user", content: content.join("\n\n") },
  ];
}
