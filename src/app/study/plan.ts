import { basename } from "node:path";
import type { Playable } from "../../core/descriptor.js";
import { isHuman } from "../../core/person.js";
import { MECHANISMS, NO_MODEL, type Settings } from "../../core/settings.js";
import { CONTROLS, type Control } from "../../lab/controls/names.js";
import type { Arm } from "../../lab/findings/arm.js";
import type { PlannedArm, StudyPlan } from "../../lab/study/state.js";
import { suggestion } from "../../scenario/file/names.js";
import { getSubject } from "../descriptors.js";
import { checkNumbers, type RunOptions, readNames, refuseFlag, usage } from "../options.js";
import { admitPlayable } from "../play.js";
import { readPlayable } from "../run.js";
import { getAddress, listModels, newSettings } from "../settings.js";

/** A limit is a total for the whole study. `seed` is that of its first run. */
export interface StudyOptions extends RunOptions {
  /** How many seeds to play; 10 by default. */
  readonly runs?: number;
  /** Variants of the scenario to play beside it, on the same seeds. */
  readonly variants?: readonly string[];
  /** Models to play it with beside `model`. Without `model`, the first of them is the study's own. */
  readonly models?: readonly string[];
  /** Any of `plain`, `masks`, `alone`, `twins` and `none`, or a mechanism switched off, such as `no-trust`. */
  readonly controls?: readonly string[];
  /** Makes every move and writes no speeches, except in the first runs. */
  readonly silent?: boolean;
  /** How many runs of a silent study have speeches: by default one, or two from 12 runs on. */
  readonly spoken?: number;
  /** Looks for the smallest change to the scenario's numbers that flips the result. */
  readonly sensitivity?: boolean;
}

const DEFAULT_RUNS = 10;
const MOST_RUNS = 10_000;

function computeCounts(options: StudyOptions): { runs: number; spoken: number } {
  checkNumbers(options);
  const { runs = DEFAULT_RUNS, silent, spoken, seed = 0 } = options;
  if (!Number.isInteger(runs) || runs < 1 || runs > MOST_RUNS)
    refuseFlag("--runs", `a whole number from 1 to ${MOST_RUNS}`, "20");
  if (!Number.isSafeInteger(seed + MOST_RUNS))
    throw usage("--seed is too large for a study.", "For example: --seed 500");
  if (spoken === undefined) return { runs, spoken: silent ? Math.min(2, Math.ceil((runs - 1) / 10)) : runs };
  if (!silent) throw usage("--spoken only means something with --silent.", "Add --silent, or leave out --spoken.");
  if (!Number.isInteger(spoken) || spoken < 0 || spoken > runs)
    refuseFlag("--spoken", `a whole number from 0 to ${runs}, the number of runs`, "1");
  return { runs, spoken };
}

function listControls({ controls }: StudyOptions): Control[] {
  const typed = readNames(
    "--controls",
    controls?.map((name) => name.toLowerCase()),
  );
  return typed.map((name) => {
    const control = CONTROLS.find((each) => each === name);
    if (control) return control;
    throw usage(`${JSON.stringify(name)} is not a control.`, suggestion(name, [...CONTROLS]));
  });
}

/** A poll lists them all in its prompt. */
const MOST_POLLED = 25;

function buildArm(kind: Arm["kind"], name: string, protocol: string, settings: Settings, planned: number): PlannedArm {
  const latitudes = Object.values(settings.profiles).map(({ latitude }) => latitude);
  const latitude = latitudes.includes("free") ? "free" : (latitudes[0] ?? null);
  return {
    id: kind === "scenario" ? kind : `${kind}/${name}`,
    kind,
    name,
    model: settings.model,
    latitude,
    planned,
    protocol,
    settings,
  };
}

/** `--base-url` is the address of one kind of model in the whole study, so that no key goes to another's server. */
function createSettingsBuilder(
  all: readonly string[],
  options: StudyOptions,
): (seats: Settings["seats"], model?: string) => Promise<Settings> {
  const everyone = {
    model: all[0] ?? NO_MODEL,
    seats: all.map((model) => ({ actor: "", model })),
    baseUrl: options.baseUrl,
  };
  const isServed = (model: string): boolean => getAddress(everyone, model) !== undefined;
  return async (seats, model) => {
    const own = listModels({ model: model ?? NO_MODEL, seats });
    const baseUrl = own.some(isServed) || !all.some(isServed) ? options.baseUrl : undefined;
    const stray = own.find((name) => !isServed(name) && getAddress({ model: model ?? NO_MODEL, seats, baseUrl }, name));
    if (stray)
      throw usage(
        `It is unclear whether --base-url is the address of ${stray}.`,
        "Name the model that is served there as openai-compatible:<id>.",
      );
    return newSettings(seats, { ...options, model, baseUrl, escalation: options.escalation ?? "flag" });
  };
}

