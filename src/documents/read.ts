import { readFile, stat } from "node:fs/promises";
import { basename, extname } from "node:path";
import type { Document } from "../core/document.js";
import { DissensusError } from "../core/errors.js";
import { type Block, passagesOf } from "./passages.js";
import { blocksOfMarkdown, blocksOfText } from "./plain.js";
import { decodeText } from "./text.js";

export const MAX_FILE_BYTES = 25_000_000;
/** About 300 pages. The text is stored with the run, and a deliberation reads all of it. */
export const MAX_CHARACTERS = 1_000_000;

const SHORTEN = "Give only the part that is to be discussed.";

/** Reads a file by its extension: .pdf, .docx, .md or .markdown, and anything else as UTF-8 text. */
export async function readDocument(path: string): Promise<Document> {
  return parseDocument(basename(path), await bytesOf(path));
}

/** Reads a file's contents, as `readDocument` would under that name. A string is text or Markdown. */
export async function parseDocument(name: string, contents: Uint8Array | string): Promise<Document> {
  const bytes = typeof contents === "string" ? Buffer.from(contents) : contents;
  refuseLarge(name, bytes.length);
  const { blocks, unreadPages = [] } = bytes.length === 0 ? { blocks: [] } : await blocksOf(name, bytes);
  const characters = blocks.reduce((sum, { text }) => sum + text.length, 0);
  if (characters > MAX_CHARACTERS) {
    const message = `${name} has ${count(characters)} characters of text; the limit is ${count(MAX_CHARACTERS)}.`;
    throw new DissensusError("input.document-too-large", message, SHORTEN);
  }
  const passages = passagesOf(blocks);
  if (passages.length === 0) {
    const remedy = "Check that this is the file you meant, and that its words are text and not pictures.";
    throw new DissensusError("input.document-empty", `${name} has no text in it.`, remedy);
  }
  return { name, passages, ...(unreadPages.length > 0 ? { unreadPages } : {}) };
}

async function blocksOf(name: string, bytes: Uint8Array): Promise<{ blocks: Block[]; unreadPages?: number[] }> {
  const extension = extname(name).toLowerCase();
  switch (extension) {
    case ".pdf":
      return (await import("./pdf.js")).readPdf(name, bytes);
    case ".docx":
      return { blocks: await (await import("./word.js")).blocksOfWord(name, bytes) };
    case ".md":
    case ".markdown":
      return { blocks: await blocksOfMarkdown(decodeText(name, bytes)) };
    case ".doc":
    case ".rtf":
    case ".odt":
    case ".pages": {
      const format = extension === ".doc" ? "Word's old .doc format" : `the ${extension} format`;
      const message = `${name} is in ${format}, which cannot be read.`;
      throw new DissensusError("input.document-format", message, "Save it as .docx or PDF.");
    }
    default:
      return { blocks: blocksOfText(decodeText(name, bytes)) };
  }
}

export async function bytesOf(path: string, kind = "text, Markdown, PDF or Word"): Promise<Uint8Array> {
  try {
    refuseLarge(path, (await stat(path)).size);
    return await readFile(path);
  } catch (cause) {
    if (cause instanceof DissensusError) throw cause;
    const { code, message } = cause as NodeJS.ErrnoException;
    const why = code === "ENOENT" ? "there is no such file" : code === "EISDIR" ? "it is a folder" : message;
    const remedy = `Give the path of a ${kind} file.`;
    throw new DissensusError("input.document-unreadable", `Cannot read ${path}: ${why}.`, remedy, { cause });
  }
}

function refuseLarge(name: string, bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  const message = `${name} is ${Math.ceil(bytes / 1e6)} MB; the limit is ${MAX_FILE_BYTES / 1e6} MB.`;
  throw new DissensusError("input.document-too-large", message, SHORTEN);
}

function count(value: number): string {
  return value.toLocaleString("en");
}
