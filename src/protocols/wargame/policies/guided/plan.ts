import { sortByKey } from "../../../../core/groups.js";
import type { Message } from "../../../../core/model.js";
import { estimateTokens } from "../../../../core/usage.js";
import type { Actor } from "../../../../mind/actor.js";
import { dropFullStop } from "../../../../mind/text.js";
import type { WargameLog } from "../../rules/events.js";
import { required, type TeamState, type Wargame } from "../../rules/state.js";
import { describeOrders, describeSighting, shortenText } from "../../rules/words.js";
import { listOutlook } from "../../scenario/outlook.js";
import type { Planner } from "../assess.js";
import { SHARES, writeList } from "../prompt-sections.js";

const AIM_TOKENS = 70;

/** Room for the chat template's own words, and for those of a question. */
const SPARE_TOKENS = 120;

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

/**
 * What many actors and runs share comes first, since the embedded model reads a shared opening only once. Nothing, if
 * the rest leaves the story too little of the window.
 */
function askAim(actor: Actor, teamState: TeamState, view: Wargame, window: number): Message[] | undefined {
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

  const last = view.history.findLast((event) => event.type === "ordered" && event.team === papers.name);
  const card = [...(actor.stance === papers.stance ? [] : [actor.stance]), ...listOutlook(actor)];
  const task = [
    ...(last?.type === "ordered" && last.orders ? [`Your team's last orders: ${describeOrders(last.orders)}.`] : []),
    ...writeList(actor.name === papers.name ? "Who you are" : `You are ${actor.name}`, card),
    `Speak for yourself. In at most 25 words of ${language}, what do you most want now, and what do you most fear?`,
  ].join("\n\n");

  const longest = Math.max(...menu.actions.map(({ text }) => estimateTokens(text)));
  const room = window - estimateTokens(system + task) - AIM_TOKENS - longest - SPARE_TOKENS;
  if (room < SHARES.round * window) return undefined;
  const began = view.history.findLastIndex(({ type }) => type === "round");
  const story = view.history.flatMap((event, at) =>
    tellEvent(event, papers.name, (action) => at > began && menu.actions.some(({ id }) => id === action)),
  );
  return [
    { role: "system", content: system },
    { role: "user", content: [...fitStory(story, papers.stance, room), task].join("\n\n") },
  ];
}

/**
 * The actor says what it wants and fears, and judges each order in sight of that. It is never shown the orders as a
 * list, since a small model then takes whatever comes first.
 */
export const askPlan: Planner = async (actor, teamState, view, voice) => {
  const { menu } = required(teamState.teamRound, "round");
  if (menu.ask === "one" || menu.actions.length === 0) return undefined;
  const messages = askAim(actor, teamState, view, voice.profile.window);
  if (!messages) return undefined;
  // Two runs should differ because their people or their news do, and not by chance.
  const reply = await voice.say({ purpose: "plan", messages, maxTokens: AIM_TOKENS, sentences: 2, temperature: 0 });
  const aim = reply.text.trim();
  if (aim === "") return null;
  // A request for stated probabilities shows chat turns as examples, so there it is all given as background.
  const context: Message[] =
    voice.profile.weighing === "tokens"
      ? [...messages, { role: "assistant", content: aim }]
      : [{ role: "system", content: [...messages.map(({ content }) => content), `You said: ${aim}`].join("\n\n") }];
  const actions = sortByKey(menu.actions, ({ id }) => id);
  const answers = await voice.weigh(
    "plan",
    actions.map(({ text }) => ({
      context,
      text: `An aide proposes: "${dropFullStop(text)}". Do you approve, yes or no?`,
      choices: ["yes", "no"],
    })),
  );
  const given = actions.flatMap(({ id }, at) => (answers[at] ? [[id, answers[at]] as const] : []));
  // An order that the model would not judge must not pass for one that it turned down.
  return given.length === actions.length ? { aim, answers: new Map(given) } : null;
};
