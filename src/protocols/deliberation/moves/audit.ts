import type { Message, Question } from "../../../core/model.js";
import { nearlyRepeats } from "../../../mind/text.js";
import type { WritingTurn } from "../policies/policy.js";
import { fitTexts, SURE, system, writeExamples } from "../policies/prompt.js";
import { type DeliberationEvent, type DeliberationNoted, noteIf } from "../rules/events.js";
import { listObjections } from "../rules/state.js";

const CHOICES = ["Yes", "No"];

function askAboutReply(objection: string, reply: string): string {
  return `Objection: ${objection}\nReply: ${reply}\nIs the objection settled, postponed or ignored?`;
}

const REPLY_EXAMPLES = [
  system(
    "You check replies to objections. A definite remedy, a reason why the objection fails or a plain concession settles one. A promise to study, review, assess, discuss or monitor the matter only postpones it. A change of subject ignores it.",
  ),
  ...writeExamples(
    [askAboutReply("The van may break down.", "We will keep a spare ready."), "settled"],
    [askAboutReply("The oven may be too small.", "We will carry out a full assessment of our needs."), "postponed"],
    [askAboutReply("The roof leaks.", "We will paint the door red."), "ignored"],
    [askAboutReply("Regulars will dislike the new hours.", "Some will, and we accept that loss."), "settled"],
  ),
];

/** The clerk reads the synthesis, since its author would call every objection answered. Whatever is in doubt stays open. */
export async function audit(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const { addressed, notes } = await readResponses(turn);
  const { followed, unread } = await findFollowed(turn);
  const problem =
    "The clerk could not tell whether some roles agree with the recommendation, and may list them as dissent.";
  const decision = turn.view.scored && (await findDecision(turn));
  return [
    { type: "audited", addressed, followed, ...(decision && { decision }) },
    ...notes,
    ...noteIf(unread, problem),
  ];
}

export function readStatedDecision(recommendation: string): "yes" | "no" | undefined {
  return (["yes", "no"] as const).find((word) => new RegExp(`^${word}[,.:;!]`, "i").test(recommendation));
}

async function findDecision({ view, voice }: WritingTurn): Promise<"yes" | "no" | undefined> {
  const recommendation = view.synthesis?.recommendation ?? "";
  const stated = readStatedDecision(recommendation);
  if (stated || recommendation === "") return stated;
  const text = `The question: ${view.question}\nThe recommendation: ${recommendation}\nWhich answer does the recommendation give, right or wrong?`;
  const [answer] = await voice.weigh("decision", [{ context: [], text, choices: CHOICES }]);
  const [yes = 0, no = 0] = answer ?? [];
  return yes >= SURE ? "yes" : no >= SURE ? "no" : undefined;
}

async function readResponses({
  view,
  voice,
}: WritingTurn): Promise<{ addressed: number[]; notes: DeliberationNoted[] }> {
  const objections = listObjections(view);
  const candidates = (view.synthesis?.responses ?? []).flatMap(({ objection: number, stance, sentence }) => {
    const objection = objections[number - 1];
    if (!objection) return [];
    if (stance === "open" || (stance === "answered" && nearlyRepeats(sentence, objection.text))) return [];
    const text = askAboutReply(objection.text, sentence);
    return [{ number, question: { context: REPLY_EXAMPLES, text, choices: ["settled", "postponed", "ignored"] } }];
  });
  const answers = await voice.weigh(
    "addresses",
    candidates.map(({ question }) => question),
  );
  return {
    addressed: candidates.filter((_, index) => (answers[index]?.[0] ?? 0) >= SURE).map(({ number }) => number),
    notes: noteIf(
      answers.includes(null),
      "The clerk could not read some of the responses, so their objections stay open.",
    ),
  };
}

async function findFollowed(turn: WritingTurn): Promise<{ followed: number[]; unread: boolean }> {
  const { view, voice } = turn;
  const recommendation = view.synthesis?.recommendation ?? "";
  const perspectives = view.gathered?.perspectives ?? [];
  if (recommendation === "") return { followed: [], unread: false };
  const context: Message[] = [
    { role: "system", content: `The question: ${view.question}\n\nThe recommendation: ${recommendation}` },
  ];
  const questions = fitTexts(turn, 1 / 2, perspectives).texts.map(
    (text): Question => ({
      context,
      text: `An adviser said: ${text}\nDoes this adviser reach the same decision as the recommendation?`,
      choices: CHOICES,
    }),
  );
  const answers = await voice.weigh("follows", questions);
  const followed = answers.flatMap((answer, index) => ((answer?.[0] ?? 0) > 0.5 ? [index] : []));
  return { followed, unread: answers.includes(null) };
}
