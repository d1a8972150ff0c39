import type { Message } from "../../../../core/model.js";
import type { DeliberationNoted, StartingPosition } from "../../rules/events.js";
import { OBJECTIONS_A_ROLE } from "../../rules/rulings.js";
import type { WritingTurn } from "../policy.js";
import { ALONE, describeRole, fitTexts, user, write, writeList } from "../prompt.js";

const POSITIONS: Record<StartingPosition, string> = {
  for: "it is right",
  against: "it is a mistake",
  alternative: "a different course, which nobody has proposed, is better",
  conditional: "it is right only under a condition that may not hold",
};

export async function givePerspective(
  turn: WritingTurn,
  start: StartingPosition,
  talk: string,
): Promise<{ text: string; notes: DeliberationNoted[] }> {
  const findings = (turn.view.reviews.get(turn.actor)?.findings ?? []).slice(0, OBJECTIONS_A_ROLE);
  const objections = findings.map(({ quotation, text }) => `${text} (“${quotation.text}”)`);
  const { texts, notes } = fitTexts(turn, 1 / 5, objections);
  const messages = writePrompt(turn, start, texts, talk);
  return { text: await write(turn, { purpose: "perspective", live: true, messages, maxTokens: 500 }), notes };
}

function writePrompt(
  turn: WritingTurn,
  start: StartingPosition,
  objections: readonly string[],
  talk: string,
): Message[] {
  const { proposal, roles } = turn.view;
  const side =
    roles.length === 1
      ? ALONE.task
      : `Start from the position that ${POSITIONS[start]}, and build the strongest case for that from what your role knows. Leave that position only if the facts given defeat it.`;
  return [
    turn.policy.writeBackground(turn),
    user(
      describeRole(turn),
      talk,
      writeList("What you objected to when you read all of the document", objections),
      `${proposal ? `The obvious answer is: ${proposal}` : "Consider what the question proposes."} ${side}`,
      "Give your answer in the first sentence, then your reasons, in at most 120 words. Do not name your role.",
    ),
  ];
}
