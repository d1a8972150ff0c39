import { Parser } from "htmlparser2";
import type { Block } from "./passages.js";

const BREAKS = /^(?:p|li|pre|blockquote|tr|h[1-6])$/;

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
    },
    ontext(more) {
      text += more;
    },
    onclosetag(name) {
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
