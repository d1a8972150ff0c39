import {
  type GbnfJsonSchema,
  LlamaGrammarEvaluationState,
  type SequenceEvaluateOptions,
  type Token,
} from "node-llama-cpp";
import type { CallContext, Reply, SayRequest } from "../../core/model.js";
import { separateReasoning, withoutPartialMark } from "../reasoning.js";
import { isRefusal, MODEL_REFUSED } from "../refusal.js";
import { firstSentences } from "../sentences.js";
import { checkFits, meterRequest, type Runtime } from "./runtime.js";

const MIN_P = 0.08;
const REPEAT_PENALTY = 1.1;
const REPEAT_SPAN = 64;

export async function say(runtime: Runtime, request: SayRequest, context: CallContext): Promise<Reply> {
  const { model, pool, prompter, window } = runtime;
  // A grammar starts at the first character. A trailing space belongs to the next word's token.
  const opening = request.schema ? "" : (request.prefill ?? "").trimEnd();
  const prompt = prompter(request.messages, opening);
  checkFits(runtime, prompt, 1);
  const limit = Math.min(request.maxTokens, window - prompt.tokens.length);
  const written: Token[] = [];
  const options = await chooseSampling(runtime, request, written);

  return meterRequest(context, { inputTokens: prompt.tokens.length, outputTokens: limit }, async (tally) => {
    let text = opening.trim();
    if (limit < 1) return { text, cut: true };
    const reader = await pool.lend(prompt, limit);
    tally.inputTokens = prompt.tokens.length;
    tally.cachedTokens = reader.cached;
    const rest = await reader.advance(prompt.tokens, context.signal);
    for await (const token of reader.sequence.evaluate(rest, options)) {
      tally.outputTokens = written.push(token);
      context.signal.throwIfAborted();
      // One character may take several tokens, and is shown only when whole.
      const continuation = model.detokenize(written, false, prompt.tokens.slice(-3)).replace(/\uFFFD+$/, "");
      // A grammar leaves no room for reasoning.
      const answer = request.schema ? continuation : separateReasoning(opening + continuation).answer;
      const finished = finish(answer, request);
      const next = (finished ?? answer).trim();
      if (next !== text) context.onText?.(withoutPartialMark(next));
      text = next;
      if (finished !== undefined) break;
      if (written.length >= limit) return { text, cut: true };
    }
    return isRefusal(text) ? { text: "", cut: false, refusal: MODEL_REFUSED } : { text, cut: false };
  });
}

/** The reply, once the text holds all that was asked for. */
function finish(text: string, { schema, sentences, code }: SayRequest): string | undefined {
  if (code) return /^[\s\S]*?^(`{3,})[^`\n]*\n[\s\S]*?^\1/m.exec(text)?.[0];
  if (!schema) return sentences ? firstSentences(text, sentences) : undefined;
  // The grammar would go on to write blank lines. A number is left to it, since more digits may come.
  if (!/[}\]"\n]\s*$/.test(text)) return undefined;
  try {
    JSON.parse(text);
    return text;
  } catch {
    return undefined;
  }
}

async function chooseSampling(
  { model }: Runtime,
  request: SayRequest,
  written: Token[],
): Promise<SequenceEvaluateOptions> {
  // llama.cpp takes the largest 32-bit seed to mean a random one.
  const seed = (request.seed >>> 0) % 0xffff_ffff;
  const shared = { temperature: request.temperature, seed, minP: MIN_P, topP: 1 };
  if (request.code) return shared;
  if (!request.schema) {
    const punishTokens = (): Token[] => written.slice(-REPEAT_SPAN);
    return { ...shared, repeatPenalty: { penalty: REPEAT_PENALTY, punishTokens, maxPunishTokens: REPEAT_SPAN } };
  }
  const grammar = await model.llama.createGrammarForJsonSchema<GbnfJsonSchema>(request.schema as never);
  return { ...shared, grammarEvaluationState: new LlamaGrammarEvaluationState({ model, grammar }) };
}
