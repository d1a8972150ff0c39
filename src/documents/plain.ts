import type { Block } from "./passages.js";

/** A blank line ends a paragraph, and so does the start of a list's item. */
export function blocksOfText(text: string): Block[] {
  return text
    .replace(/\r\n?/g, "\n")
    .split(/\n[^\S\n]*\n|\n(?=[ \t]*(?:[-*•]|\d{1,2}[.)]) )/)
    .map((paragraph) => ({ text: paragraph }));
}

export async function blocksOfMarkdown(text: string): Promise<Block[]> {
  const [{ default: markdown }, { blocksOfHtml }] = await Promise.all([import("markdown-it"), import("./html.js")]);
  return blocksOfHtml(markdown().render(text));
}
