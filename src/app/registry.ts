import type { Descriptor } from "../core/descriptor.js";
import { DissensusError } from "../core/errors.js";
import { CHATS } from "../lab/controls/names.js";
import { STUDY } from "../lab/study/record.js";

const PROTOCOLS = new Map<string, () => Promise<Descriptor>>([
  ["conference", async () => (await import("../protocols/conference/index.js")).conferenceEntry],
  ["deliberation", async () => (await import("../protocols/deliberation/index.js")).deliberationEntry],
  ["wargame", async () => (await import("../protocols/wargame/index.js")).wargameEntry],
  ["swarm", async () => (await import("../protocols/swarm/index.js")).swarmEntry()],
  ["cross-check", async () => (await import("../protocols/cross-check/index.js")).crossCheckEntry],
  ...CHATS.map((name) => [name, async () => (await import("./study/chat-entry.js")).chatEntry(name)] as const),
]);

const READ_ONLY = "`dissensus log ID` prints its events, and `dissensus log ID --calls` its calls.";

/** What the store holds besides runs that can be played and reported. */
const SIDELINES = new Map([
  [STUDY, { what: "a study, not of one run", remedy: "`dissensus report ID --json` lists the ids of its runs." }],
  ["derivation", { what: "a study's derivation of its scenario", remedy: READ_ONLY }],
  ["interview", { what: "an interview, not of a run", remedy: READ_ONLY }],
  ["explanation", { what: "an explanation, not of a run", remedy: READ_ONLY }],
  ["qualification", { what: "a model's qualification, not of a run", remedy: READ_ONLY }],
  ["work-qualification", { what: "a model's qualification, not of a run", remedy: READ_ONLY }],
  ["sweep", { what: "a sweep, not of one run", remedy: "`dissensus report ID --json` lists the ids of its runs." }],
  ["validation", { what: "a validation, not of a run", remedy: READ_ONLY }],
  ["draft", { what: "a draft of a scenario, not of a run", remedy: READ_ONLY }],
  ["examination", { what: "a study's examination of its runs", remedy: READ_ONLY }],
]);

export async function getEntry(protocol: string): Promise<Descriptor> {
  const load = PROTOCOLS.get(protocol);
  if (load) return load();
  const sideline = SIDELINES.get(protocol);
  if (sideline) throw new DissensusError("input.protocol", `That id is of ${sideline.what}.`, sideline.remedy);
  const message = `This version of Dissensus does not know the protocol ${JSON.stringify(protocol)}.`;
  throw new DissensusError("input.protocol", message, "Use the version that made the run, or a later one.");
}
