import { extname } from "node:path";
import { DissensusError } from "../core/errors.js";
import { decodeText } from "./encoding.js";
import { checkLength } from "./limits.js";
import type { TextBlock } from "./passages.js";
import { readPlainText } from "./plain-text.js";

/** Mail may be attached to mail. */
const MAX_NESTING = 3;

/** The kinds that are not read: their extensions, their name, and what to do. */
const REFUSED: readonly (readonly [RegExp, string, string])[] = [
  [/^(?:doc|dot)$/, "in Word's old format", "Save it as .docx or PDF."],
  [/^(?:xls|xlsb)$/, "in Excel's binary format", "Save it as .xlsx or CSV."],
  [/^(?:ppt|pps)$/, "in PowerPoint's old format", "Save it as .pptx or PDF."],
  [/^(?:ods|numbers)$/, "a spreadsheet of LibreOffice or Numbers", "Save it as .xlsx or CSV."],
  [/^(?:odp|key)$/, "a presentation of LibreOffice or Keynote", "Save it as .pptx or PDF."],
  [/^(?:pages|wpd|wps|pub|one|vsdx?|odg|xps|epub|mobi)$/, "in another program's format", "Export it as .docx or PDF."],
  [/^(?:msg|pst|ost)$/, "in Outlook's own format", "Save the mail as .eml or PDF."],
  [/^(?:zip|7z|rar|gz|tgz|bz2|xz|tar)$/, "an archive", "Unpack it, and give the files in it."],
  [/^(?:png|jpe?g|gif|bmp|tiff?|webp|heic|avif)$/, "a picture", "Run it through text recognition (OCR)."],
  [/^(?:mp[34]|m4a|wav|ogg|flac|mov|avi|mkv|webm)$/, "a recording", "Give a transcript of it."],
];

/** Picks a file's reader, and loads it only when it is needed. */
export async function readBlocks(name: string, bytes: Uint8Array, nesting = 0): Promise<TextBlock[]> {
  if (bytes.length === 0) return [];
  const extension = extname(name).toLowerCase().slice(1);
  // A download may have no extension, and many a .doc is RTF.
  const start = Buffer.from(bytes.subarray(0, 5)).toString("latin1");
  switch (start === "%PDF-" ? "pdf" : start === "{\\rtf" ? "rtf" : extension) {
    case "pdf":
      return (await import("./pdf/read.js")).readPdf(name, bytes);
    case "docx":
    case "docm":
    case "dotx":
      return (await import("./word.js")).readWord(name, bytes);
    case "pptx":
    case "pptm":
    case "ppsx":
      return (await import("./slides.js")).readSlides(name, bytes);
    case "xlsx":
    case "xlsm":
      return (await import("./sheets.js")).readSheets(name, bytes);
    case "odt":
      return (await import("./odf.js")).readOpenDocument(name, bytes);
    case "rtf":
      return (await import("./rtf.js")).readRtf(name, bytes);
    case "html":
    case "htm":
    case "xhtml":
      return (await import("./html.js")).readHtml(name, decodeText(name, bytes));
    case "eml":
    case "mht":
    case "mhtml":
      if (nesting >= MAX_NESTING) throw refuseFormat(name, "mail inside too many others", "Give it by itself.");
      return (await import("./mail.js")).readMail(name, bytes, (each, data) => readBlocks(each, data, nesting + 1));
    case "csv":
    case "tsv":
      return (await import("./sheets.js")).readCsv(name, readText(name, extension, bytes));
    case "md":
    case "markdown": {
      const text = readText(name, extension, bytes);
      const [{ default: markdown }, { readHtml }] = await Promise.all([import("markdown-it"), import("./html.js")]);
      return readHtml(name, markdown().render(text));
    }
    default:
      return readPlainText(readText(name, extension, bytes));
  }
}

function readText(name: string, extension: string, bytes: Uint8Array): string {
  const [, kind, remedy] = REFUSED.find(([extensions]) => extensions.test(extension)) ?? [];
  if (kind && remedy) throw refuseFormat(name, `${kind} (.${extension})`, remedy);
  const text = decodeText(name, bytes);
  checkLength(name, text.length);
  // Pasted text has no-break spaces after the marks that start a list or a heading.
  return text.replaceAll("\u00a0", " ");
}

function refuseFormat(name: string, kind: string, remedy: string): DissensusError {
  return new DissensusError("input.document-format", `${name} is ${kind}, which cannot be read.`, remedy);
}
