import { stripVTControlCharacters } from "node:util";
import type { Passage } from "../core/document.js";

/** Short enough to fit any model's window several times over, and to be found on a page. */
export const PASSAGE_CHARACTERS = 800;

const HEADING_CHARACTERS = 120;

/** A paragraph or a heading, as a format's reader finds it. */
export interface Block {
  readonly text: string;
  readonly isHeading?: boolean;
  readonly page?: number;
}

/** Gives every block its place, and splits the long ones. No word is dropped. */
export function passagesOf(blocks: readonly Block[]): Passage[] {
  const filled = blocks.map((block) => ({ ...block, text: tidy(block.text) })).filter(({ text }) => text !== "");
  let heading: string | undefined;
  return filled.flatMap(({ text, isHeading, page }, index) => {
    const heads = isHeading && text.length <= HEADING_CHARACTERS;
    if (heads) heading = text;
    // A heading travels with the passages under it, and is a passage itself only when it has none.
    if (heads && filled[index + 1] && !filled[index + 1]?.isHeading) return [];
    const place = page !== undefined ? { page } : heading !== undefined ? { heading } : { paragraph: index + 1 };
    return split(text).map((part) => ({ text: part, ...place }));
  });
}

function tidy(text: string): string {
  return stripVTControlCharacters(text)
    .normalize("NFC")
    .replace(/[\u00ad\u200b]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** Cuts after a sentence where it can, else at a space. */
function split(text: string): string[] {
  const parts: string[] = [];
  let start = 0;
  while (text.length - start > PASSAGE_CHARACTERS) {
    const window = text.slice(start, start + PASSAGE_CHARACTERS);
    const part = /^.{80,}(?:[.!?]["”’)]? (?!\p{Ll})|[。！？])/u.exec(window) ?? /^.{80,} /u.exec(window);
    const length = part?.[0].length ?? window.replace(/[\ud800-\udbff]$/, "").length;
    parts.push(window.slice(0, length).trim());
    start += length;
  }
  return [...parts, text.slice(start).trim()];
}
