import { getDescriptor } from "../src/app/descriptors.js";
import { newSettings } from "../src/app/settings.js";
import { wilson } from "../src/core/wilson.js";
import { createRun } from "../src/engine/create.js";
import { play } from "../src/engine/play.js";
import type { ConferenceOutcome } from "../src/protocols/conference/protocol.js";
import { parseScenario } from "../src/protocols/scenario.fixture.js";
import { openMemoryStore } from "../src/store/open.js";

const store = await openMemoryStore();

/** Reads and plays a scenario as `dissensus run --model none` does, but keeps the run in memory and writes no files. */
export async function playBaseline(authored: object, seed: number): Promise<ConferenceOutcome> {
  const refuse = (): Promise<never> => Promise.reject(new Error("A baseline needs no model and no document."));
  const entry = await getDescriptor("conference");
  const { scenario, title, seats } = await entry.prepare(parseScenario(JSON.stringify(authored), "game.json"), refuse);
  const { protocol } = entry;
  const id = await createRun(store, {
    protocol,
    scenario,
    title,
    settings: await newSettings(seats, { model: "none", seed }),
  });
  return (await play({ store, id, protocol, models: refuse })).outcome as ConferenceOutcome;
}

export function share(hits: number, trials: number): string {
  const { low, high } = wilson(hits, trials);
  return `${hits} of ${trials} (${Math.round(100 * low)}–${Math.round(100 * high)}%)`;
}