async function buildControlArm(
  name: Control,
  playable: Playable,
  first: PlannedArm,
  spoken: number,
): Promise<PlannedArm> {
  const { lens } = await getSubject(playable.protocol);
  const { settings, planned, protocol } = first;
  if (name === "none") {
    const baseline = { seed: settings.seed, model: NO_MODEL, seats: [], profiles: {}, escalation: settings.escalation };
    // It plays what the study's model derives, so only a protocol that derives nothing can be checked now.
    if (!lens.premises) await admitPlayable(playable, baseline);
    return buildArm("control", name, protocol, baseline, planned);
  }
  if (name === "twins") {
    if (lens.twins) return buildArm("control", name, protocol, settings, planned);
    throw usage(`A ${protocol} has no control "twins".`, "Leave it out of --controls.");
  }
  const mechanism = MECHANISMS.find((each) => name === `no-${each}`);
  if (mechanism) {
    if (lens.probe) return buildArm("control", name, protocol, { ...settings, off: [mechanism] }, planned);
    throw usage(`A ${protocol} has no control "${name}": its actors have no minds to change.`, "Leave it out.");
  }
  if (!lens.premises) {
    const why = "that stands in for a meeting in which everyone debates the same questions and may change sides";
    throw usage(`A ${protocol} has no control "${name}": ${why}.`, "Leave it out, and compare --models or --variants.");
  }
  if (settings.model === NO_MODEL) {
    throw usage(`The control "${name}" asks a model, and --model is none.`, "Use a model, or --controls twins,none.");
  }
  const wide = lens.cast(playable.scenario).topics.find(({ options }) => Object.keys(options).length > MOST_POLLED);
  if (wide) {
    const message = `The control "${name}" polls every option, and "${wide.id}" has more than ${MOST_POLLED}.`;
    throw usage(message, "Give that topic larger steps, or leave out the control.");
  }
  const seats = name === "masks" ? [] : settings.seats.filter(({ model }) => model !== NO_MODEL);
  // A chat cannot be silent, so it gets only as many runs as have speeches. `alone` is the same on every seed, so it gets one.
  return buildArm("control", name, name, { ...settings, seats }, name === "alone" ? 1 : Math.max(1, spoken));
}

/** Checks all of the input, and asks no model anything. */
export async function planStudy(
  file: string,
  options: StudyOptions,
  read = readPlayable,
): Promise<{ title: string; plan: StudyPlan; inputs: string[] }> {
  const { runs, spoken } = computeCounts(options);
  if (options.escalation === "review") {
    throw usage("A study cannot wait for reviews.", "Choose in advance: --escalation flag or --escalation replace.");
  }
  const controls = listControls(options);
  const [model, ...others] = [
    ...(options.model === undefined ? [] : [options.model]),
    ...readNames("--models", options.models),
  ];
  const playable = await read(file, options);
  const { title, protocol, scenario } = playable;
  const { lens } = await getSubject(protocol);
  if (options.sensitivity && !lens.premises)
    throw usage(`A ${protocol} has no walk-away values for --sensitivity to change.`, "Compare --variants instead.");
  if (options.silent && !lens.probe)
    throw usage(`A ${protocol} has no moves apart from its words, so it cannot be silent.`, "Leave out --silent.");
  const variants = new Map<string, Playable>();
  for (const variant of readNames("--variants", options.variants)) variants.set(variant, await read(file, { variant }));

  const seated = [playable, ...variants.values()].flatMap(({ seats }) => seats.map((seat) => seat.model));
  if (seated.some(isHuman)) throw usage("A study cannot wait for a person.", 'Take out "model: human".');
  const buildSettings = createSettingsBuilder([model ?? NO_MODEL, ...seated, ...others], options);
  async function arm(kind: Arm["kind"], name: string | null, of: Playable, by = model): Promise<PlannedArm> {
    const settings = await buildSettings(of.seats, by);
    await admitPlayable(of, settings);
    return buildArm(kind, name ?? settings.model, protocol, settings, runs);
  }

  const studied = options.variant;
  const first = { ...(await arm("scenario", "scenario", playable)), ...(studied && { variant: studied }) };
  const arms: [PlannedArm, ...PlannedArm[]] = [first];
  for (const [name, variant] of variants)
    arms.push({ ...(await arm("variant", name, variant)), scenario: variant.scenario });
  for (const other of others) {
    const next = await arm("model", null, playable, other);
    if (arms.every((each) => each.model !== next.model)) arms.push(next);
  }
  for (const control of controls) arms.push(await buildControlArm(control, playable, first, spoken));

  const { silent = false, sensitivity = false } = options;
  return {
    title,
    inputs: [playable, ...variants.values()].flatMap(({ inputs = [] }) => inputs),
    plan: {
      file: basename(file),
      runs,
      seed: first.settings.seed,
      silent,
      spoken,
      sensitivity,
      protocol,
      scenario,
      arms,
    },
  };
}
