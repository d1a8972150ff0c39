import { DissensusError } from "../../core/errors.js";
import type { StudySubject } from "../../lab/study/session.js";
import { getEntry } from "../registry.js";

export async function getSubject(name: string): Promise<StudySubject> {
  const { protocol, lens } = await getEntry(name);
  if (lens) return { protocol, lens };
  throw new DissensusError("input.unsupported", `A ${name} cannot be studied yet.`, "Play it with `dissensus run`.");
}
