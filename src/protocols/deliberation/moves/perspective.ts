import { frameToEngage } from "../../../mind/engagement.js";
import type { WritingTurn } from "../policies/policy.js";
import { fitTexts, writeList } from "../policies/prompt.js";
import { type DeliberationEvent, noteIf } from "../rules/events.js";

/** One role's answer. It hears no other role, unless the scenario lets them talk. */
export async function answer(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const { actor, view, voice } = turn;
  const { start = "for", listeners = [], memory = Infinity } = view.briefs.get(actor) ?? {};
  const earlier = [...view.answers.values()].filter(Boolean);
  const heard = fitTexts(turn, 1 / 5, earlier.slice(Math.max(0, earlier.length - memory)));
  const talk =
    heard.texts.length > 0
      ? `${writeList("What was said before you", heard.texts)}\n${frameToEngage(voice.profile, "Do not repeat it.")}`
      : "";
  const { text, notes } = await turn.policy.givePerspective(turn, start, talk);
  return [
    { type: "answered", audience: [actor, ...listeners], actor, text },
    ...heard.notes,
    ...notes,
    ...noteIf(text === "", `${actor} gave no usable answer.`),
  ];
}
