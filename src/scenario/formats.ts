import type { ConferenceScenario } from "../protocols/conference/schema.js";
import type { AuthoredDeliberation } from "../protocols/deliberation/schema.js";
import type { AuthoredTask } from "../protocols/swarm/schema.js";
import type { WargameScenario } from "../protocols/wargame/scenario.js";
import { conferenceFormat } from "./conference/format.js";
import { deliberationFormat } from "./deliberation/format.js";
import type { Format } from "./file/format.js";
import { swarmFormat } from "./swarm/format.js";
import { wargameFormat } from "./wargame/format.js";

export type Scenario = ConferenceScenario | AuthoredDeliberation | WargameScenario | AuthoredTask;

export const DEFAULT_PROTOCOL = "conference";

/** How a file is read, by its `protocol`. */
export const FORMATS: ReadonlyMap<string, Format<Scenario>> = new Map<string, Format<Scenario>>([
  ["conference", conferenceFormat],
  ["deliberation", deliberationFormat],
  ["wargame", wargameFormat],
  ["swarm", swarmFormat],
]);
