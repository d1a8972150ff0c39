import type { Answer, CallContext, Message, Question } from "../../core/model.js";
import { estimateTokens } from "../../core/usage.js";
import type { Connection } from "./attempt.js";
import { promptTokens } from "./prompt.js";
import { isTooLong } from "./remedies.js";
import { ask } from "./say.js";
import { closedObject } from "./schema.js";
import { labelOf, readStated } from "./stated.js";

/** Older hosted models refuse a cap above this. */
const LONGEST_REPLY = 4096;

const INSTRUCTIONS = `You answer multiple-choice questions with probabilities.
Questions come in groups. A group's background applies to its own questions only.
Judge each question by itself, as if the others had not been asked.
Give every choice the probability, from 0 to 1, that it is the right answer. A question's probabilities sum to 1.`;

const SPEAKERS = { system: "Instructions", user: "Example question", assistant: "Example answer" };

/** Asks for stated probabilities: the whole batch in one request, halved only while it does not fit. */
export async function weigh(
  connection: Connection,
  questions: readonly Question[],
  context: CallContext,
): Promise<Answer[]> {
  if (questions.length === 0) return [];
  const messages = weighingPrompt(questions);
  // The form that the reply fills in, with room for longer numbers and for indentation.
  const maxTokens = 64 + 2 * estimateTokens(formOf(questions));
  const fits = maxTokens <= LONGEST_REPLY && promptTokens(messages) + maxTokens <= connection.window;
  if (fits || questions.length === 1) {
    try {
      const asked = {
        messages,
        maxTokens,
        temperature: 0,
        seed: 0,
        schema: schemaOf(questions),
        schemaFamily: "weigh",
      };
      const reply = await ask(connection, asked, { signal: context.signal, reserve: context.reserve.bind(context) });
      return readStated(reply.cut ? "" : reply.text, questions);
    } catch (error) {
      if (!isTooLong(error) || questions.length === 1) throw error;
    }
  }
  const middle = Math.ceil(questions.length / 2);
  const head = await weigh(connection, questions.slice(0, middle), context);
  return [...head, ...(await weigh(connection, questions.slice(middle), context))];
}

/** Each distinct context is written once, above the questions that share it. */
export function weighingPrompt(questions: readonly Question[]): Message[] {
  const groups = new Map<string, string[]>();
  for (const [index, { context, text, lead, choices }] of questions.entries()) {
    const background = context.map(({ role, content }) => `${SPEAKERS[role]}: ${content}`).join("\n");
    const group = groups.get(background) ?? [];
    const beginning = lead?.trim() ? [`The answer begins: ${lead.trim()} …`] : [];
    const lines = [text, ...beginning, `Choices: ${JSON.stringify(choices)}`];
    group.push(`<question id="${labelOf(index)}">\n${lines.join("\n")}\n</question>`);
    groups.set(background, group);
  }
  const sections = [...groups].map(([background, asked]) =>
    ["<group>", ...(background ? [`<background>\n${background}\n</background>`] : []), ...asked, "</group>"].join("\n"),
  );
  const task = `Reply with JSON only, in this form, with a probability in place of each P:\n${formOf(questions)}`;
  return [
    { role: "system", content: INSTRUCTIONS },
    { role: "user", content: [...sections, task].join("\n\n") },
  ];
}

function formOf(questions: readonly Question[]): string {
  const rows = questions.map(
    ({ choices }, index) =>
      `"${labelOf(index)}": {${choices.map((choice) => `${JSON.stringify(choice)}: P`).join(", ")}}`,
  );
  return `{${rows.join(", ")}}`;
}

function schemaOf(questions: readonly Question[]): Record<string, unknown> {
  return closedObject(
    questions.map(({ choices }, index) => [
      labelOf(index),
      closedObject(choices.map((choice) => [choice, { type: "number" }])),
    ]),
  );
}
