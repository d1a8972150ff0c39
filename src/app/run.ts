import { dirname, resolve } from "node:path";
import type { Playable } from "../core/descriptor.js";
import type { Watcher } from "../core/watcher.js";
import { readScenario } from "../scenario/read.js";
import { getDescriptor, SCENARIO_FORMATS } from "./descriptors.js";
import type { CheckOptions, RunOptions, SeatOptions } from "./options.js";
import { withPerson } from "./people.js";
import { start } from "./play.js";
import type { RunResult } from "./result.js";
import { anchorModelName } from "./settings.js";

/** Reads a scenario, and its documents from paths relative to its file. */
export async function readPlayable(file: string, { variant }: CheckOptions): Promise<Playable> {
  const scenario = await readScenario(file, SCENARIO_FORMATS, { variant, checkModel: anchorModelName });
  const descriptor = await getDescriptor(scenario.protocol);
  const inputs = [file];
  const playable = await descriptor.prepare(scenario, async (name) => {
    const path = resolve(dirname(file), name);
    inputs.push(path);
    return (await import("../documents/read.js")).readDocument(path);
  });
  return { ...playable, inputs };
}

/** Plays a scenario file, or a bundled scenario. `play` seats a person, whom the watcher asks. */
export async function run(file: string, options: RunOptions & SeatOptions, watcher?: Watcher): Promise<RunResult> {
  const read = await readPlayable(file, options);
  const playable =
    options.play === undefined ? read : withPerson(read, await getDescriptor(read.protocol), options.play);
  return start(playable, options, watcher);
}
