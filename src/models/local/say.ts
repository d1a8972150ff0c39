import {
  type LlamaContextSequence,
  LlamaGrammarEvaluationState,
  type LlamaModel,
  type SequenceEvaluateOptions,
  type Token,
} from "node-llama-cpp";
import type { CallContext, Reply, SayRequest } from "../../core/model.js";
import { seeded } from "../../core/random.js";
import { separateReasoning, withoutPartialMark } from "../reasoning.js";
import { isRefusal, MODEL_REFUSED } from "../refusal.js";
import { firstSentences } from "../sentences.js";
import { type Field, isFilled, planFields } from "./grammar.js";
import { guessNext, sampleAlong } from "./guess.js";
import { checkFits, meterRequest, type Runtime } from "./runtime.js";

const MIN_P = 0.08;
const REPEAT_PENALTY = 1.1;
const REPEAT_SPAN = 64;

/** How a reply of one kind, free text or JSON, is written. */
interface Form {
  /** The first characters of the reply. */
  readonly opening: string;
  chooseSampling(written: readonly Token[]): SequenceEvaluateOptions;
  /** Takes in the latest token. `text` is the whole reply so far, and `forced` are tokens that must come next. */
  review(text: string): { text: string; finished: boolean; forced?: readonly Token[] };
}

export async function say(runtime: Runtime, request: SayRequest, context: CallContext): Promise<Reply> {
  const { model, scheduler, prompter, window } = runtime;
  const form = request.schema ? await createJsonForm(model, planFields(request.schema)) : createTextForm(request);
  const prompt = prompter(request.messages, form.opening);
  checkFits(runtime, prompt, 1);
  const limit = Math.min(request.maxTokens, window - prompt.tokens.length);

  return meterRequest(context, { inputTokens: prompt.tokens.length, outputTokens: limit }, async (tally) => {
    const reply = { text: form.opening.trim(), cut: false };
    if (limit < 1) return { ...reply, cut: true };
    const tokens = [...prompt.tokens];
    const listWritten = (text: readonly Token[]): Token[] => text.slice(prompt.tokens.length);

    function chooseSampling(text: readonly Token[]): SequenceEvaluateOptions {
      // llama.cpp takes the largest 32-bit seed to mean a random one.
      const seed = Math.floor(seeded(request.seed, String(text.length))() * 0xffff_ffff);
      return {
        seed,
        temperature: request.temperature,
        minP: MIN_P,
        topP: 1,
        ...form.chooseSampling(listWritten(text)),
      };
    }

    async function write(sequence: LlamaContextSequence, isAlone: boolean): Promise<boolean> {
      context.signal.throwIfAborted();
      // Replies that are written together fill the pass already, and a grammar follows only one token at a time.
      // A recurrent model cannot take back a wrong guess without reading everything again.
      const mayGuess = isAlone && !request.schema && !sequence.needsCheckpoints;
      const guess = mayGuess ? guessNext(tokens).slice(0, limit - tally.outputTokens - 1) : [];
      const sampled = await (guess.length > 0
        ? sampleAlong(sequence, tokens, guess, chooseSampling)
        : sampleToken(sequence, tokens, chooseSampling(tokens)));
      return sampled.length > 0 && sampled.every((token) => !model.isEogToken(token) && add(token));
    }

    /** Gives whether more is to come. */
    function add(token: Token): boolean {
      tokens.push(token);
      // One character may take several tokens, and is shown only when whole.
      const continuation = model
        .detokenize(listWritten(tokens), false, prompt.tokens.slice(-3))
        .replace(/\uFFFD+$/, "");
      const { text, finished, forced = [] } = form.review(form.opening + continuation);
      tokens.push(...forced);
      tally.outputTokens = Math.min(limit, tokens.length - prompt.tokens.length);
      if (text.trim() !== reply.text) context.onText?.(withoutPartialMark(text.trim()));
      Object.assign(reply, { text: text.trim(), cut: !finished && tally.outputTokens === limit });
      return !finished && !reply.cut;
    }

    await scheduler.run({
      size: prompt.tokens.length + limit,
      signal: context.signal,
      async begin(read) {
        tally.inputTokens = prompt.tokens.length;
        const { sequence, cached } = await read(prompt);
        tally.cachedTokens = cached;
        return (await write(sequence, false)) ? { text: { ...prompt, tokens }, write } : undefined;
      },
    });
    return !reply.cut && isRefusal(reply.text) ? { text: "", cut: false, refusal: MODEL_REFUSED } : reply;
  });
}

/** Gives nothing at the end of the model's turn. Each token has a sampler of its own, so a reply can change lanes. */
async function sampleToken(
  sequence: LlamaContextSequence,
  tokens: readonly Token[],
  options: SequenceEvaluateOptions,
): Promise<Token[]> {
  for await (const token of sequence.evaluate(tokens.slice(sequence.nextTokenIndex), options)) return [token];
  return [];
}

function createTextForm({ prefill = "", sentences, code, literal }: SayRequest): Form {
  function finish(text: string): string | undefined {
    if (code) return /^[\s\S]*?^(`{3,})[^`\n]*\n[\s\S]*?^\1/m.exec(text)?.[0];
    return sentences ? firstSentences(text, sentences) : undefined;
  }
  return {
    // A trailing space belongs to the next word's token.
    opening: prefill.trimEnd(),
    chooseSampling(written) {
      const punishTokens = written.slice(-REPEAT_SPAN);
      return code || literal
        ? {}
        : { repeatPenalty: { penalty: REPEAT_PENALTY, punishTokens, maxPunishTokens: REPEAT_SPAN } };
    },
    review(text) {
      const { answer } = separateReasoning(text);
      const whole = finish(answer);
      return { text: whole ?? answer, finished: whole !== undefined };
    },
  };
}

async function createJsonForm(model: LlamaModel, fields: readonly Field[]): Promise<Form> {
  const grammars = await Promise.all(fields.map(({ grammar }) => model.llama.createGrammar({ grammar })));
  const states = grammars.map((grammar) => new LlamaGrammarEvaluationState({ model, grammar }));
  const opening = fields[0]?.lead ?? "";
  let [index, valueStart] = [0, opening.length];
  return {
    opening,
    chooseSampling: () => ({ grammarEvaluationState: states[index] }),
    review(text) {
      if (!isFilled(fields[index] as Field, text.slice(valueStart))) return { text, finished: false };
      const lead = fields[++index]?.lead;
      if (lead === undefined) return { text, finished: true };
      const forced = model.tokenize(lead, false, "trimLeadingSpace");
      valueStart = text.length + model.detokenize(forced, false, forced).length;
      return { text, finished: false, forced };
    },
  };
}
