import type { Settings } from "../core/settings.js";
import { readScenario, type Scenario } from "../scenario/read.js";
import type { RunOptions } from "./options.js";
import { start } from "./play.js";
import type { RunResult } from "./result.js";
import type { Watcher } from "./watcher.js";

export function seatsOf({ actors, chair }: Scenario): Settings["seats"] {
  return [...actors, chair].flatMap(({ name, model }) => (model === undefined ? [] : [{ actor: name, model }]));
}

/** Plays a scenario file, or a bundled scenario. */
export async function run(file: string, options: RunOptions, watcher?: Watcher): Promise<RunResult> {
  const scenario = await readScenario(file, { variant: options.variant });
  const { protocol, title } = scenario;
  return start({ protocol, title, scenario, seats: seatsOf(scenario) }, options, watcher);
}
