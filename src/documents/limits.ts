import { DissensusError } from "../core/errors.js";
import { sum } from "../core/groups.js";

export const MAX_FILE_BYTES = 25_000_000;
/** About 300 pages. The text is stored with the run, and a deliberation reads all of it. */
export const MAX_CHARACTERS = 1_000_000;
/** What the compressed text of a file may grow to. Word needs about 20 MB for the longest text that is allowed. */
export const MAX_UNPACKED_BYTES = 50_000_000;
export const MAX_PAGES = 2_000;

export function refuseSize(name: string, limit: number, unit: string): DissensusError {
  const message = `${name} is too large: the limit is ${limit.toLocaleString("en")} ${unit}.`;
  return new DissensusError("input.document-too-large", message, "Give only the part that is to be discussed.");
}

export function checkLength(name: string, characters: number): void {
  if (characters > MAX_CHARACTERS) throw refuseSize(name, MAX_CHARACTERS, "characters of text");
}

export function checkTotalLength(name: string, blocks: readonly { readonly text: string }[]): void {
  checkLength(name, sum(blocks.map(({ text }) => text.length)));
}
