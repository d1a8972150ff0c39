import type { LlamaContextSequence, LlamaModel, Token } from "node-llama-cpp";
import type { Prompt } from "./prompt.js";

export interface PoolOptions {
  /** The most tokens of cache to allocate in all. One prompt may exceed it, and is then alone in the pool. */
  readonly capacity: number;
  readonly threads: number;
  /**
   * Prompts are read, and reused, in whole steps of this many tokens. llama.cpp rounds differently for different
   * batches, so without fixed steps a reply would depend on what happened to be cached.
   */
  readonly step: number;
}

/** One sequence, lent for one prompt. */
export interface Reader {
  readonly sequence: LlamaContextSequence;
  /** Reads all of `tokens` but the last step, which the caller evaluates to get a prediction. */
  advance(tokens: readonly Token[], signal: AbortSignal): Promise<Token[]>;
  /** How many tokens of the prompt were already read. */
  readonly cached: number;
}

interface Slot {
  readonly sequence: LlamaContextSequence;
  readonly size: number;
  /** What has been read in whole steps. The sequence may hold more after it. */
  tokens: readonly Token[];
  /** The length of the prefix that is worth protecting. */
  worth: number;
}

/** llama.cpp allocates cache in multiples of this. */
const PAGE = 256;
/** Fits a usual prompt and reply, so that a prefix is seldom lost for want of room after it. */
const SMALLEST_SLOT = 3 * PAGE;
const MOST_SLOTS = 16;

/**
 * Keeps the prefixes of recent prompts evaluated. Each has a context of its own, sized to its prompt, because the
 * sequences of one context are all as large as the largest and llama.cpp touches all their memory at once.
 */
export class PrefixPool {
  readonly #model: LlamaModel;
  readonly #options: PoolOptions;
  /** Least recently used first. */
  #slots: Slot[] = [];

  constructor(model: LlamaModel, options: PoolOptions) {
    this.#model = model;
    this.#options = options;
  }

  /** `room` is the most tokens that will follow the prompt. The reader is valid until the next call. */
  async lend(prompt: Prompt, room: number): Promise<Reader> {
    // node-llama-cpp starts to drop tokens when one cell is left.
    const size = Math.max(SMALLEST_SLOT, Math.ceil((prompt.tokens.length + room + 1) / PAGE) * PAGE);
    const slot = this.#match(prompt.tokens, size) ?? (await this.#vacate(size));
    this.#slots = [...this.#slots.filter((other) => other !== slot), slot];
    slot.worth = Math.max(prompt.stable, prompt.tokens.length / 4);
    return {
      sequence: slot.sequence,
      cached: this.#reusable(slot, prompt.tokens),
      advance: (tokens, signal) => this.#advance(slot, tokens, signal),
    };
  }

  /**
   * Picks the longest match that keeps most of its slot's cached prefix. A shorter match may take a slot that is soon
   * to be evicted.
   */
  #match(tokens: readonly Token[], size: number): Slot | undefined {
    const stale = this.#hasRoom(size) ? 0 : this.#slots.length / 2;
    return this.#slots
      .map((slot, age) => ({ slot, age, shared: countShared(slot.tokens, tokens) }))
      .filter(({ slot, age, shared }) => {
        const worth = Math.min(slot.worth, slot.tokens.length);
        return slot.size >= size && shared >= worth * (age < stale ? 0.3 : 0.9);
      })
      .sort((a, b) => b.shared - a.shared)[0]?.slot;
  }

  async #vacate(size: number): Promise<Slot> {
    for (let oldest = this.#slots[0]; oldest && !this.#hasRoom(size); oldest = this.#slots[0]) {
      if (oldest.size === size) return oldest;
      this.#slots.shift();
      await oldest.sequence.context.dispose();
    }
    const { threads, step } = this.#options;
    const context = await this.#model.createContext({
      contextSize: size,
      batchSize: Math.max(step, 32),
      threads,
      flashAttention: true,
      swaFullCache: true,
    });
    return { sequence: context.getSequence(), size, tokens: [], worth: 0 };
  }

  #hasRoom(size: number): boolean {
    const allocated = this.#slots.reduce((sum, slot) => sum + slot.size, 0);
    return this.#slots.length < MOST_SLOTS && allocated + size <= this.#options.capacity;
  }

  /** At least one token is always read again, since predictions are not kept. */
  #reusable(slot: Slot, tokens: readonly Token[]): number {
    const shared = Math.min(countShared(slot.tokens, tokens), tokens.length - 1);
    return shared - (shared % this.#options.step);
  }

  async #advance(slot: Slot, tokens: readonly Token[], signal: AbortSignal): Promise<Token[]> {
    const { step } = this.#options;
    let read = this.#reusable(slot, tokens);
    slot.tokens = tokens.slice(0, read);
    await slot.sequence.eraseContextTokenRanges([{ start: read, end: slot.sequence.nextTokenIndex }]);
    for (; read + step < tokens.length; read += step) {
      signal.throwIfAborted();
      await slot.sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(read, read + step));
      slot.tokens = tokens.slice(0, read + step);
    }
    signal.throwIfAborted();
    return tokens.slice(read);
  }
}

function countShared(a: readonly Token[], b: readonly Token[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
