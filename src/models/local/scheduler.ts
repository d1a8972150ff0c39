import type { LlamaContextSequence } from "node-llama-cpp";
import type { Lanes, Reading } from "./lanes.js";
import type { Prompt } from "./prompt.js";

export type Read = (prompt: Prompt) => Promise<Reading>;

/** A reply that is being written. */
export interface Writer {
  /** The prompt and the reply so far. */
  readonly text: Prompt;
  /** Evaluates what the sequence lacks of the text, and adds a token, or more if it `isAlone`. Gives whether more are to come. */
  write(sequence: LlamaContextSequence, isAlone: boolean): Promise<boolean>;
}

export interface Job {
  /** The most tokens that its lane must hold. */
  readonly size: number;
  readonly signal: AbortSignal;
  /** Has the model to itself. A job that has more to write gives its writer. */
  begin(read: Read): Promise<Writer | undefined>;
}

/** Does some work while no other process uses the cores. */
export type TakeTurn = (work: () => Promise<void>, signal: AbortSignal) => Promise<void>;

interface Queued extends Job {
  resolve(): void;
  reject(error: unknown): void;
}

interface Running {
  readonly job: Queued;
  readonly writer: Writer;
}

/** After this many jobs have gone ahead of the replies under way, none does until one of those has ended. */
const MOST_OVERTAKING = 24;
/** How many tokens each reply gains before another process may have the cores. */
const TOKENS_A_TURN = 32;

/**
 * Prompts are read one at a time, in order: reading several together is no faster, and a later one can reuse an
 * earlier. Replies are written together, a token each in one pass over the weights, which is several times faster.
 */
export class Scheduler {
  readonly #lanes: Lanes;
  readonly #takeTurn: TakeTurn;
  readonly #waiting: Queued[] = [];
  /** By lane. */
  readonly #running = new Map<number, Running>();
  #overtaking = 0;
  #working: Promise<void> | undefined;

  constructor(lanes: Lanes, takeTurn: TakeTurn) {
    this.#lanes = lanes;
    this.#takeTurn = takeTurn;
  }

  run(job: Job): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ ...job, resolve, reject });
      this.#working ??= this.#work();
    });
  }

  async close(): Promise<void> {
    await this.#working;
    this.#lanes.close();
  }

  async #work(): Promise<void> {
    for (;;) {
      const next = this.#findAdmissible();
      const [lane, running] = [...this.#running][0] ?? [];
      if (next) {
        this.#waiting.shift();
        await this.#takeTurn(() => this.#begin(next), next.signal).catch(next.reject);
      } else if (lane !== undefined && running) {
        await this.#takeTurn(() => this.#write(), running.job.signal).catch((error) => this.#fail(lane, error));
      } else break;
    }
    this.#working = undefined;
  }

  #findAdmissible(): Queued | undefined {
    const [next] = this.#waiting;
    if (!next || this.#running.size === 0) return next;
    const hasLane = this.#running.size < this.#lanes.width && this.#lanes.canHold(next.size);
    return hasLane && this.#overtaking < MOST_OVERTAKING ? next : undefined;
  }

  async #begin(job: Queued): Promise<void> {
    job.signal.throwIfAborted();
    if (!this.#lanes.canHold(job.size)) await this.#lanes.grow(job.size);
    this.#overtaking = this.#running.size > 0 ? this.#overtaking + 1 : 0;
    const lane = this.#findFreeLane(0);
    const writer = await job.begin((prompt) => this.#lanes.read(lane, prompt, job.signal));
    if (writer) this.#running.set(lane, { job, writer });
    else job.resolve();
  }

  async #write(): Promise<void> {
    for (let count = 0; count < TOKENS_A_TURN && this.#running.size > 0 && !this.#findAdmissible(); count++) {
      await this.#closeGaps();
      if (this.#running.size > 1) await this.#level();
      const inOrder = this.#listInOrder();
      await Promise.all(
        inOrder.map(([lane, { writer }]) =>
          writer.write(this.#lanes.getSequence(lane), inOrder.length === 1).then(
            (more) => more || this.#release(lane)?.resolve(),
            (error) => this.#fail(lane, error),
          ),
        ),
      );
    }
  }

  /**
   * Leaves each lane one token to read. llama.cpp shuffles the results of a pass over uneven lanes, and sorts them when
   * they are first sampled, with no lock. Replies that are sampled together could then get each other's tokens.
   */
  async #level(): Promise<void> {
    const levelled = this.#listInOrder().map(([lane, { writer }]) => {
      const sequence = this.#lanes.getSequence(lane);
      const unread = writer.text.tokens.slice(sequence.nextTokenIndex, -1);
      return (
        unread.length > 0 &&
        sequence.evaluateWithoutGeneratingNewTokens(unread).catch((error) => this.#fail(lane, error))
      );
    });
    await Promise.all(levelled);
  }

  #listInOrder(): [number, Running][] {
    return [...this.#running].sort(([a], [b]) => a - b);
  }

  /** llama.cpp makes a pass over the weights for each unbroken row of lanes, so the last reply moves into any gap. */
  async #closeGaps(): Promise<void> {
    while (this.#running.size > 1) {
      const last = Math.max(...this.#running.keys());
      const gap = this.#findFreeLane(Math.min(...this.#running.keys()));
      if (gap > last) return;
      const { job, writer } = this.#running.get(last) as Running;
      try {
        await this.#lanes.read(gap, writer.text, job.signal);
        this.#running.delete(last);
        this.#running.set(gap, { job, writer });
      } catch (error) {
        this.#fail(last, error);
      }
    }
  }

  #findFreeLane(from: number): number {
    return this.#running.has(from) ? this.#findFreeLane(from + 1) : from;
  }

  #fail(lane: number, error: unknown): void {
    this.#release(lane)?.reject(error);
  }

  #release(lane: number): Queued | undefined {
    const job = this.#running.get(lane)?.job;
    this.#running.delete(lane);
    this.#overtaking = 0;
    return job;
  }
}
