import type { Message, Question, SayRequest } from "../../core/model.js";
import { estimateTokens } from "../../core/usage.js";
import { closedObject } from "./schema.js";
import { getLabel } from "./stated.js";

const INSTRUCTIONS = `You answer multiple-choice questions with probabilities.
Questions come in groups. A group's background applies to its own questions only.
Judge each question by itself, as if the others had not been asked.
Give every choice the probability, from 0 to 1, that it is the right answer. A question's probabilities sum to 1.`;

const SPEAKERS = { system: "Instructions", user: "Example question", assistant: "Example answer" };

/** Asks a model to state its probabilities for a batch of questions. */
export function weighingRequest(questions: readonly Question[]): SayRequest {
  // The form that the reply fills in, with room for longer numbers and for indentation.
  const maxTokens = 64 + 2 * estimateTokens(describeForm(questions));
  return { messages: weighingPrompt(questions), maxTokens, temperature: 0, seed: 0, schema: buildSchema(questions) };
}

/** Each distinct context is written once, above the questions that share it. */
export function weighingPrompt(questions: readonly Question[]): Message[] {
  const groups = new Map<string, string[]>();
  for (const [index, { context, text, lead, choices }] of questions.entries()) {
    const background = context.map(({ role, content }) => `${SPEAKERS[role]}: ${content}`).join("\n");
    const group = groups.get(background) ?? [];
    const beginning = lead?.trim() ? [`The answer begins: ${lead.trim()} …`] : [];
    const lines = [text, ...beginning, `Choices: ${JSON.stringify(choices)}`];
    group.push(`<question id="${getLabel(index)}">\n${lines.join("\n")}\n</question>`);
    groups.set(background, group);
  }
  const sections = [...groups].map(([background, asked]) =>
    ["<group>", ...(background ? [`<background>\n${background}\n</background>`] : []), ...asked, "</group>"].join("\n"),
  );
  const task = `Reply with JSON only, in this form, with a probability in place of each P:\n${describeForm(questions)}`;
  return [
    { role: "system", content: INSTRUCTIONS },
    { role: "user", content: [...sections, task].join("\n\n") },
  ];
}

function describeForm(questions: readonly Question[]): string {
  const rows = questions.map(
    ({ choices }, index) =>
      `"${getLabel(index)}": {${choices.map((choice) => `${JSON.stringify(choice)}: P`).join(", ")}}`,
  );
  return `{${rows.join(", ")}}`;
}

function buildSchema(questions: readonly Question[]): Record<string, unknown> {
  return closedObject(
    questions.map(({ choices }, index) => [
      getLabel(index),
      closedObject(choices.map((choice) => [choice, { type: "number" }])),
    ]),
  );
}
