import type { Descriptor, Host } from "../core/descriptor.js";
import { DissensusError } from "../core/errors.js";
import { CHATS } from "../lab/controls/names.js";
import type { StudySubject } from "../lab/study/session.js";
import { DEFAULT_PROTOCOL, PROTOCOLS } from "../protocols/index.js";
import type { Formats } from "../scenario/parse.js";

async function openHost(): Promise<Host> {
  return (await import("./solve/host.js")).host;
}

/** The descriptor of a protocol, or of one of a study's control chats, whose runs are read like any others. */
export async function getDescriptor(protocol: string): Promise<Descriptor> {
  const load = PROTOCOLS.get(protocol);
  if (load) return load(openHost);
  const chat = CHATS.find((name) => name === protocol);
  if (chat) return (await import("./study/chat-descriptor.js")).createChatDescriptor(chat);
  const message = `This version of Dissensus does not know the protocol ${JSON.stringify(protocol)}.`;
  throw new DissensusError("input.protocol", message, "Use the version that made the run, or a later one.");
}

/** The names of the protocols whose runs work on files in a sandbox. */
export async function listSandboxedProtocols(): Promise<string[]> {
  const descriptors = await Promise.all([...PROTOCOLS.keys()].map(getDescriptor));
  return descriptors.flatMap(({ protocol }) => (protocol.sandbox ? protocol.name : []));
}

export async function getSubject(name: string): Promise<StudySubject> {
  const { protocol, lens } = await getDescriptor(name);
  if (lens) return { protocol, lens };
  throw new DissensusError("input.unsupported", `A ${name} cannot be studied yet.`, "Play it with `dissensus run`.");
}

export const SCENARIO_FORMATS: Formats = {
  names: [...PROTOCOLS.keys()],
  usual: DEFAULT_PROTOCOL,
  load: async (protocol) => (await getDescriptor(protocol)).format,
};
