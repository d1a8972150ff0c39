import { DissensusError } from "../core/errors.js";
import type { Entry } from "./entry.js";

const PROTOCOLS = new Map<string, () => Promise<Entry>>([
  ["conference", async () => (await import("./conference/entry.js")).conferenceEntry],
  ["deliberation", async () => (await import("./deliberation/entry.js")).deliberationEntry],
]);

export async function entryOf(protocol: string): Promise<Entry> {
  const load = PROTOCOLS.get(protocol);
  if (load) return load();
  const message = `This version of Dissensus does not know the protocol ${JSON.stringify(protocol)}.`;
  throw new DissensusError("input.protocol", message, "Use the version that made the run, or a later one.");
}
