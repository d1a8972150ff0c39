import type { Playable } from "../../core/descriptor.js";
import { DissensusError } from "../../core/errors.js";
import { DIMENSIONS, type Lens, type Team } from "../../core/lens.js";
import { isHuman } from "../../core/person.js";
import type { Protocol } from "../../core/protocol.js";
import type { Settings } from "../../core/settings.js";
import { buildTeam, type SweepLevel, type SweepPlan, type SweepRun, type Varied } from "../../lab/sweep/trials.js";
import { suggestion } from "../../scenario/file/names.js";
import { getDescriptor } from "../descriptors.js";
import { checkNumbers, type RunOptions, readNames, refuseFlag, usage } from "../options.js";
import { admitPlayable } from "../play.js";
import { readPlayable } from "../run.js";
import { getAddress, listModels, newSettings } from "../settings.js";

/** A limit is a total for the whole sweep. `model` plays the one actor, and every seat without a model of its own. */
export interface SweepOptions extends Omit<RunOptions, "escalation"> {
  /** `size` (the default), `talk`, `memory`, `challenges`, `split` or `models`. */
  readonly vary?: string;
  /** The protocol's own by default. A mix of models has plus signs between their names. */
  readonly levels?: readonly string[];
  /** Seeds for each task; by default, enough for 20 trials. */
  readonly runs?: number;
}

const VARIED: readonly Varied[] = [...DIMENSIONS, "models"];
const DEFAULT_TRIALS = 20;
const MOST_TRIALS = 2000;
const MOST_LEVELS = 12;

export async function getTeam(name: string): Promise<{ protocol: Protocol; lens: Lens; team: Team<unknown> }> {
  const { protocol, lens } = await getDescriptor(name);
  if (lens?.team) return { protocol, lens, team: lens.team };
  const remedy = "Compare variants of it with: dissensus study FILE --variants a,b";
  throw new DissensusError(
    "input.unsupported",
    `A ${name} has no score, so no team of it is better than another.`,
    remedy,
  );
}

/** One run's share of the sweep's settings. It keeps the address only for the models that are served there. */
export function getRunSettings(whole: Settings, { seats, seed }: Pick<SweepRun, "seats" | "seed">): Settings {
  const { baseUrl, profiles, ...rest } = whole;
  const isServed = (model: string): boolean => getAddress(whole, model) !== undefined;
  const models = listModels({ model: whole.model, seats });
  return {
    ...rest,
    seed,
    ...(models.some(isServed) && { baseUrl }),
    seats: seats.toSorted((a, b) => Number(isServed(b.model)) - Number(isServed(a.model))),
    profiles: Object.fromEntries(Object.entries(profiles).filter(([name]) => models.includes(name))),
  };
}

function listLevels(protocol: string, { dials }: Team<unknown>, vary: Varied, typed: readonly string[]): SweepLevel[] {
  if (typed.length > MOST_LEVELS) throw usage(`There are ${typed.length} levels.`, `Give at most ${MOST_LEVELS}.`);
  if (vary === "models") {
    if (typed.length === 0)
      throw usage("--vary models needs --levels.", "For example: --levels local,local+ollama:qwen3:8b");
    return typed.map((name) => ({ name, models: name.split("+").map((model) => model.trim()) }));
  }
  const dial = dials[vary];
  if (!dial)
    throw usage(
      `A ${protocol} has no ${vary} to vary.`,
      `Use one of: ${[...Object.keys(dials), "models"].join(", ")}.`,
    );
  const names = (typed.length > 0 ? typed : dial.levels).map((name) =>
    /^\d+$/.test(name) ? String(Number(name)) : name.toLowerCase(),
  );
  const rank = (name: string): number => (/^\d+$/.test(name) ? Number(name) : dial.levels.indexOf(name));
  return [...new Set(names)].sort((a, b) => rank(a) - rank(b)).map((name) => ({ name }));
}

/** Names the file in an error that is about one of several. */
async function nameFileInErrors<T>(file: string, check: () => T | Promise<T>): Promise<T> {
  try {
    return await check();
  } catch (error) {
    if (!(error instanceof DissensusError)) throw error;
    throw new DissensusError(error.code, `${file}: ${error.message}`, error.remedy, { cause: error });
  }
}

/** Checks all of the input, and asks no model anything. */
export async function planSweep(
  files: readonly string[],
  options: SweepOptions,
): Promise<{ title: string; plan: SweepPlan; settings: Settings; inputs: string[] }> {
  checkNumbers(options);
  const names = readNames("The list of files", files);
  const { vary: asked = "size", runs = Math.ceil(DEFAULT_TRIALS / names.length), seed = 1 } = options;
  const vary = VARIED.find((each) => each === asked.trim().toLowerCase());
  if (!vary) throw usage(`${JSON.stringify(asked)} cannot be varied.`, suggestion(asked, [...VARIED]));
  if (names.length === 0) throw usage("No scenario was named.", "For example: dissensus sweep task.yaml");
  if (!Number.isInteger(runs) || runs < 1 || runs * names.length > MOST_TRIALS)
    refuseFlag("--runs", `a whole number from 1, and make at most ${MOST_TRIALS} trials with the files`, "20");
  if (seed > Number.MAX_SAFE_INTEGER / 2) throw usage("--seed is too large for a sweep.", "For example: --seed 500");

  const playables: Playable[] = [];
  for (const file of names) playables.push(await readPlayable(file, options));
  const [{ protocol, title }] = playables as [Playable];
  const stranger = playables.findIndex((each) => each.protocol !== protocol);
  if (stranger >= 0)
    throw usage(`${names[stranger]} is not a ${protocol}, as ${names[0]} is.`, "Sweep one protocol at a time.");
  const { team } = await getTeam(protocol);
  const typed = listLevels(protocol, team, vary, readNames("--levels", options.levels));

  const mixed = typed.flatMap(({ models = [] }) => models);
  const named = [...new Set([...mixed, ...playables.flatMap(({ seats }) => seats.map(({ model }) => model))])];
  if (named.some(isHuman)) throw usage("A sweep cannot wait for a person.", 'Take out "human".');
  const everyone = named.map((model) => ({ actor: model, model }));
  const settings = await newSettings(everyone, { ...options, model: options.model ?? mixed[0], escalation: "flag" });
  const resolved = (model: string): string => settings.seats.find(({ actor }) => actor === model)?.model ?? model;
  const levels = typed.map(({ name, models }) => ({ name, ...(models && { models: models.map(resolved) }) }));
  const tasks = playables.map(({ title, scenario, seats }) => ({
    title,
    scenario,
    seats: seats.map(({ actor, model }) => ({ actor, model: resolved(model) })),
  }));

  for (const [at, task] of tasks.entries()) {
    await nameFileInErrors(names[at] ?? "", async () => {
      team.admit?.(task.scenario);
      const alone = { scenario: team.alone(task.scenario), seats: [] };
      for (const entrant of [alone, ...levels.map((level) => buildTeam(team, vary, task, level))])
        await admitPlayable({ protocol, title, ...entrant }, getRunSettings(settings, { ...entrant, seed }));
    });
  }
  const whole = tasks.length === 1 ? title : `${tasks.length} tasks on ${settings.model}`;
  const inputs = playables.flatMap((playable) => playable.inputs ?? []);
  return { title: whole, plan: { protocol, tasks, vary, levels, runs, seed }, settings, inputs };
}
