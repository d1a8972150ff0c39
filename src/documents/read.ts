import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import type { Document } from "../core/document.js";
import { DissensusError } from "../core/errors.js";
import { readBlocks } from "./formats.js";
import { checkTotalLength, MAX_FILE_BYTES, refuseSize } from "./limits.js";
import { listScans, placeBlocks } from "./passages.js";

export { MAX_CHARACTERS } from "./limits.js";

/** Reads a file by its extension: PDF, Word, slides, a workbook, a web page, mail, and anything else as text. */
export async function readDocument(path: string): Promise<Document> {
  return parseDocument(basename(path), await readBytes(path));
}

/** Reads a file's contents, as `readDocument` would under that name. A string is the text of a file that is text. */
export async function parseDocument(name: string, contents: Uint8Array | string): Promise<Document> {
  const bytes = typeof contents === "string" ? Buffer.from(contents) : contents;
  refuseLarge(name, bytes.length);
  const blocks = await readBlocks(name, bytes);
  checkTotalLength(name, blocks);
  const { passages, unread } = placeBlocks(blocks);
  if (passages.length === 0) {
    const remedy = "Check that this is the file you meant, and that its words are text and not pictures.";
    throw new DissensusError("input.document-empty", `${name} has no text in it.`, remedy);
  }
  const unreadPages = listScans(blocks);
  const others = unread.filter(({ part, page = 0 }) => part || !unreadPages.includes(page));
  return {
    name,
    passages,
    ...(unreadPages.length > 0 ? { unreadPages } : {}),
    ...(others.length > 0 ? { unread: others } : {}),
  };
}

export async function readBytes(path: string, kind = "document"): Promise<Uint8Array> {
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
  if (bytes > MAX_FILE_BYTES) throw refuseSize(name, MAX_FILE_BYTES / 1e6, "MB");
}
