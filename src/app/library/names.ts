import { DissensusError } from "../../core/errors.js";
import { cleaned } from "../../scenario/sketch.js";

const LONGEST_NAME = 200;

/** A name for something in the library, on one line. */
export function checkName(typed: string): string {
  const name = cleaned(typed);
  if (name !== "" && name.length <= LONGEST_NAME) return name;
  const message = name === "" ? "The name is empty." : `The name has ${name.length} characters.`;
  throw new DissensusError("input.name", message, `Give it a name of at most ${LONGEST_NAME} characters.`);
}
