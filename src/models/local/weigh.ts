import type { ControlledEvaluateInputItem, Token } from "node-llama-cpp";
import { sum } from "../../core/groups.js";
import type { Answer, CallContext, Question } from "../../core/model.js";
import { type Spelling, scoreChoices, variants } from "./choices.js";
import type { Prompt } from "./prompt.js";
import { checkFits, meterRequest, type Runtime, type TokenCounts } from "./runtime.js";

interface PreparedQuestion {
  readonly prompt: Prompt;
  readonly spellings: readonly Spelling<Token>[];
  readonly count: number;
  /** The length of the longest spelling. */
  readonly room: number;
}

/** The model's own distribution, with nothing cut from it. */
const WHOLE = { generateNext: { probabilities: true, options: { temperature: 1, topK: 0, topP: 1, minP: 0 } } };

/** Each distribution that is read counts as one output token. */
export async function weigh(runtime: Runtime, questions: readonly Question[], context: CallContext): Promise<Answer[]> {
  if (questions.length === 0) return [];
  const batch = questions.map((question) => prepare(runtime, question));
  const most = {
    inputTokens: sum(batch.map(({ prompt }) => prompt.tokens.length)),
    outputTokens: sum(batch.map(({ spellings }) => 1 + sum(spellings.map(({ tokens }) => tokens.length - 1)))),
  };
  return meterRequest(context, most, async (tally) => {
    const answers: Answer[] = [];
    for (const question of batch) answers.push(await answer(runtime, question, tally, context.signal));
    return answers;
  });
}

function prepare(runtime: Runtime, { context, text, lead = "", choices }: Question): PreparedQuestion {
  const prompt = runtime.prompter([...context, { role: "user", content: text }], lead.trimEnd());
  const spellings = choices.flatMap((word, choice) =>
    variants(word, choices).map((form) => ({
      choice,
      tokens: runtime.model.tokenize(form, false, "trimLeadingSpace"),
    })),
  );
  const room = Math.max(1, ...spellings.map(({ tokens }) => tokens.length));
  checkFits(runtime, prompt, room);
  return { prompt, spellings, count: choices.length, room };
}

async function answer(
  runtime: Runtime,
  question: PreparedQuestion,
  tally: TokenCounts,
  signal: AbortSignal,
): Promise<Answer> {
  const { prompt, spellings, count, room } = question;
  const reader = await runtime.pool.lend(prompt, room);
  tally.inputTokens += prompt.tokens.length;
  tally.cachedTokens += reader.cached;
  const scores = await scoreChoices(spellings, count, {
    isBlank: (token) => runtime.model.detokenize([token]).trim() === "",
    async next(path) {
      const rest = await reader.advance([...prompt.tokens, ...path], signal);
      const input = rest.map(
        (token, i): ControlledEvaluateInputItem => (i === rest.length - 1 ? [token, WHOLE] : token),
      );
      const output = await reader.sequence.controlledEvaluate(input);
      tally.outputTokens++;
      return output.at(-1)?.next.probabilities ?? new Map();
    },
  });
  const total = sum(scores);
  return total > 0 ? scores.map((score) => score / total) : null;
}
