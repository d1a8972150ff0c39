import { DissensusError } from "../core/errors.js";
import type { Block } from "./passages.js";

export function decodeText(name: string, bytes: Uint8Array): string {
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw notText(name, { cause });
  }
  if (text.includes("\0")) throw notText(name);
  return text;
}

function notText(name: string, options?: ErrorOptions): DissensusError {
  return new DissensusError(
    "input.document-not-text",
    `${name} is not UTF-8 text: it is a binary file, or text in another encoding.`,
    "Save it as UTF-8 text, Markdown, PDF (.pdf) or Word (.docx).",
    options,
  );
}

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
