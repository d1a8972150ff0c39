import { DissensusError } from "../../core/errors.js";
import { conferencePremises } from "../../lab/study/conference/premises.js";
import type { Premises } from "../../lab/study/premises.js";
import type { Subject } from "../../lab/study/sitting.js";
import { entryOf } from "../registry.js";

/** A protocol without premises can be studied too, with no assumptions listed and none put in doubt. */
const PREMISES = new Map<string, Premises>([["conference", conferencePremises]]);

export async function subjectOf(name: string): Promise<Subject> {
  const { protocol, lens } = await entryOf(name);
  if (lens) return { protocol, lens, premises: PREMISES.get(name) };
  throw new DissensusError("input.unsupported", `A ${name} cannot be studied yet.`, "Play it with `dissensus run`.");
}
