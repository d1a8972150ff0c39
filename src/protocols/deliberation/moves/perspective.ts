import { frameToEngage } from "../../../mind/engagement.js";
import type { WritingTurn } from "../policies/policy.js";
import {
  allowTokens,
  askForLanguage,
  describeProposal,
  describeRole,
  fitTexts,
  user,
  write,
  writeBackground,
  writeList,
} from "../policies/prompt.js";
import { type DeliberationEvent, noteIf, type StartingPosition } from "../rules/events.js";
import { OBJECTIONS_A_ROLE } from "../rules/rulings.js";

const POSITIONS: Record<StartingPosition, string> = {
  for: "it is right",
  against: "it is a mistake",
  alternative: "a different course, which nobody has proposed, is better",
  conditional: "it is right only under a condition that may not hold",
};

/** One role's answer. It hears no other role, unless the scenario lets them talk. */
export async function answer(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const { actor, view, voice, policy } = turn;
  const { own, listeners = [], memory = Infinity } = view.briefs.get(actor) ?? {};
  const earlier = [...view.answers.values()].filter(Boolean);
  const heard = fitTexts(turn, 1 / 5, earlier.slice(Math.max(0, earlier.length - memory)));
  const talk =
    heard.texts.length > 0
      ? `${writeList("What was said before you", heard.texts)}\n${frameToEngage(voice.profile, "Do not repeat it.")}`
      : "";
  const findings = policy.showsObjections ? (view.reviews.get(actor)?.findings ?? []) : [];
  const objections = fitTexts(
    turn,
    1 / 5,
    findings.slice(0, OBJECTIONS_A_ROLE).map(({ quotation, text }) => `${text} (“${quotation.text}”)`),
  );
  const task = user(
    describeRole(turn),
    talk,
    writeList("What you objected to when you read all of the document", objections.texts),
    `${describeProposal(turn)} ${describeSide(turn)}`,
    `Give your answer in the first sentence, then your reasons, in at most ${policy.words.perspective} words. Do not name your role. ${askForLanguage(turn)}`,
  );
  const text = await write(turn, {
    purpose: "perspective",
    live: true,
    messages: [writeBackground(turn), task],
    maxTokens: allowTokens(policy.words.perspective),
  });
  const side = own ? await askSide(turn) : undefined;
  return [
    { type: "answered", audience: [actor, ...listeners], actor, text, ...(side && { side }) },
    ...heard.notes,
    ...objections.notes,
    ...noteIf(text === "", `${actor} gave no usable answer.`),
  ];
}

function describeSide({ actor, view }: WritingTurn): string {
  const { own, start = "for" } = view.briefs.get(actor) ?? {};
  // A lone role has nobody to balance it, so it must look at both sides.
  if (view.roles.length === 1) return "What does the answer depend on, and what do the facts say of that?";
  return own
    ? `Argue your own side: the answer that ${actor} wants, given what you stand to gain or lose. Make its strongest case, and leave the balancing to others.`
    : `Start from the position that ${POSITIONS[start]}, and build the strongest case for that from what your role knows. Leave that position only if the facts given defeat it.`;
}

/** Asked apart from the answer, so that a slip here cannot steer the role, and a study can hold one against the other. */
async function askSide(turn: WritingTurn): Promise<StartingPosition | undefined> {
  const sides = ["for", "against", "alternative", "conditional"] as const;
  const [answer] = await turn.voice.weigh("side", [
    {
      context: [writeBackground(turn)],
      text: `${describeRole(turn)} ${describeProposal(turn)} In that role, do you support it, oppose it, want to replace it with another, or only set conditions?`,
      choices: ["support", "oppose", "replace", "conditions"],
    },
  ]);
  return answer ? sides[answer.indexOf(Math.max(...answer))] : undefined;
}
