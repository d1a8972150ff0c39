import { playInMemory, type Setup } from "../src/engine/play.fixture.js";
import { conferenceDescriptor } from "../src/protocols/conference/index.js";
import type { ConferenceLog } from "../src/protocols/conference/report/record/log.js";
import type { ConferenceScenario } from "../src/protocols/conference/schema.js";
import { parseScenario } from "../src/protocols/scenario.fixture.js";

export function conferenceOf(authored: object): ConferenceScenario {
  return parseScenario(JSON.stringify(authored), "bench.json") as ConferenceScenario;
}

/** Plays a conference as `dissensus run` does, deriving what it leaves out, and gives its log. */
export async function playConference(scenario: ConferenceScenario, setup: Setup): Promise<ConferenceLog> {
  const { run, log } = await playInMemory(conferenceDescriptor.protocol, scenario, setup);
  if (!run.outcome) throw new Error((run.failure ?? run.pause)?.reason);
  return log;
}
