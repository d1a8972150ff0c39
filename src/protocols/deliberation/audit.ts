import type { Message, Question } from "../../core/model.js";
import { contentWords, nearlyRepeats, overlap } from "../../mind/text.js";
import { within } from "./background.js";
import { type DeliberationEvent, type Noted, noted } from "./events.js";
import { objectionsOf } from "./state.js";
import { assistant, isGuided, type Turn, user } from "./write.js";

const CHOICES = ["Yes", "No"];

function replyTo(objection: string, sentence: string): string {
  return `Objection: ${objection}\nReply: ${sentence}\nDoes the reply deal with this very problem?`;
}

const ADDRESSING: readonly Message[] = [
  {
    role: "system",
    content:
      "You check replies to objections. A remedy, a reason or a plain concession deals with one. A change of subject or a vague promise does not.",
  },
  user(replyTo("The roof leaks.", "We will train the staff.")),
  assistant("No"),
  user(replyTo("The van may break down.", "We will keep a spare van ready.")),
  assistant("Yes"),
  user(replyTo("The paint is toxic.", "We will consider all factors carefully.")),
  assistant("No"),
];

/** The clerk reads the synthesis, since its author would call every objection answered. Whatever is in doubt stays open. */
export async function audit(turn: Turn): Promise<DeliberationEvent[]> {
  const { addressed, notes } = await readResponses(turn);
  return [{ type: "audited", addressed, followed: await followedPerspectives(turn) }, ...notes];
}

async function readResponses({ view, voice }: Turn): Promise<{ addressed: number[]; notes: Noted[] }> {
  const objections = objectionsOf(view);
  const candidates = (view.synthesis?.responses ?? []).flatMap(({ objection: number, stance, sentence }) => {
    const objection = objections[number - 1];
    if (!objection) return [];
    const echoes = stance === "answered" && nearlyRepeats(sentence, objection.text);
    // A small clerk says yes too readily to be the only check.
    const strays =
      isGuided(voice) &&
      overlap(contentWords(sentence), contentWords(`${objection.text} ${objection.fix ?? ""}`)) === 0;
    return echoes || strays ? [] : [{ number, text: replyTo(objection.text, sentence) }];
  });
  const answers = await voice.weigh(
    "addresses",
    candidates.map(({ text }) => ({ context: ADDRESSING, text, choices: CHOICES })),
  );
  return {
    addressed: candidates.filter((_, index) => (answers[index]?.[0] ?? 0) > 0.5).map(({ number }) => number),
    notes: noted(
      answers.includes(null),
      "The clerk could not read some of the responses, so their objections stay open.",
    ),
  };
}

function sideOf(text: string): string | undefined {
  return /^(yes|no)[,.:;!]/i.exec(text)?.[1]?.toLowerCase();
}

async function followedPerspectives(turn: Turn): Promise<number[]> {
  const { view, voice } = turn;
  const recommendation = view.synthesis?.recommendation ?? "";
  const perspectives = view.gathered?.perspectives ?? [];
  if (recommendation === "") return [];
  const side = sideOf(recommendation);
  const context: Message[] = [
    { role: "system", content: `The question: ${view.question}\n\nThe recommendation: ${recommendation}` },
  ];
  const questions = within(turn, 1 / 2, perspectives).texts.map(
    (text): Question => ({
      context,
      text: `An adviser said: ${text}\nDoes this adviser reach the same decision as the recommendation?`,
      choices: CHOICES,
    }),
  );
  const answers = isGuided(voice) && side ? [] : await voice.weigh("follows", questions);
  return perspectives.flatMap((text, index) => {
    const own = sideOf(text);
    const opposed = side !== undefined && own !== undefined && own !== side;
    const answer = answers[index];
    return !opposed && (answer ? (answer[0] ?? 0) > 0.5 : side !== undefined && own === side) ? [index] : [];
  });
}
