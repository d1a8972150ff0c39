import { DissensusError } from "../../core/errors.js";
import type { Premises } from "../../lab/study/premises.js";
import type { StudySubject } from "../../lab/study/session.js";
import { conferencePremises } from "../../protocols/conference/lens/premises.js";
import { getEntry } from "../registry.js";

/** A protocol without premises can be studied too, with no assumptions listed and none put in doubt. */
const PREMISES = new Map<string, Premises>([["conference", conferencePremises]]);

export async function getSubject(name: string): Promise<StudySubject> {
  const { protocol, lens } = await getEntry(name);
  if (lens) return { protocol, lens, premises: PREMISES.get(name) };
  throw new DissensusError("input.unsupported", `A ${name} cannot be studied yet.`, "Play it with `dissensus run`.");
}
