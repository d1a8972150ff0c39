// Times the embedded model in real meetings, against llama.cpp's own benchmarks on the same file and cores.
// `run` plays one meeting at a time and `study` eight at once, each for --seconds. --llama is the tools' folder.
import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { modelsFolder } from "../src/app/folders.js";
import type { CallContext, Model } from "../src/core/model.js";
import { studyInMemory } from "../src/lab/study/study.fixture.js";
import { obtain } from "../src/models/local/obtain.js";
import { parseSource } from "../src/models/local/source.js";
import { openModel, resolveModel } from "../src/models/open.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: "string", default: "local" },
    scenario: { type: "string", default: "supplier" },
    seconds: { type: "string", default: "60" },
    llama: { type: "string" },
  },
});
const RUNS = 8;
const width = positionals[0] === "study" ? RUNS : 1;
const { name, profile } = await resolveModel(values.model);
if (!profile || !name.startsWith("local:")) throw new Error("Give a local model.");

const total = { read: 0, cached: 0, written: 0, readSeconds: 0, writeSeconds: 0 };
const now = (): number => performance.now() / 1000;
const stop = new AbortController();
const started: Promise<unknown>[] = [];
let firstCall = 0;

/** A call that has begun is left to end, so that its tokens and its time both count. */
async function measure<Result>(
  writes: boolean,
  context: CallContext,
  call: (context: CallContext) => Promise<Result>,
): Promise<Result> {
  stop.signal.throwIfAborted();
  const began = now();
  let firstToken: number | undefined;
  return call({
    signal: new AbortController().signal,
    onText: () => {
      firstToken ??= now();
    },
    async reserve(most) {
      const settle = await context.reserve(most);
      return (used) => {
        total.cached += used.cachedTokens;
        total.read += used.inputTokens - used.cachedTokens;
        // The first token comes from the pass that ends the prompt.
        if (writes) total.written += Math.max(0, used.outputTokens - 1);
        return settle(used);
      };
    },
  }).finally(() => {
    total.readSeconds += (firstToken ?? now()) - began;
    total.writeSeconds += now() - (firstToken ?? now());
  });
}

/** In `run`, calls go in turn, so that each second is known to be one of reading or of writing. */
function start<Result>(call: () => Promise<Result>): Promise<Result> {
  if (started.length === 0) {
    firstCall = now();
    setTimeout(() => stop.abort(), 1000 * Number(values.seconds)).unref();
  }
  const result = width === 1 ? Promise.allSettled(started.slice(-1)).then(call) : call();
  started.push(result);
  return result;
}

async function timeMeetings(model: Model): Promise<number> {
  const script: Model = {
    say: (request, context) => start(() => measure(true, context, (each) => model.say(request, each))),
    weigh: (questions, context) => start(() => measure(false, context, (each) => model.weigh(questions, each))),
    async close() {},
  };
  const options = { model: name, runs: RUNS, script, width, signal: stop.signal };
  const { store } = await studyInMemory(values.scenario, options);
  await Promise.allSettled(started);
  const seconds = now() - firstCall;
  await Promise.all([store.close(), model.close()]);
  return seconds;
}

/** Tokens a second, read and written. */
async function measureLimit(tools: string): Promise<{ read: number; written: number }> {
  const path = await obtain(parseSource(name.slice("local:".length)), modelsFolder());
  const run = (tool: string, flags: string): Record<string, number>[] =>
    execFileSync(join(tools, tool), ["-m", path, "-t", `${availableParallelism()}`, ...flags.split(" ")], {
      stdio: ["ignore", "pipe", "ignore"],
    })
      .toString()
      .match(/^\{.*\}$/gm)
      ?.map((line) => JSON.parse(line)) ?? [];
  if (width === 1) {
    const [reading, writing] = run("llama-bench", "-p 256 -n 32 -r 1 --no-warmup -o jsonl");
    return { read: Number(reading?.avg_ts), written: Number(writing?.avg_ts) };
  }
  const [rates] = run("llama-batched-bench", `-c 2048 -npp 32 -ntg 16 -npl ${RUNS} --output-format jsonl`);
  return { read: Number(rates?.speed_pp), written: Number(rates?.speed_tg) };
}

const seconds = await timeMeetings(await openModel(name, { profile, folder: modelsFolder(), atOnce: width }));
const { read, cached, written, readSeconds, writeSeconds } = total;
const memory = (process.resourceUsage().maxRSS * 1024) / 1e9;
console.log(
  `${seconds.toFixed(1)} s, ${memory.toFixed(2)} GB: ${read} tokens read, ${cached} reused, ${written} written.`,
);
const showRates = (reading: number, writing: number): string =>
  `${reading.toFixed(1)} read and ${writing.toFixed(1)} written a second`;
if (width === 1) console.log(`Dissensus: ${showRates(read / readSeconds, written / writeSeconds)}.`);
if (values.llama) {
  const limit = await measureLimit(values.llama);
  const share = (read / limit.read + written / limit.written) / seconds;
  console.log(`The limit: ${showRates(limit.read, limit.written)}. We reach ${Math.round(100 * share)}% of it in all.`);
}
