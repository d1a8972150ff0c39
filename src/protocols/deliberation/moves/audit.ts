import type { Message, Question } from "../../../core/model.js";
import { nearlyRepeats } from "../../../mind/text.js";
import type { WritingTurn } from "../policies/policy.js";
import { fitTexts } from "../policies/prompt.js";
import { type DeliberationEvent, type DeliberationNoted, noteIf } from "../rules/events.js";
import { listObjections } from "../rules/state.js";

const CHOICES = ["Yes", "No"];

/** How sure the clerk must be before an objection is closed. */
const SURE = 2 / 3;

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

async function findDecision({ view, voice }: WritingTurn): Promise<"yes" | "no" | undefined> {
  const recommendation = view.synthesis?.recommendation ?? "";
  const side = getSide(recommendation);
  if (side || recommendation === "") return side;
  const text = `The question: ${view.question}\nThe recommendation: ${recommendation}\nWhich answer does the recommendation give, right or wrong?`;
  const [answer] = await voice.weigh("decision", [{ context: [], text, choices: CHOICES }]);
  const [yes = 0, no = 0] = answer ?? [];
  return yes >= SURE ? "yes" : no >= SURE ? "no" : undefined;
}

async function readResponses({
  view,
  voice,
  policy,
}: WritingTurn): Promise<{ addressed: number[]; notes: DeliberationNoted[] }> {
  const objections = listObjections(view);
  const candidates = (view.synthesis?.responses ?? []).flatMap(({ objection: number, stance, sentence }) => {
    const objection = objections[number - 1];
    if (!objection) return [];
    const echoes = stance === "answered" && nearlyRepeats(sentence, objection.text);
    return echoes ? [] : [{ number, question: policy.audit.buildQuestion(objection.text, sentence) }];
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

function getSide(text: string): "yes" | "no" | undefined {
  return /^yes[,.:;!]/i.test(text) ? "yes" : /^no[,.:;!]/i.test(text) ? "no" : undefined;
}

async function findFollowed(turn: WritingTurn): Promise<{ followed: number[]; unread: boolean }> {
  const { view, voice } = turn;
  const recommendation = view.synthesis?.recommendation ?? "";
  const perspectives = view.gathered?.perspectives ?? [];
  if (recommendation === "") return { followed: [], unread: false };
  const side = getSide(recommendation);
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
  const answers = turn.policy.audit.trustsOpeningWord && side ? [] : await voice.weigh("follows", questions);
  const followed = perspectives.flatMap((text, index) => {
    const own = getSide(text);
    const opposed = side !== undefined && own !== undefined && own !== side;
    const answer = answers[index];
    return !opposed && (answer ? (answer[0] ?? 0) > 0.5 : side !== undefined && own === side) ? [index] : [];
  });
  return { followed, unread: answers.includes(null) };
}
