import { availableParallelism } from "node:os";
import { gguf } from "@huggingface/gguf";
import { getLlama, InsufficientMemoryError, type Llama, LlamaLogLevel, type LlamaModel } from "node-llama-cpp";
import { DissensusError } from "../../core/errors.js";
import type { CallContext, Model, OnProgress } from "../../core/model.js";
import { withCores } from "./cores.js";
import { Lanes } from "./lanes.js";
import { createPrompter } from "./prompt.js";
import { CACHE_BYTES, SMALLER_MODEL } from "./room.js";
import { say } from "./say.js";
import { Scheduler, type TakeTurn } from "./scheduler.js";
import { weigh } from "./weigh.js";

/** Below this size, threads spend longer waiting for each other than working. */
const ONE_THREAD_BYTES = 10e6;

/** llama.cpp's faster attention on a CPU needs 64 tokens. Exact steps are short, since part of one is read again. */
const STEPS = { cpu: { fast: 64, exact: 16 }, gpu: { fast: 256, exact: 128 } };

export interface LoadOptions {
  /** The most tokens of one prompt and its reply. */
  readonly window: number;
  /** The most replies to write together. With 1, a reply depends on its request alone. */
  readonly concurrency: number;
  /** How many calls are expected together. */
  readonly atOnce?: number;
  readonly onProgress?: OnProgress;
}

let library: Promise<Llama> | undefined;

export async function load(path: string, options: LoadOptions): Promise<Model> {
  const model = await loadWeights(await loadLibrary(), path);
  try {
    return serve(model, options);
  } catch (error) {
    await model.dispose();
    throw error;
  }
}

function serve(model: LlamaModel, { concurrency, atOnce = 1, onProgress, ...options }: LoadOptions): Model {
  const window = Math.min(options.window, model.trainContextSize);
  const threads = chooseThreads(model);
  const exact = concurrency === 1;
  const step = STEPS[model.gpuLayers > 0 && model.llama.gpu ? "gpu" : "cpu"][exact ? "exact" : "fast"];
  const capacity = CACHE_BYTES / countCacheBytesPerToken(model);
  const lanes = new Lanes(model, { capacity, window, concurrency, atOnce, threads, step, exact });
  const scheduler = new Scheduler(lanes, shareCores(threads > chooseCores(model) / 2, onProgress));
  const runtime = { model, scheduler, prompter: createPrompter(model), window };
  const underWay = new Set<Promise<unknown>>();
  async function follow<Result>({ signal }: CallContext, start: () => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    const call = start().catch((error: unknown) => Promise.reject(explainMemory(error)));
    underWay.add(call);
    return call.finally(() => underWay.delete(call));
  }
  return {
    say: (request, context) => follow(context, () => say(runtime, request, context)),
    weigh: (questions, context) => follow(context, () => weigh(runtime, questions, context)),
    async close() {
      await Promise.allSettled(underWay);
      await scheduler.close();
      await model.dispose();
    },
  };
}

/** A `greedy` model takes turns with any others. */
function shareCores(greedy: boolean, onProgress?: OnProgress): TakeTurn {
  let told = false;
  function onWait(): void {
    if (!told) onProgress?.({ task: "Taking turns on the cores with another run on a local model" });
    told = true;
  }
  return (work, signal) => (greedy ? withCores(work, { signal, onWait }) : work());
}

async function loadLibrary(): Promise<Llama> {
  // The library tries its binary in a forked process, which inherits Node's flags. This one would stop it from starting.
  process.execArgv = process.execArgv.filter(
    (flag, at, all) => !flag.startsWith("--input-type") && all[at - 1] !== "--input-type",
  );
  // No limit on threads: under one, idle contexts would keep a share of them.
  library ??= getLlama({ build: "never", logLevel: LlamaLogLevel.disabled, progressLogs: false, maxThreads: 0 });
  try {
    return await library;
  } catch (cause) {
    throw new DissensusError(
      "model.library",
      `llama.cpp could not be loaded on ${process.platform} ${process.arch}.`,
      "Install Dissensus again with its optional dependencies, or use another model, such as --model ollama:NAME.",
      { cause },
    );
  }
}

async function loadWeights(llama: Llama, path: string): Promise<LlamaModel> {
  try {
    // This reader checks the header's lengths before it trusts them.
    await gguf(path, { allowLocalFile: true });
    // On a CPU the weights are rearranged as they load, so mapping the file would hold them twice.
    return await llama.loadModel({ modelPath: path, useMmap: llama.gpu ? "auto" : false });
  } catch (cause) {
    if (cause instanceof InsufficientMemoryError) throw explainMemory(cause);
    throw new DissensusError(
      "model.damaged",
      `${path} could not be loaded: it is damaged, incomplete, or of a kind that this llama.cpp does not know.`,
      "Delete the file and run the command again. A model from a hub or a folder is prepared afresh; a file of your own must be replaced.",
      { cause },
    );
  }
}

function explainMemory(cause: unknown): unknown {
  if (!(cause instanceof InsufficientMemoryError)) return cause;
  return new DissensusError(
    "model.memory",
    "There is not enough memory for the local model.",
    `Close other programs, or ${SMALLER_MODEL}.`,
    { cause },
  );
}

/** A key and a value of two bytes a number, for every head of every layer. */
function countCacheBytesPerToken(model: LlamaModel): number {
  const { block_count = 32, embedding_length = 4096, attention } = model.fileInfo.architectureMetadata;
  const heads = attention?.head_count || 32;
  const cachedHeads = Math.max(...[attention?.head_count_kv ?? heads].flat());
  return 4 * block_count * cachedHeads * (attention?.key_length ?? embedding_length / heads);
}

function chooseCores({ llama }: LlamaModel): number {
  return Math.min(llama.cpuMathCores, availableParallelism());
}

function chooseThreads(model: LlamaModel): number {
  const asked = process.env.DISSENSUS_THREADS?.trim();
  if (!asked) return model.size < ONE_THREAD_BYTES ? 1 : chooseCores(model);
  if (/^[1-9]\d*$/.test(asked)) return Math.min(Number(asked), availableParallelism());
  throw new DissensusError(
    "input.threads",
    `DISSENSUS_THREADS is "${asked}", which is not a number of threads.`,
    "Set it to a whole number from 1, or unset it.",
  );
}
