import { stripVTControlCharacters } from "node:util";
import type { Document, Passage, Place } from "../core/document.js";
import { resolveMarks } from "./marks.js";

/** Short enough to fit any model's window several times over, and to be found on a page. */
export const PASSAGE_CHARACTERS = 800;

const HEADING_CHARACTERS = 120;

/** A paragraph, a heading or a table's row, as a format's reader finds it. Its text may hold marks. */
export interface TextBlock extends Pick<Place, "part" | "page" | "row"> {
  readonly text: string;
  readonly isHeading?: boolean;
  readonly isRow?: boolean;
  /** It stands for a page that is only a picture. */
  readonly isScan?: boolean;
}

export function joinBlocks(blocks: readonly TextBlock[]): string {
  return blocks.map(({ text }) => text).join(" ");
}

/** The file's own pages that are only pictures. */
export function listScans(blocks: readonly TextBlock[]): number[] {
  return [...new Set(blocks.flatMap(({ isScan, part, page }) => (isScan && !part && page ? page : [])))];
}

/** Puts the headers before the body and the footers after it, each wording once. */
export function addMargins(
  headers: readonly TextBlock[],
  body: readonly TextBlock[],
  footers: readonly TextBlock[],
): TextBlock[] {
  const distinct = (blocks: readonly TextBlock[], part: string): TextBlock[] =>
    [...new Set(blocks.map(({ text }) => text))].map((text) => ({ text, part }));
  return [...distinct(headers, "header"), ...body, ...distinct(footers, "footer")];
}

/** Gives every block its place, and splits the long ones. No word is dropped. */
export function placeBlocks(blocks: readonly TextBlock[]): Required<Pick<Document, "passages" | "unread">> {
  const passages: Passage[] = [];
  const unread: (Place & { what: string })[] = [];
  const parts = new Map<string | undefined, { heading?: string; paragraphs: number }>();
  let bareHeading: Passage | undefined;
  for (const { text: marked, isHeading, part, page, row } of blocks) {
    const resolved = resolveMarks(marked);
    const [text = "", ...asides] = resolved.texts.map(tidy);
    const within = parts.get(part) ?? { paragraphs: 0 };
    parts.set(part, within);
    if (text !== "") within.paragraphs += 1;
    const heads = isHeading && text !== "" && text.length <= HEADING_CHARACTERS;
    if (heads) within.heading = text;
    const { heading, paragraphs } = within;
    const inFlow = heading ? { heading } : part ? {} : { paragraph: Math.max(1, paragraphs) };
    const place = { ...(part ? { part } : {}), ...(page ? { page } : row ? { row } : inFlow) };

    for (const what of resolved.unread) unread.push({ what: tidy(what), ...place });
    if (text !== "") {
      // A heading travels with the passages under it, and is a passage itself only when it has none.
      if (bareHeading && bareHeading === passages.at(-1) && !isHeading && bareHeading.part === part) passages.pop();
      bareHeading = heads ? { text, ...place } : undefined;
      if (bareHeading) passages.push(bareHeading);
    }
    for (const each of heads ? asides : [text, ...asides])
      if (each !== "") for (const piece of split(each)) passages.push({ text: piece, ...place });
  }
  return { passages, unread };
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
    const part = /^.{80,}(?:[.!?]["”’)]? (?!\p{Ll})|[。！？]\)?|\) (?=\())/u.exec(window) ?? /^.{80,} /u.exec(window);
    const length = part?.[0].length ?? window.replace(/[\ud800-\udbff]$/, "").length;
    parts.push(window.slice(0, length).trim());
    start += length;
  }
  return [...parts, text.slice(start).trim()];
}
