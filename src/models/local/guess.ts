import type { ControlledEvaluateInputItem, LlamaContextSequence, SequenceEvaluateOptions, Token } from "node-llama-cpp";

/** The longest and the shortest ending of a reply that is looked for earlier in the text. */
const ENDING = { longest: 5, shortest: 2 };

/** A CPU takes four tokens in about the time of one, and eight in twice that. A long match earns the longer guess. */
const GUESSED = { sure: 7, unsure: 3 };

/** Replies quote their prompts a lot. Gives what followed the text's ending when it last occurred, if it has. */
export function guessNext<T>(tokens: readonly T[]): T[] {
  let best = { at: 0, length: 0 };
  for (let at = tokens.length - 1; at > 0 && best.length < ENDING.longest; at--) {
    let length = 0;
    while (length < Math.min(at, ENDING.longest) && tokens[at - 1 - length] === tokens.at(-1 - length)) length++;
    if (length > best.length) best = { at, length };
  }
  if (best.length < ENDING.shortest) return [];
  return tokens.slice(best.at, best.at + (best.length === ENDING.longest ? GUESSED.sure : GUESSED.unsure));
}

/**
 * Samples after the text and after each token of the guess, in one pass over the weights, and keeps the samples up to
 * the first that differs from the guess. So the guess changes how soon a reply comes, and not what it is.
 */
export async function sampleAlong(
  sequence: LlamaContextSequence,
  tokens: readonly Token[],
  guess: readonly Token[],
  chooseSampling: (text: readonly Token[]) => SequenceEvaluateOptions,
): Promise<Token[]> {
  const hoped = [...tokens, ...guess];
  const start = sequence.nextTokenIndex;
  const input = hoped.slice(start).map((token, at): ControlledEvaluateInputItem => {
    const end = start + at + 1;
    if (end < tokens.length) return token;
    return [token, { generateNext: { token: true, options: chooseSampling(hoped.slice(0, end)) } }];
  });
  const outputs = (await sequence.controlledEvaluate(input)).slice(tokens.length - 1 - start);
  const sampled = outputs.flatMap((output) => output?.next.token ?? []);
  const kept = sampled.slice(0, 1 + sampled.findIndex((token, at) => token !== guess[at]));
  await sequence.eraseContextTokenRanges([{ start: tokens.length + kept.length - 1, end: sequence.nextTokenIndex }]);
  return kept;
}
