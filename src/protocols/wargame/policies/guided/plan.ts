import { z } from "zod";
import { sortByKey } from "../../../../core/groups.js";
import { estimateTokens } from "../../../../core/usage.js";
import type { VoiceRequest } from "../../../../core/voice.js";
import type { Actor } from "../../../../mind/actor.js";
import type { WargameLog } from "../../rules/events.js";
import type { Menu } from "../../rules/menu.js";
import { required, type TeamState, type Wargame } from "../../rules/state.js";
import { describeOrders, describeSighting, dropFullStop, shortenText } from "../../rules/words.js";
import { listOutlook } from "../../scenario/outlook.js";
import type { Action } from "../../scenario/schema.js";
import type { Planner } from "../assess.js";
import { SHARES, writeList } from "../prompt-sections.js";

type Labelled = readonly [label: string, action: Action];

const aimSchema = z.string().max(240);
const AIM_TOKENS = 90;

/** What a line of the reply takes beyond its action's words. */
const TOKENS_AN_ANSWER = 8;

/** Room for the chat template's own words. */
const SPARE_TOKENS = 100;

/** The actions by id, so that the file's order sways nothing, each under words that no other has. */
function labelActions({ actions }: Menu): Labelled[] {
  const words = ["aim", ...actions.map(({ text }) => dropFullStop(text))];
  return sortByKey(actions, ({ id }) => id).map((action) => {
    const label = dropFullStop(action.text);
    return [words.filter((each) => each === label).length > 1 ? `${label} (${action.id})` : label, action];
  });
}

/** News that the actor appraises as a point is left out, since it must count once. */
function tellEvent(event: WargameLog[number], team: string, isAppraised: (action: string) => boolean): string[] {
  if (event.type === "round")
    return [`Round ${event.round}. ${event.title ? `${event.title}. ` : ""}${event.text ?? ""}`];
  if (event.type === "injected" && event.to.includes(team))
    return event.about && isAppraised(event.about.action) ? [] : [`News: ${event.text}`];
  return event.type === "observed" && event.to.includes(team) && event.team !== team ? [describeSighting(event)] : [];
}

/** The latest lines that fit. The earliest of them may be shortened. */
function fitStory(lines: readonly string[], cue: string, tokens: number): string[] {
  const kept: string[] = [];
  let left = tokens;
  for (const line of lines.toReversed()) {
    const fitted = shortenText(line, cue, left);
    kept.unshift(fitted);
    left -= estimateTokens(fitted) + 1;
    if (fitted !== line) break;
  }
  return kept;
}

function listOffers(labels: readonly Labelled[]): string[] {
  const name = (ids: readonly string[]): string =>
    labels.flatMap(([label, { id }]) => (ids.includes(id) ? `"${label}"` : [])).join(", ");
  return labels.map(([label, { excludes, requires }]) => {
    const [never, only] = [name(excludes), name(requires)];
    return `${label}${never && ` (not with ${never})`}${only && ` (only with ${only})`}`;
  });
}

/**
 * What many actors and runs share comes first, since the embedded model reads a shared opening only once. Nothing, if
 * the orders leave the story too little of the window.
 */
function writeRequest(actor: Actor, teamState: TeamState, view: Wargame, window: number): VoiceRequest | undefined {
  const { papers, teamRound } = teamState;
  const { menu } = required(teamRound, "round");
  const { situation, language } = required(view.setting, "setting");
  const shorten = (text: string, share: number): string => shortenText(text, papers.stance, window * share);
  const objectives = papers.objectives.map(({ text }) => text);
  const system = [
    `This is a seminar wargame: a fictional exercise, in which orders are lines on a list. You decide for ${papers.name}, by your own lights. The team's stance: ${papers.stance}`,
    `Situation: ${shorten(situation, SHARES.situation)}`,
    ...(papers.brief ? [`Your team's private brief: ${shorten(papers.brief, SHARES.brief)}`] : []),
    ...writeList("Your team's objectives", objectives),
  ].join("\n\n");

  const labels = labelActions(menu);
  const last = view.history.findLast((event) => event.type === "ordered" && event.team === papers.name);
  const card = [...(actor.stance === papers.stance ? [] : [actor.stance]), ...listOutlook(actor)];
  const task = [
    ...writeList("The orders open to you now", listOffers(labels)),
    `Make one plan. Reply in JSON: "aim" is what you yourself most want, given who you are, in at most 15 words of ${language}. Then answer yes or no for each order${menu.most ? `, with yes for ${menu.most} at most` : ""}. Give the orders that serve your aim, and none that contradicts another.`,
    ...(last?.type === "ordered" && last.orders ? [`Your team's last orders: ${describeOrders(last.orders)}.`] : []),
    ...writeList(actor.name === papers.name ? "Who you are" : `You are ${actor.name}`, card),
    "What is your own aim, and what are your orders?",
  ].join("\n\n");

  const maxTokens = labels.reduce((sum, [label]) => sum + estimateTokens(label) + TOKENS_AN_ANSWER, AIM_TOKENS);
  const room = window - maxTokens - estimateTokens(system + task) - SPARE_TOKENS;
  if (room < SHARES.round * window) return undefined;
  const began = view.history.findLastIndex(({ type }) => type === "round");
  const story = view.history.flatMap((event, at) =>
    tellEvent(event, papers.name, (action) => at > began && menu.actions.some(({ id }) => id === action)),
  );
  return {
    purpose: "plan",
    messages: [
      { role: "system", content: system },
      { role: "user", content: [...fitStory(story, papers.stance, room), task].join("\n\n") },
    ],
    maxTokens,
    // Two runs should differ because their people or their news do, and not by chance.
    temperature: 0,
  };
}

/** One reply holds an aim and then every order, so that each answer is given in sight of the others. */
export const askPlan: Planner = async (actor, teamState, view, voice) => {
  const { menu } = required(teamState.teamRound, "round");
  if (menu.ask === "one" || menu.actions.length === 0) return undefined;
  const request = writeRequest(actor, teamState, view, voice.profile.window);
  if (!request) return undefined;
  const labels = labelActions(menu);
  const answers = Object.fromEntries(labels.map(([label]) => [label, z.enum(["yes", "no"])]));
  const reply: Record<string, string> | null = await voice.sayObject(request, z.object({ aim: aimSchema, ...answers }));
  if (!reply) return null;
  return { aim: reply.aim ?? "", actions: labels.flatMap(([label, { id }]) => (reply[label] === "yes" ? id : [])) };
};
