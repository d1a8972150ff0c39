import { stringify } from "yaml";
import { decodeText } from "../../documents/encoding.js";
import { parseScenario } from "../../scenario/parse.js";
import { bundledScenarios, bundledText } from "../../scenario/read.js";
import { type CheckResult, checkPlayable } from "../check.js";
import { getDescriptor, SCENARIO_FORMATS } from "../descriptors.js";
import { listSeatModels } from "./operator-limits.js";
import type { RunRequest, SentScenario } from "./requests.js";
import type { Service } from "./service.js";
import { readPlayable } from "./submit.js";
import { getText, readSentScenario, toPlainData } from "./uploads.js";

export interface ExampleScenario {
  readonly name: string;
  readonly title: string;
  readonly protocol: string;
  readonly situation: string;
  readonly actors: readonly string[];
  /** A person who plays it is coached, so it can be practised or given to a class. */
  readonly hasCoach: boolean;
}

/** One scenario, for a form and for a text editor. Shorthands are written out, if its format has any. */
export interface Editable {
  readonly scenario: Readonly<Record<string, unknown>>;
  readonly yaml: string;
}

export interface CheckedScenario extends CheckResult {
  /** The seats that a person can take. */
  readonly places: readonly string[];
  readonly hasDebriefs: boolean;
  readonly hasDifficulty: boolean;
  /** The seats in which a person is coached, which a class can take. */
  readonly coachable: readonly string[];
  readonly variants: readonly string[];
  readonly yaml: string;
}

export async function listExamples(): Promise<ExampleScenario[]> {
  const found: ExampleScenario[] = [];
  for (const name of await bundledScenarios()) {
    const scenario = await parseScenario(await bundledText(name), name, SCENARIO_FORMATS);
    const { lens, places, coach } = await getDescriptor(scenario.protocol);
    if (!lens || !places) continue;
    const { title, situation, actors } = lens.cast(scenario);
    const names = actors.map((actor) => actor.name);
    found.push({ name, title, protocol: scenario.protocol, situation, actors: names, hasCoach: coach !== undefined });
  }
  return found;
}

export async function toEditable({ offer }: Service, sent: SentScenario): Promise<Editable> {
  const [read, text] = [await readSentScenario({ scenario: sent }, offer), await getText(sent)];
  const plain = toPlainData(text);
  const authored = (await getDescriptor(read.protocol)).format?.toAuthored?.(read);
  const scenario = authored ? { ...authored, variants: plain.variants } : { ...plain, protocol: read.protocol };
  return { scenario, yaml: typeof sent === "string" ? text : stringify(plain, { lineWidth: 120 }) };
}

export async function checkSent(service: Service, request: RunRequest): Promise<CheckedScenario> {
  const { offer } = service;
  const playable = await readPlayable(service, request);
  const chosen = offer.choose(request.model, listSeatModels(playable.seats));
  const result = await checkPlayable(playable, { ...offer.capped(request), ...chosen });
  const { scenario, yaml } = await toEditable(service, request.scenario);
  const descriptor = await getDescriptor(playable.protocol);
  return {
    ...result,
    places: descriptor.places?.(playable.scenario) ?? [],
    hasDebriefs: descriptor.debrief !== undefined,
    hasDifficulty: descriptor.hasDifficulty ?? false,
    coachable: (descriptor.coach && descriptor.lens?.cast(playable.scenario).actors.map(({ name }) => name)) ?? [],
    variants: Object.keys(scenario.variants ?? {}),
    yaml,
  };
}

export function decodeUpload(name: string, base64: string): { text: string } {
  return { text: decodeText(name, Buffer.from(base64, "base64")) };
}
