import { keepFirst } from "../../../core/groups.js";
import { askInOnePass } from "../../../core/lesson.js";
import { keepLegible } from "../policies/checks.js";
import type { WritingTurn } from "../policies/policy.js";
import { type DeliberationEvent, noteIf } from "../rules/events.js";
import { readDebate, writeOnePassPrompt } from "../rules/one-pass.js";
import { SYNTHESISER } from "../scenario.js";
import { readStatedDecision } from "./audit.js";

/** One reply holds the whole debate. It is recorded as a team's would be, but no clerk checks it, so every objection stays open. */
export async function pass({ view, voice }: WritingTurn): Promise<DeliberationEvent[]> {
  const { text, cut } = await askInOnePass(voice, writeOnePassPrompt(view.question, view.roles));
  const debate = readDebate(text);
  const perspectives = keepFirst(debate.perspectives, ({ role }) => role);
  const challenges = keepFirst(debate.challenges, (challenge) => challenge.text);
  const recommendation = keepLegible(debate.recommendation);
  const decision = view.scored && readStatedDecision(recommendation);
  const audience = [SYNTHESISER] as const;
  return [
    {
      type: "framed",
      audience: "all",
      roles: perspectives.map(({ role }) => role).filter((role) => !view.roles.includes(role)),
    },
    ...perspectives.flatMap(({ role: actor, start, text }): DeliberationEvent[] => [
      { type: "briefed", audience, actor, start },
      { type: "answered", audience, actor, text },
    ]),
    ...challenges.map(
      ({ text }, at): DeliberationEvent => ({ type: "challenged", audience, round: at + 1, text, repeats: false }),
    ),
    {
      type: "synthesised",
      audience,
      recommendation,
      responses: challenges.flatMap(({ correction: sentence }, at) =>
        sentence ? { objection: at + 1, stance: "open" as const, sentence } : [],
      ),
      reversal: debate.reversal,
    },
    { type: "audited", addressed: [], followed: [], ...(decision && { decision }) },
    ...noteIf(cut, "The reply was cut off at its limit."),
    ...noteIf(perspectives.length + challenges.length === 0, "The model wrote no debate before its answer."),
    ...noteIf(recommendation === "", "The model gave no usable answer."),
  ];
}
