import type { Message } from "../../../../core/model.js";
import type { Profile } from "../../../../core/profile.js";
import { estimateTokens } from "../../../../core/usage.js";
import type { Actor } from "../../../../mind/actor.js";
import { formatAction, shortenText } from "../../rules/words.js";
import { listActions, type WargameScenario, type WargameTeam } from "../../scenario/schema.js";
import {
  describeCard,
  describeOffer,
  describeReadings,
  describeRound,
  REPLY_TOKENS,
  SHARES,
  writeList,
} from "../papers.js";
import type { MemberSeat, RatedAction } from "../seat.js";

/** What the odds and effects add to an action's line in a prompt. */
const TOKENS_AN_ACTION = 25;

export function countPromptTokens(scenario: WargameScenario, team: WargameTeam, actor: Actor, window: number): number {
  const actions = listActions(scenario, team.name).map(({ text }) => text);
  const measure = (text = "", share = 1): number => Math.min(estimateTokens(text), window * share);
  return (
    estimateTokens(JSON.stringify([actor, team.objectives, scenario.teams.map(({ stance }) => stance), actions])) +
    TOKENS_AN_ACTION * actions.length +
    measure(scenario.situation, SHARES.situation) +
    measure(team.brief, SHARES.brief) +
    Math.max(...scenario.rounds.map(({ text }) => measure(text, SHARES.round)))
  );
}

function formatOffer(seat: MemberSeat, prospect: RatedAction): string {
  const { note } = describeOffer(seat, prospect);
  return `${formatAction(prospect.action)}${note ? ` (${note})` : ""}`;
}

/** Stable text first and the task last. The oldest of the chronicle and of the talk are dropped to fit the window. */
export function writePrompt(seat: MemberSeat, { window }: Profile, task: string, { secrets = true } = {}): Message[] {
  const { round, teamState, teamRound, mind } = seat;
  const system = describeCard(seat, window, secrets);
  const text = shortenText(round.text ?? "", mind.actor.stance, window * SHARES.round);
  const present = [
    describeRound(seat, text).trim(),
    ...writeList("How things stand", describeReadings(seat)),
    ...writeList(
      "Your team's actions, by id",
      seat.prospects.map((prospect) => formatOffer(seat, prospect)),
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
  const talk = latest(teamRound.remarks.map(({ actor, text }) => `${actor}: ${text}`));
  const past = latest(
    teamState.chronicle.map(
      (each) => `Round ${each.round}. ${shortenText(each.text, mind.actor.stance, window * SHARES.round)}`,
    ),
  );
  const content = [
    ...writeList("What your team has learned", past),
    ...present,
    ...writeList("Said in your team", talk),
    task,
  ];
  return [
    { role: "system", content: system },
    { role: "user", content: content.join("\n\n") },
  ];
}
