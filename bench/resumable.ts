import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { modelsFolder } from "../src/app/folders.js";
import { wilson } from "../src/core/wilson.js";
import type { Setup } from "../src/engine/play.fixture.js";
import { openModel, resolveModel } from "../src/models/open.js";
import { openStore } from "../src/store/open.js";

function readCount(flag: string, typed: string, least: number): number {
  if (/^\d+$/.test(typed) && Number(typed) >= least) return Number(typed);
  throw new Error(`--${flag} takes a whole number from ${least}, not "${typed}".`);
}

/**
 * Tries each item that the results file lacks for the command line's model, saving after each. Gives all it has.
 * The model's answers stay under `--home`, so a bench that is run again asks only what is new.
 */
export async function measure<Item extends { readonly id: string }, Trial>(
  bench: string,
  items: readonly Item[],
  trial: (item: Item, setup: Setup, model: string) => Promise<Trial>,
): Promise<Trial[]> {
  const { values } = parseArgs({
    allowPositionals: true,
    options: {
      model: { type: "string", default: "local" },
      "base-url": { type: "string" },
      results: { type: "string", default: `bench/results/${bench}.json` },
      home: { type: "string", default: join(tmpdir(), "dissensus-bench") },
      window: { type: "string" },
      "at-once": { type: "string", default: "1" },
      most: { type: "string", default: String(items.length) },
    },
  });
  const [most, atOnce] = [readCount("most", values.most, 0), readCount("at-once", values["at-once"], 1)];
  const baseUrl = values["base-url"];
  const { name, profile: found } = await resolveModel(values.model, { baseUrl });
  if (!found) throw new Error("This measures a model. Use --model local.");
  const profile = { ...found, window: readCount("window", values.window ?? String(found.window), 1) };
  const results: { model: string; id: string; trial: Trial }[] = existsSync(values.results)
    ? JSON.parse(readFileSync(values.results, "utf8"))
    : [];
  const resultsOf = (item: Item): typeof results => results.filter(({ model, id }) => model === name && id === item.id);

  const waiting = items.filter((item) => resultsOf(item).length === 0).slice(0, most);
  if (waiting.length > 0) {
    const model = await openModel(name, { profile, baseUrl, folder: modelsFolder(), atOnce });
    const store = await openStore(join(values.home, name.replace(/\W/g, "-")));
    mkdirSync(dirname(values.results), { recursive: true });
    const queue = waiting.values();
    const work = async (): Promise<void> => {
      for (const item of queue) {
        const tried = await trial(item, { model, profile, store }, name);
        results.push({ model: name, id: item.id, trial: tried });
        writeFileSync(values.results, `${JSON.stringify(results, null, 2)}\n`);
        console.error(`Tried ${item.id}.`);
      }
    };
    await Promise.all(Array.from({ length: atOnce }, work));
    await model.close();
    await store.close();
  }
  const trials = items.flatMap(resultsOf).map(({ trial }) => trial);
  console.log(`${name}: ${trials.length} of ${items.length} items`);
  return trials;
}

/** Prints how many of the trials pass, and gives the count. */
export function share<Trial>(label: string, trials: readonly Trial[], passes: (trial: Trial) => boolean): number {
  const count = trials.filter(passes).length;
  const { low, high } = wilson(count, trials.length);
  console.log(
    `${label}: ${count} of ${trials.length} (95% interval ${Math.round(100 * low)}-${Math.round(100 * high)}%)`,
  );
  return count;
}
