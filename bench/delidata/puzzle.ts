import type { Model } from "../../src/core/model.js";
import { UNMETERED } from "../unmetered.js";

const KINDS = ["vowel", "consonant", "even", "odd"];
export const RIGHT = "vowel-odd";

const QUESTION = "Which cards must be turned to test the rule?";

/** It says what the people were asked, and nothing of how to find the answer. */
const STANCE =
  "I want to turn every card that is needed to test the rule, and no other. I am an ordinary person, and have never met this puzzle or studied logic.";

function getKind(card: string): string {
  if (/\d/.test(card)) return Number(card) % 2 === 0 ? "even" : "odd";
  return /[AEIOU]/.test(card) ? "vowel" : "consonant";
}

/** The same answer has the same name in every group, whatever its cards. */
export function nameAnswer(cards = ""): string {
  return KINDS.filter((kind) => cards.split(" ").map(getKind).includes(kind)).join("-");
}

function describePuzzle(cards: readonly string[]): string {
  return `Four cards show ${cards.join(", ")}. Each has a letter on one side and a number on the other. The rule to test: every card with a vowel has an even number on its other side.`;
}

/**
 * Each actor starts from one of the `answers`, such as "A 2". Free actors find their own arguments, and like the people
 * have no chair, whose model would lead them to the answer. A guided chair is code, and knows nothing.
 */
export function buildMeeting(cards: readonly string[], answers: readonly string[], isGuided: boolean): object {
  const subsets = cards.reduce<string[][]>((all, card) => all.flatMap((set) => [set, [...set, card]]), [[]]).slice(1);
  const options = Object.fromEntries(
    subsets.map((set) => [nameAnswer(set.join(" ")), `Turning ${set.length === 1 ? "only " : ""}${set.join(" and ")}`]),
  );
  return {
    title: "Four cards",
    situation: describePuzzle(cards),
    rule: "majority",
    rounds: 2,
    ...(!isGuided && { chair: false }),
    topics: [{ id: "cards", question: QUESTION, options, closed: true }],
    actors: answers.map((answer, at) => ({
      name: `Member ${at + 1}`,
      stance: STANCE,
      positions: { cards: nameAnswer(answer) },
      scores: { cards: { [nameAnswer(answer)]: 100 } },
      ...(!isGuided && { concerns: [] }),
    })),
  };
}

/** The cards that the model would turn, after two sentences of reasoning. */
async function askCards(model: Model, cards: readonly string[], lead: string): Promise<string> {
  const properties = {
    reasoning: { type: "string", maxLength: 400 },
    turn: { type: "array", items: { type: "string", enum: cards }, maxItems: cards.length },
  };
  const schema = { type: "object", properties, required: ["reasoning", "turn"], additionalProperties: false };
  const content = `${lead} ${QUESTION} Reply in JSON, with your "reasoning" in two sentences, and then the cards to "turn".`;
  const request = { messages: [{ role: "user", content }] as const, schema, maxTokens: 200, temperature: 0, seed: 1 };
  return nameAnswer(JSON.parse((await model.say(request, UNMETERED)).text).turn.join(" "));
}

/** A baseline: the model is asked the puzzle in one plain prompt, with no role and no first answer. */
export function solveAlone(model: Model, cards: readonly string[]): Promise<string> {
  return askCards(model, cards, describePuzzle(cards));
}

/** A baseline: each member speaks once in a shared chat, and then answers in private. */
export async function solveInChat(
  model: Model,
  cards: readonly string[],
  answers: readonly string[],
): Promise<string[]> {
  const chat = [describePuzzle(cards), "A group is talking it over."];
  const prompt = (at: number): string =>
    `${chat.join("\n")}\n\nYou are Member ${at + 1}. "${STANCE}" Your first answer was to turn ${answers[at]?.replaceAll(" ", " and ")}.`;
  for (const at of answers.keys()) {
    const content = `${prompt(at)} In two short sentences, tell the group which cards you would turn, and why.`;
    const request = { messages: [{ role: "user", content }] as const, maxTokens: 70, temperature: 0, seed: 1 };
    chat.push(`Member ${at + 1}: ${(await model.say(request, UNMETERED)).text.trim()}`);
  }
  const finals: string[] = [];
  for (const at of answers.keys()) finals.push(await askCards(model, cards, `${prompt(at)} The talk is over.`));
  return finals;
}
