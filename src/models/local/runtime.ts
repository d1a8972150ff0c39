import type { LlamaModel } from "node-llama-cpp";
import { DissensusError } from "../../core/errors.js";
import type { CallContext } from "../../core/model.js";
import type { Prompt, Prompter } from "./prompt.js";
import type { Scheduler } from "./scheduler.js";

/** A loaded model, with what `say` and `weigh` share. */
export interface Runtime {
  readonly model: LlamaModel;
  readonly prompter: Prompter;
  readonly scheduler: Scheduler;
  readonly window: number;
}

export interface TokenCounts {
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
}

/** Throws unless the prompt and `room` tokens after it fit the window. */
export function checkFits({ window }: Runtime, { tokens }: Prompt, room: number): void {
  if (tokens.length + room <= window) return;
  throw new DissensusError(
    "model.window",
    `A prompt of ${tokens.length} tokens leaves no room for a reply in the local model's window of ${window}.`,
    "Shorten the situation, the cards or the documents, or use a model with a larger window.",
  );
}

/** Runs `work` as one free request, and reports what it tallied even when it fails. */
export async function meterRequest<Result>(
  context: CallContext,
  most: Omit<TokenCounts, "cachedTokens">,
  work: (tally: TokenCounts) => Promise<Result>,
): Promise<Result> {
  const settle = await context.reserve({ ...most, cachedTokens: 0, requests: 1, cost: 0 });
  const tally = { inputTokens: 0, cachedTokens: 0, outputTokens: 0 };
  try {
    return await work(tally);
  } finally {
    await settle({ ...tally, requests: 1, cost: 0 });
  }
}
