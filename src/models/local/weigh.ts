import { type ControlledEvaluateInputItem, type Token, TokenBias } from "node-llama-cpp";
import { sum } from "../../core/groups.js";
import type { Answer, CallContext, Question } from "../../core/model.js";
import { type Spelling, scoreChoices, variants } from "./choices.js";
import type { Reading } from "./lanes.js";
import type { Prompt } from "./prompt.js";
import { checkFits, meterRequest, type Runtime, type TokenCounts } from "./runtime.js";
import type { Read } from "./scheduler.js";

interface PreparedQuestion {
  readonly prompt: Prompt;
  readonly spellings: readonly Spelling<Token>[];
  readonly count: number;
  /** The length of the longest spelling. */
  readonly room: number;
}

/** Fetching the whole vocabulary's probabilities takes as long as reading several tokens. */
const LIKELIEST = 1000;
/** Added to the logit of each token that we ask about, to bring it among the likeliest, and then taken out again. */
const LIFT = 30;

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
    await runtime.scheduler.run({
      size: Math.max(...batch.map(({ prompt, room }) => prompt.tokens.length + room)),
      signal: context.signal,
      async begin(read) {
        for (const question of batch) answers.push(await answer(runtime, question, tally, read));
        return undefined;
      },
    });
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

async function answer({ model }: Runtime, question: PreparedQuestion, tally: TokenCounts, read: Read): Promise<Answer> {
  const { prompt, spellings, count } = question;
  tally.inputTokens += prompt.tokens.length;
  const scores = await scoreChoices(spellings, count, {
    isBlank: (token) => model.detokenize([token]).trim() === "",
    async next(path, wanted) {
      const reading = await read({ ...prompt, tokens: [...prompt.tokens, ...path] });
      if (path.length === 0) tally.cachedTokens += reading.cached;
      tally.outputTokens++;
      return predict(reading, wanted);
    },
  });
  const total = sum(scores);
  return total > 0 ? scores.map((score) => score / total) : null;
}

async function predict({ sequence, rest }: Reading, wanted: readonly Token[]): Promise<Map<Token, number>> {
  const tokenBias = TokenBias.for(sequence.model).set([...wanted], { logit: LIFT });
  const options = { temperature: 1, topK: LIKELIEST + wanted.length, topP: 1, minP: 0, tokenBias };
  const input = rest.map(
    (token, i): ControlledEvaluateInputItem =>
      i === rest.length - 1 ? [token, { generateNext: { probabilities: true, options } }] : token,
  );
  const lifted = (await sequence.controlledEvaluate(input)).at(-1)?.next.probabilities ?? new Map<Token, number>();
  const weights = new Map([...lifted].map(([token, p]) => [token, wanted.includes(token) ? p / Math.exp(LIFT) : p]));
  const total = sum([...weights.values()]);
  return new Map(wanted.map((token) => [token, (weights.get(token) ?? 0) / total]));
}
