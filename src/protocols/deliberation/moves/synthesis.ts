import type { WritingTurn } from "../policies/policy.js";
import { fitTexts } from "../policies/prompt.js";
import { type DeliberationEvent, noteIf } from "../rules/events.js";
import { listObjections } from "../rules/state.js";
import { CLERK, SYNTHESISER } from "../scenario.js";

/** The synthesiser recommends, answers each objection, and says what would reverse the recommendation. */
export async function synthesise(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const { view, policy } = turn;
  const all = listObjections(view);
  const perspectives = fitTexts(turn, 1 / 5, view.gathered?.perspectives ?? []);
  const texts = fitTexts(turn, 1 / 6, all.map(policy.synthesis.describeObjection));
  const heard = {
    perspectives: perspectives.texts,
    objections: all.map(({ number }, index) => ({ number, text: texts.texts[index] ?? "" })),
  };
  const synthesis = await policy.synthesis.write(turn, heard);
  return [
    { type: "synthesised", audience: [SYNTHESISER, CLERK], ...synthesis },
    ...perspectives.notes,
    ...texts.notes,
    ...noteIf(synthesis.recommendation === "", "The synthesis gave no usable recommendation."),
  ];
}
