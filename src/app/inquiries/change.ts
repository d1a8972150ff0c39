import { dirname, resolve } from "node:path";
import type { Descriptor, Playable } from "../../core/descriptor.js";
import type { Document } from "../../core/document.js";
import { type Logged, listScenarios } from "../../core/event.js";
import type { Format, Scenario } from "../../core/format.js";
import { readDocument } from "../../documents/read.js";
import { changeScenario } from "../../scenario/change.js";
import { readText } from "../../scenario/read.js";
import type { ModelOptions } from "../options.js";

export interface ScenarioChanges {
  /** The path of a YAML or JSON file with the keys that change, written as a variant is. */
  readonly change?: string;
  /** Each is an actor's name and the keys of its card that change, as in `Ferry Company: { walkAway: 30 }`. */
  readonly card?: readonly string[];
  /** Present when the changes come from somebody who may not use this machine's files, or any model they like. */
  readonly sent?: {
    /** What the file of changes would hold. */
    readonly change?: string;
    read(name: string): Promise<Document>;
    /** Throws for a model that the sender may not use, and gives the address for those that they may. */
    modelsFor(seats: Playable["seats"]): ModelOptions;
  };
}

type Kept = Scenario & { readonly attached?: readonly { readonly path: string; readonly document: Document }[] };

/** The scenario in force at the end of a log: the first event's, unless a later event has replaced it. */
export function getScenario(log: readonly Logged[]): unknown {
  return listScenarios(log).at(-1);
}

/** The run's documents are the ones that it stored. Only a new one is read, from beside the file of changes. */
export async function applyChanges(
  entry: Descriptor,
  stored: unknown,
  { change, card = [], sent }: ScenarioChanges,
): Promise<Playable> {
  const { attached = [], ...scenario } = stored as Kept;
  const changes = [
    ...(change === undefined ? [] : [{ source: change, text: await readText(change) }]),
    ...(sent?.change === undefined ? [] : [{ source: "change", text: sent.change }]),
    ...card.map((text) => ({ source: "--card", text, cards: true })),
  ];
  const inputs = change === undefined ? [] : [change];
  function readBeside(name: string): Promise<Document> {
    const path = resolve(dirname(change ?? "."), name);
    inputs.push(path);
    return readDocument(path);
  }
  const read = sent?.read ?? readBeside;
  const { format } = entry;
  const playable = await entry.prepare(
    changes.reduce((before, each) => changeScenario(format as Format, before, each), scenario as Scenario),
    async (path) => attached.find((each) => each.path === path)?.document ?? read(path),
  );
  return { ...playable, inputs };
}
