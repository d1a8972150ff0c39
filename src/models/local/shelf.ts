import { rmSync } from "node:fs";
import { mkdtemp, readdir, rm, statfs } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { LlamaContextSequence, Token } from "node-llama-cpp";

export interface Prefix {
  readonly tokens: readonly Token[];
  readonly path: string;
  readonly bytes: number;
}

const MOST_BYTES = 3e9;
const MOST_PREFIXES = 64;
/** A prefix that another holds, but for this many tokens, is not worth its file. */
const NEARLY_HELD = 16;
const FOLDER = /^dissensus-prefixes-(\d+)-/;

/**
 * Keeps what the model has read in files that only this user can open, since loading a thousand tokens is hundreds of
 * times faster than reading them again. A file that cannot be written or loaded costs only that reading.
 */
export class Shelf {
  readonly #parent: string;
  #folder: string | undefined;
  #capacity = 0;
  #saves = 0;
  /** Most recently used first. */
  #prefixes: Prefix[] = [];

  constructor(parent: string = tmpdir()) {
    this.#parent = parent;
  }

  /** The prefix that shares most with `tokens`. */
  find(tokens: readonly Token[]): { prefix?: Prefix; shared: number } {
    const matches = this.#prefixes.map((prefix) => ({ prefix, shared: countShared(prefix.tokens, tokens) }));
    return matches.sort((a, b) => b.shared - a.shared)[0] ?? { shared: 0 };
  }

  /** `tokens` are those of the sequence that may be reused. */
  async save(sequence: LlamaContextSequence, tokens: readonly Token[]): Promise<void> {
    const folder = this.#folder ?? (await this.#open().catch(() => undefined));
    if (!folder) return;
    const path = join(folder, String(this.#saves++));
    const saved = await sequence.saveStateToFile(path).catch(() => undefined);
    if (!saved) return rm(path, { force: true });
    await this.#drop((prefix) => prefix.tokens.length - countShared(prefix.tokens, tokens) < NEARLY_HELD);
    this.#prefixes.unshift({ tokens, path, bytes: saved.fileSize });
    let total = 0;
    await this.#drop(({ bytes }, index) => {
      total += bytes;
      return total > this.#capacity || index >= MOST_PREFIXES;
    });
  }

  /** Gives the tokens that the sequence now holds for reuse. */
  async load(sequence: LlamaContextSequence, prefix: Prefix): Promise<readonly Token[]> {
    await sequence.clearHistory();
    try {
      await sequence.loadStateFromFile(prefix.path, { acceptRisk: true });
    } catch {
      await this.#drop((other) => other === prefix);
      return [];
    }
    this.#prefixes = [prefix, ...this.#prefixes.filter((other) => other !== prefix)];
    return prefix.tokens;
  }

  readonly clear = (): void => {
    process.off("exit", this.clear);
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
    this.#folder = undefined;
    this.#prefixes = [];
  };

  async #open(): Promise<string> {
    await sweep(this.#parent);
    const { bavail, bsize } = await statfs(this.#parent);
    this.#capacity = Math.min(MOST_BYTES, (bavail * bsize) / 4);
    this.#folder = await mkdtemp(join(this.#parent, `dissensus-prefixes-${process.pid}-`));
    process.once("exit", this.clear);
    return this.#folder;
  }

  async #drop(isNeedless: (prefix: Prefix, index: number) => boolean): Promise<void> {
    const needless = this.#prefixes.filter(isNeedless);
    this.#prefixes = this.#prefixes.filter((prefix) => !needless.includes(prefix));
    await Promise.all(needless.map(({ path }) => rm(path, { force: true })));
  }
}

export function countShared(a: readonly Token[], b: readonly Token[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Removes what killed processes left. */
async function sweep(parent: string): Promise<void> {
  for (const name of await readdir(parent)) {
    const [, pid] = FOLDER.exec(name) ?? [];
    // Another user's folder cannot be removed.
    if (pid && hasEnded(Number(pid))) await rm(join(parent, name), { recursive: true }).catch(() => {});
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
