import type { Format } from "../core/format.js";
import { getChild, getText } from "../scenario/file/tree.js";
import { parseTree } from "../scenario/file/yaml.js";
import { parseWithFormat, type ReadOptions } from "../scenario/parse.js";
import { locateScenario, readText } from "../scenario/read.js";
import { conferenceFormat } from "./conference/scenario/format.js";
import type { ConferenceScenario } from "./conference/schema.js";
import { type AuthoredDeliberation, deliberationFormat } from "./deliberation/scenario.js";
import { swarmFormat } from "./swarm/scenario/format.js";
import type { AuthoredTask } from "./swarm/scenario/schema.js";
import { wargameFormat } from "./wargame/scenario/format.js";
import type { WargameScenario } from "./wargame/scenario/schema.js";

type KnownScenario = ConferenceScenario | AuthoredDeliberation | WargameScenario | AuthoredTask;

const OTHERS: Record<string, Format<KnownScenario>> = {
  deliberation: deliberationFormat,
  wargame: wargameFormat,
  swarm: swarmFormat,
};

/** For tests and benches: reads without waiting for the registry, into a type that `protocol` narrows. */
export function parseScenario(text: string, fileName: string, options?: ReadOptions): KnownScenario {
  const format = OTHERS[getText(getChild(parseTree(text, fileName), "protocol")) ?? ""] ?? conferenceFormat;
  return parseWithFormat<KnownScenario>(text, fileName, format, options);
}

export async function readScenario(pathOrName: string, options?: ReadOptions): Promise<KnownScenario> {
  const path = await locateScenario(pathOrName);
  return parseScenario(await readText(path), path, options);
}
