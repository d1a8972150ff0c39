import { Parser } from "htmlparser2";
import type { Block } from "./passages.js";

const BREAKS = /^(?:p|li|pre|blockquote|tr|h[1-6])$/;

/** Formatting that changes what the words say: without it, a deleted clause stands and a million reads as 106. */
const MARKS: ReadonlyMap<string, readonly [string, string]> = new Map([
  ["s", ["(struck out: ", ")"]],
  ["sup", ["^", ""]],
]);

/** The paragraphs and headings of the HTML that Markdown and Word convert to. A table's row is one paragraph. */
export function blocksOfHtml(html: string): Block[] {
  const blocks: Block[] = [];
  let text = "";
  let rows = 0;

  function flush(isHeading = false): void {
    blocks.push({ text, isHeading });
    text = "";
  }

  new Parser({
    onopentag(name) {
      if (BREAKS.test(name) && rows === 0) flush();
      if (name === "tr") rows += 1;
      if (name === "br") text += " ";
      text += MARKS.get(name)?.[0] ?? "";
    },
    ontext(more) {
      text += more;
    },
    onclosetag(name) {
      text += MARKS.get(name)?.[1] ?? "";
      if (name === "td" || name === "th") text += " | ";
      if (name === "tr") {
        rows -= 1;
        text = text.replace(/\s\|\s+$/, "");
      }
      if (!BREAKS.test(name)) return;
      if (rows === 0) flush(name.startsWith("h"));
      else text += " ";
    },
  }).end(html);
  flush();
  return blocks;
}
