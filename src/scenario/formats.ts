import { conferenceFormat } from "../protocols/conference/scenario/format.js";
import type { ConferenceScenario } from "../protocols/conference/scenario/schema.js";
import { deliberationFormat } from "../protocols/deliberation/scenario/format.js";
import type { AuthoredDeliberation } from "../protocols/deliberation/scenario/schema.js";
import { swarmFormat } from "../protocols/swarm/scenario/format.js";
import type { AuthoredTask } from "../protocols/swarm/scenario/schema.js";
import { wargameFormat } from "../protocols/wargame/scenario/format.js";
import type { WargameScenario } from "../protocols/wargame/scenario/schema.js";
import type { Format } from "./file/format.js";

export type Scenario = ConferenceScenario | AuthoredDeliberation | WargameScenario | AuthoredTask;

export const DEFAULT_PROTOCOL = "conference";

/** How a file is read, by its `protocol`. */
export const FORMATS: ReadonlyMap<string, Format<Scenario>> = new Map<string, Format<Scenario>>([
  ["conference", conferenceFormat],
  ["deliberation", deliberationFormat],
  ["wargame", wargameFormat],
  ["swarm", swarmFormat],
]);
