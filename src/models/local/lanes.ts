import type { LlamaContextSequence, LlamaModel, Token } from "node-llama-cpp";
import type { Prompt } from "./prompt.js";
import { countShared, Shelf } from "./shelf.js";

export interface LaneOptions {
  /** The most tokens of cache to allocate in all. One prompt may exceed it, and then has the only lane. */
  readonly capacity: number;
  readonly window: number;
  /** The most lanes. */
  readonly concurrency: number;
  /** How many calls are expected together. */
  readonly atOnce: number;
  readonly threads: number;
  /** How many tokens of a prompt are read together. */
  readonly step: number;
  /**
   * Prompts are reused only in whole steps. llama.cpp rounds differently for different batches, so otherwise a reply
   * may depend on what happened to be cached.
   */
  readonly exact: boolean;
}

/** A lane that holds all of a prompt but `rest`, which the caller evaluates to get a prediction. */
export interface Reading {
  readonly sequence: LlamaContextSequence;
  readonly rest: readonly Token[];
  /** How many tokens did not have to be read. */
  readonly cached: number;
}

interface Lane {
  readonly sequence: LlamaContextSequence;
  /** How many of its tokens were read in whole steps. */
  stepped: number;
  /** How many are likely to be asked for again. */
  stable: number;
}

/** llama.cpp allocates cache in multiples of this. */
const PAGE = 256;
const GROWTH = 4 * PAGE;
/** The fewest tokens that are worth fetching from elsewhere, or shelving if they are stable, or shelving on the chance. */
const WORTH = { fetching: 8, stable: 16, chance: 96 };

/** The sequences of one context, which can be decoded together. Each takes its prefix from wherever it is longest. */
export class Lanes {
  readonly #model: LlamaModel;
  readonly #options: LaneOptions;
  readonly #shelf = new Shelf();
  #lanes: Lane[] = [];
  /** The tokens that each lane can hold. */
  #size = 0;

  constructor(model: LlamaModel, options: LaneOptions) {
    this.#model = model;
    this.#options = options;
  }

  get width(): number {
    return this.#lanes.length;
  }

  getSequence(index: number): LlamaContextSequence {
    return (this.#lanes[index] as Lane).sequence;
  }

  /** node-llama-cpp starts to drop tokens when one cell is left. */
  canHold(tokens: number): boolean {
    return tokens < this.#size;
  }

  /** Empties the lanes, and makes them long enough. They start short, because llama.cpp touches all their memory. */
  async grow(tokens: number): Promise<void> {
    const { capacity, window, concurrency, atOnce, threads, step } = this.#options;
    const largest = Math.ceil((window + 1) / PAGE) * PAGE;
    const size = Math.min(largest, Math.ceil((tokens + 1) / GROWTH) * GROWTH);
    // A shelved prefix loads only into as many lanes as it came from, so we begin with a number that can last.
    const wanted = Math.max(1, capacity / largest, Math.min(atOnce, capacity / size));
    const width = Math.min(concurrency, Math.floor(wanted));
    if (width === this.width) for (const lane of this.#lanes) await this.#preserve(lane, []);
    else this.#shelf.clear();
    const old = this.#lanes[0]?.sequence.context;
    [this.#lanes, this.#size] = [[], 0];
    await old?.dispose();
    const context = await this.#model.createContext({
      contextSize: size,
      sequences: width,
      batchSize: 2 * step,
      // llama.cpp decodes sequences together only if they come in order.
      batching: { itemPrioritizationStrategy: "firstInFirstOut" },
      threads,
      flashAttention: true,
      swaFullCache: true,
    });
    this.#lanes = Array.from({ length: width }, () => ({ sequence: context.getSequence(), stepped: 0, stable: 0 }));
    this.#size = size;
  }

  async read(index: number, { tokens, stable }: Prompt, signal: AbortSignal): Promise<Reading> {
    const { step, exact } = this.#options;
    const lane = this.#lanes[index] as Lane;
    const { sequence } = lane;
    await this.#fetch(lane, tokens);
    // At least one token is always read again, since predictions are not kept.
    const shared = Math.min(countShared(this.#listReusable(lane), tokens), tokens.length - 1);
    const cached = exact ? shared - (shared % step) : shared;
    Object.assign(lane, { stepped: cached, stable });
    await sequence.eraseContextTokenRanges([{ start: cached, end: sequence.nextTokenIndex }]);
    // A short last step would be read slowly, so it joins the one before.
    const leastRest = exact ? 1 : step;
    for (; lane.stepped + step + leastRest <= tokens.length; lane.stepped += step) {
      signal.throwIfAborted();
      await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(lane.stepped, lane.stepped + step));
    }
    signal.throwIfAborted();
    return { sequence, rest: tokens.slice(lane.stepped), cached };
  }

  close(): void {
    this.#shelf.clear();
  }

  /** Gives the lane the longest known prefix of `tokens`. One in another lane comes by way of the shelf. */
  async #fetch(lane: Lane, tokens: readonly Token[]): Promise<void> {
    const measure = (each: Lane): number => countShared(this.#listReusable(each), tokens);
    await this.#preserve(lane, tokens);
    const best = this.#lanes.reduce((a, b) => (measure(b) > measure(a) ? b : a));
    if (measure(best) >= Math.max(measure(lane), this.#shelf.find(tokens).shared) + WORTH.fetching) {
      await this.#shelf.save(best.sequence, this.#listReusable(best));
    }
    const { prefix, shared } = this.#shelf.find(tokens);
    if (prefix && shared >= measure(lane) + WORTH.fetching) {
      lane.stepped = (await this.#shelf.load(lane.sequence, prefix)).length;
    }
  }

  /** Shelves the lane if much would be lost by its turning to `next`. */
  async #preserve(lane: Lane, next: readonly Token[]): Promise<void> {
    const held = this.#listReusable(lane);
    const safe = Math.max(countShared(held, next), this.#shelf.find(held).shared);
    const isStable = Math.min(lane.stable, held.length) - safe >= WORTH.stable;
    if (isStable || held.length - safe >= WORTH.chance) await this.#shelf.save(lane.sequence, held);
  }

  #listReusable({ sequence, stepped }: Lane): readonly Token[] {
    return this.#options.exact ? sequence.contextTokens.slice(0, stepped) : sequence.contextTokens;
  }
}
