import { estimateTokens } from "../../../../core/usage.js";
import type { Actor } from "../../../../mind/actor.js";
import { quote } from "../../../../mind/chat.js";
import { describeTemperament } from "../../../../mind/temperament.js";
import { describeOrder, formatAction, shortenText } from "../../rules/words.js";
import { listActions, type WargameScenario, type WargameTeam } from "../../scenario/schema.js";
import {
  describeCard,
  describeCases,
  describeOffer,
  describeReadings,
  describeRound,
  SHARES,
  writeList,
} from "../prompt-sections.js";
import type { MemberSeat } from "../seat.js";

/** What the odds and effects add to an action's line in a prompt. */
const TOKENS_AN_ACTION = 25;

const CONDUCT = [
  "Play this person as they would really behave, with something to lose. Your team is judged at the end, so plan across the rounds: what this order sets up, how the others will answer it, and what you will do then.",
  "Work out what each other team wants and fears from what it does, more than from what it says. Messages bind nobody: you may reassure, threaten, offer a bargain or deceive, and so may they. A lie that is found out costs you later.",
  "In your team, give ground for a fact, never for a head count or to be pleasant.",
  "Speak as people do in a crisis room: to someone, about what was just said, in your own manner, with particulars, mostly in 25 to 90 words. No thanks, praise, summaries or lists, and nothing that you have said before. Never say ids, or the figures for odds and effects.",
  "Invent no facts, figures or events for your own team.",
];

const MOVES = [
  "argue: take a `side` on an `action`, in your team. `text` is your point, in a sentence.",
  "ask: your speech puts a question to the teammate `target`, who then has the floor.",
  "propose: put to your team an action that is not listed. `text` is the order, starting with a verb, with a team as its `target` if it has one. If it is ordered, the umpire sets its odds and effects.",
  "message: send `text`, of up to 70 words, to the team `target`. Give away nothing of your brief, your confidential news or your team's talk, and do not quote your objectives. `will` and `wont` list the ids of your own actions that it leads them to expect, or not to expect, in this round. Set `bluff` if it is meant to deceive. If it urges or warns against an action of theirs, give that `action` and your `side`. They see only the text.",
  "order: vote for an `action`, with its `target` if it needs one. For an unlisted one, give a proposal's id, or the order in `text`.",
  "pass: do nothing.",
];

/** A model takes a limit on moves for a limit on orders, so a game that allows many orders must lift it. */
const listFields = (allowsMany: boolean): string[] => [
  "notes: private, and only what is new, in at most 50 words: what you make of things now, and why you act as you do.",
  "plan: private, in at most 50 words: what you mean your team to do in this round and the later ones, and what would change it. Leave it empty while it stands.",
  "beliefs: private, for each other team about which your mind has changed, and always with a ballot: its real `aim` in a sentence, the ids of the actions that you think it will order in this round (`expects`), and whether its latest message is `sincere`.",
  "holds: the ids of the actions that you privately think best in this round, whatever you say or vote, or the word none.",
  `moves: up to four, of the kinds that you are asked for.${allowsMany ? " A ballot may have more: one for each order." : ""}`,
  "alternatives: things that you nearly did instead, two at most unless you are asked for more, each as its `reason` in a sentence, its `moves` and its `probability`. For an order with no target, its id in `orders` stands for the move, and the word none for a pass.",
  "speech: what you say aloud to your team, when you have the floor.",
  "refusal: empty, unless you will not take part in this exercise. Then say why.",
];

export function countPromptTokens(scenario: WargameScenario, team: WargameTeam, actor: Actor, window: number): number {
  const actions = listActions(scenario, team.name).map(({ text }) => text);
  const measure = (text = "", share = 1): number => Math.min(estimateTokens(text), window * share);
  const stances = scenario.teams.map(({ stance }) => stance);
  return (
    estimateTokens(JSON.stringify([CONDUCT, MOVES, listFields(true), actor, team.objectives, stances, actions])) +
    estimateTokens(scenario.actions.map(formatAction).join("\n")) +
    TOKENS_AN_ACTION * actions.length +
    measure(scenario.situation, SHARES.situation) +
    measure(team.brief, SHARES.brief) +
    Math.max(...scenario.rounds.map(({ text }) => measure(text, SHARES.round)))
  );
}

/** It stays the same through a game. */
export function writeSystem(seat: MemberSeat, window: number): string {
  const { setting, teamState, mind } = seat;
  const { actions, theirs, papers } = teamState;
  const isOpen = (line: string): boolean =>
    !(setting.closed && line.startsWith("propose")) && (setting.messages || !line.startsWith("message"));
  const isOwn = (id: string): boolean => actions.some((action) => action.id === id);
  return [
    describeCard(seat, window),
    ...writeList("Your temperament", describeTemperament(mind)),
    ...writeList("Your team's actions, by id. Not all are open in every round", actions.map(formatAction)),
    ...writeList(
      "The actions that other teams are known to have",
      theirs.map((action) => {
        const holders = action.teams.filter((name) => name !== papers.name);
        const isShared = holders.length === setting.teams.length - 1;
        return `${isOwn(action.id) ? action.id : formatAction(action)}${isShared ? "" : ` (${holders.join(", ")})`}`;
      }),
    ),
    ...writeList("How to take part", CONDUCT),
    ...writeList("The kinds of move", MOVES.filter(isOpen)),
    ...writeList(
      `Reply with one JSON object, leaving empty what you do not need. Write in ${setting.language}`,
      listFields(teamState.plan.some(({ ask }) => ask === "any")),
    ),
  ].join("\n\n");
}

export function nameProposal(place: number): string {
  return `P${place + 1}`;
}

/** What the team can see and do. Every later prompt repeats it, so it is given in full only where it is needed. */
export function describeStanding(seat: MemberSeat, window: number, isFull: boolean): string {
  const { prospects, teamRound, round, mind } = seat;
  // With memory switched off, the round's opening may no longer be among the lines that the member hears.
  const opening = mind.off.includes("memory")
    ? shortenText(round.text ?? "", mind.actor.stance, window * SHARES.round)
    : "";
  const offers = prospects.map((prospect) => {
    const { id, note } = describeOffer(seat, prospect);
    return [note ? `${id} (${note})` : id, ...describeCases(seat, prospect)].join("\n  ");
  });
  return [
    describeRound(seat, opening).trim(),
    ...(isFull
      ? [...writeList("How things stand", describeReadings(seat)), ...writeList("Open to your team now", offers)]
      : [`Open to your team now: ${prospects.map(({ action }) => action.id).join(", ")}.`]),
    ...writeList(
      "Proposed in your team",
      teamRound.proposals.map((order, at) => `${nameProposal(at)}: ${quote(describeOrder(order))}`),
    ),
  ].join("\n");
}
