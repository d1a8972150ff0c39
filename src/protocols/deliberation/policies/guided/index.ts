import type { Question } from "../../../../core/model.js";
import { splitSentences } from "../../../../mind/text.js";
import { OBJECTIONS_A_ROLE } from "../../rules/rulings.js";
import type { DeliberationPolicy, WritingTurn } from "../policy.js";
import { assistant, describeQuestion, system, user } from "../prompt.js";
import { keepUsable } from "./noise.js";
import { givePerspective } from "./perspective.js";
import { readPortion } from "./review.js";
import { writeSynthesis } from "./synthesis.js";

/** A small model reads slowly, and loses the question in a long text. */
const EXCERPT_TOKENS = 700;

/** A small model finds one objection in a portion, so even a short document is cut in three, down to this size. */
const LEAST_PORTION_TOKENS = 100;

/** Code asks for one sentence at a time, and gives its opening words. */
export const guidedPolicy: DeliberationPolicy = {
  temperature: 0.4,
  keepUsable,
  writeBackground: (turn) =>
    system(
      "You advise on a decision. Be brief and specific.",
      ...describeQuestion(turn, Math.min(turn.voice.profile.window / 4, EXCERPT_TOKENS)),
      turn.view.proposal ? `The proposal: ${turn.view.proposal}` : "",
    ),
  // The input leaves out the prefixes that the embedded model has already read.
  estimate({ roles, rounds, text, shared, portions }) {
    const reviews = text === 0 ? 0 : 3 * Math.max(portions, OBJECTIONS_A_ROLE) + 1 + OBJECTIONS_A_ROLE;
    const requests = roles * (reviews + 1) + 2 * rounds + 6;
    return { requests, inputTokens: requests * 100 + text + shared, outputTokens: requests * 25 };
  },
  frame: { suggestRoles, proposalLimits: { prefill: "We should", sentences: 1, maxTokens: 40 } },
  review: {
    portionTokens: 700,
    countFewestPortions: (tokens) => Math.min(OBJECTIONS_A_ROLE, Math.ceil(tokens / LEAST_PORTION_TOKENS)),
    readPortion,
    describeFinding: ({ text }) => `Objection: ${text}`,
  },
  givePerspective,
  challenge: {
    // Shown a list of objections, a small model copies one.
    showsObjections: false,
    guidance: "",
    getLimits: (stem) => ({ prefill: stem, sentences: 1, maxTokens: 70 }),
    restoreStem: (text, stem) => `${stem} ${text.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase())}`,
  },
  synthesis: { describeObjection: ({ text }) => text, write: writeSynthesis },
  audit: { buildQuestion, trustsOpeningWord: true },
};

/** Asked for a yes or a no, a small model says yes to nearly any reply. It can tell relevant from unrelated. */
function buildQuestion(objection: string, sentence: string): Question {
  const ask = (problem: string, action: string): string =>
    `Problem: ${problem}\nAction: ${action}\nIs the action relevant or unrelated?`;
  const context = [
    user(ask("The roof leaks.", "We will paint the roof red.")),
    assistant("unrelated"),
    user(ask("The van may break down.", "We will keep a spare ready.")),
    assistant("relevant"),
  ];
  return { context, text: ask(objection, sentence), choices: ["relevant", "unrelated"] };
}

async function suggestRoles(turn: WritingTurn): Promise<string[]> {
  const prefill = "The three people to ask are the";
  const messages = [
    turn.policy.writeBackground(turn),
    user("Which three people know most about this? Give only their job titles."),
  ];
  const { text, cut } = await turn.voice.say({
    purpose: "roles",
    messages,
    prefill,
    maxTokens: 32,
    temperature: 0.2,
  });
  if (!text.startsWith(prefill)) return [];
  return listTitles(text.slice(prefill.length), cut);
}

/** The job titles in a sentence or a numbered list, without any gloss. If the reply was cut, the last is dropped. */
export function listTitles(text: string, cut: boolean): string[] {
  const lines = [...text.matchAll(/^\s*(?:\d[.)]|[-*]) +(.*)/gm)].map((match) => match[1] ?? "");
  const [sentence = "", ...rest] = splitSentences(text);
  const parts = lines.length > 0 ? lines : sentence.replace(/\(.*?\)/g, "").split(/,|\band\b/);
  return parts
    .slice(0, cut && (lines.length > 0 || rest.length === 0) ? -1 : undefined)
    .map((name) => name.replace(/(?:[(:]| - ).*/, "").trim())
    .map((name) => name.replace(/^(?:the|an?) |\.$/gi, ""))
    .filter((name) => /^[\p{L}'’-]+(?: [\p{L}'’-]+){0,4}$/u.test(name));
}
