import type { Descriptor } from "../../core/descriptor.js";
import { privateName } from "../../core/sharing.js";
import { STUDY } from "../../lab/study/record.js";
import { PROTOCOLS } from "../../protocols/index.js";
import { DRAFT } from "../../scenario/draft/protocol.js";
import { getDescriptor } from "../descriptors.js";
import { PREPARATION } from "../prepare/plan.js";

/** What a client needs to know of a run's protocol, so that it never has to go by the name. */
export interface RunTraits {
  /** It works on files, so it is paused and resumed in a terminal. */
  readonly terminalOnly: boolean;
  /** Its actors take turns, hear news, and can be questioned. */
  readonly hasTurns: boolean;
  readonly hasDebriefs: boolean;
  /** It has offers and drafts. */
  readonly hasNegotiation: boolean;
  /** The artifact that holds the whole report as a web page. */
  readonly reportPage?: string;
}

/** Undefined for whatever else the store holds, such as a study, a draft or a control. */
export async function findProtocol(name: string): Promise<Descriptor | undefined> {
  return PROTOCOLS.has(name) ? getDescriptor(name) : undefined;
}

/** A request can hold its whole scenario, and it runs no command. */
export function onlyTalks({ format, commands }: Descriptor): boolean {
  return format !== undefined && commands === undefined;
}

export function hasPage(protocol: string): boolean {
  return PROTOCOLS.has(protocol) || [STUDY, DRAFT, PREPARATION].includes(protocol);
}

export function readTraits(descriptor: Descriptor | undefined): RunTraits {
  return {
    terminalOnly: descriptor !== undefined && !onlyTalks(descriptor),
    hasTurns: descriptor?.lens?.announce !== undefined,
    hasDebriefs: descriptor?.debrief !== undefined,
    hasNegotiation: descriptor?.view?.negotiation !== undefined,
    reportPage: [privateName("report.html"), "report.html"].find((name) => descriptor?.files.includes(name)),
  };
}
