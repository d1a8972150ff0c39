// unpdf 1.7 is the last release that runs on Node 20.
import { extractTextItems, getDocumentProxy, getResolvedPDFJS, type StructuredTextItem } from "unpdf";
import { DissensusError } from "../core/errors.js";
import type { Block } from "./passages.js";

/** A scanned page often carries this much real text: a page number, or the scanner's stamp. */
const STAMP_CHARACTERS = 40;

export async function readPdf(name: string, bytes: Uint8Array): Promise<{ blocks: Block[]; unreadPages: number[] }> {
  const { pages, unreadPages } = await extract(name, bytes);
  const read = pages.filter((items, index) => lengthOf(items) > 0 && !unreadPages.includes(index + 1));
  if (read.length === 0 && unreadPages.length > 0) {
    throw new DissensusError(
      "input.document-scanned",
      `${name} is a scanned PDF: its pages are pictures, with no text to read.`,
      "Run it through text recognition (OCR), for example with ocrmypdf, or give the file that it was printed from.",
    );
  }
  return { blocks: pages.flatMap((items, index) => paragraphsOf(items, index + 1)), unreadPages };
}

async function extract(
  name: string,
  bytes: Uint8Array,
): Promise<{ pages: StructuredTextItem[][]; unreadPages: number[] }> {
  const { OPS } = await getResolvedPDFJS();
  const pictures = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  try {
    // PDF.js takes over the array that it is given, and prints its warnings to standard output unless silenced.
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    try {
      const { items: pages } = await extractTextItems(pdf);
      const unreadPages: number[] = [];
      for (const [index, items] of pages.entries()) {
        if (lengthOf(items) >= STAMP_CHARACTERS) continue;
        const { fnArray } = await (await pdf.getPage(index + 1)).getOperatorList();
        if (fnArray.some((operator) => pictures.includes(operator))) unreadPages.push(index + 1);
      }
      return { pages, unreadPages };
    } finally {
      await pdf.loadingTask.destroy();
    }
  } catch (cause) {
    if (cause instanceof Error && cause.name === "PasswordException") {
      const remedy = "Open it with its password, and save or print a copy without one.";
      throw new DissensusError("input.document-encrypted", `${name} is encrypted with a password.`, remedy, { cause });
    }
    const remedy = "Download or export it again.";
    throw new DissensusError("input.document-damaged", `${name} is damaged, or is not a PDF.`, remedy, { cause });
  }
}

function lengthOf(items: readonly StructuredTextItem[]): number {
  return items.reduce((sum, item) => sum + item.str.trim().length, 0);
}

/** A PDF has lines and no paragraphs. One ends at a change of type size, or at a gap wider than the page's usual. */
function paragraphsOf(items: readonly StructuredTextItem[], page: number): Block[] {
  const lines: { text: string; y: number; size: number }[] = [];
  let open = false;
  for (const { str, y, fontSize, hasEOL } of items) {
    const last = lines.at(-1);
    if (open && last) last.text += str;
    else if (str.trim() !== "") lines.push({ text: str, y, size: fontSize });
    open = !hasEOL && (open || str.trim() !== "");
  }
  const gaps = lines.map((line, index) => ((lines[index - 1]?.y ?? line.y) - line.y) / line.size);
  const usual = gaps.reduce((least, gap) => (gap >= 0.9 ? Math.min(least, gap) : least), 2.5);

  const paragraphs: string[] = [];
  for (const [index, { text, size }] of lines.entries()) {
    const resized = Math.abs(size - (lines[index - 1]?.size ?? size)) > 1;
    const before = resized || (gaps[index] ?? 0) > usual * 1.25 ? undefined : paragraphs.pop();
    paragraphs.push(before === undefined ? text : `${before}${/\p{L}-$/u.test(before.slice(-2)) ? "" : " "}${text}`);
  }
  return paragraphs.map((text) => ({ text, page }));
}
