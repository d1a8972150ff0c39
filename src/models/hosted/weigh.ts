import type { Answer, CallContext, Question } from "../../core/model.js";
import type { ProviderConnection } from "./attempt.js";
import { promptTokens } from "./prompt.js";
import { isTooLong } from "./remedies.js";
import { ask } from "./say.js";
import { readStated } from "./stated.js";
import { weighingRequest } from "./weighing-prompt.js";

/** Older hosted models refuse a cap above this. */
const LONGEST_REPLY = 4096;

/** Asks for stated probabilities: the whole batch in one request, halved only while it does not fit. */
export async function weigh(
  connection: ProviderConnection,
  questions: readonly Question[],
  context: CallContext,
): Promise<Answer[]> {
  if (questions.length === 0) return [];
  const asked = { ...weighingRequest(questions), schemaFamily: "weigh" };
  const { messages, maxTokens } = asked;
  const fits = maxTokens <= LONGEST_REPLY && promptTokens(messages) + maxTokens <= connection.window;
  if (fits || questions.length === 1) {
    try {
      const reply = await ask(connection, asked, { ...context, onText: undefined });
      if (reply.refusal) context.onRefusal?.(reply.refusal);
      return readStated(reply.text, questions);
    } catch (error) {
      if (!isTooLong(error) || questions.length === 1) throw error;
    }
  }
  const middle = Math.ceil(questions.length / 2);
  const head = await weigh(connection, questions.slice(0, middle), context);
  return [...head, ...(await weigh(connection, questions.slice(middle), context))];
}
