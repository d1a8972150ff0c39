// unpdf 1.7 is the last release that runs on Node 20.
import { extractTextItems, getDocumentProxy, getResolvedPDFJS, type StructuredTextItem } from "unpdf";
import { DissensusError } from "../core/errors.js";
import type { Block } from "./passages.js";

/** A scanned page often carries this much real text: a page number, or the scanner's stamp. */
const STAMP_CHARACTERS = 40;
/** A stamp that is on every page may be longer: a signing service's envelope number, or a fax's header. */
const RUNNING_STAMP_CHARACTERS = 200;
/** More shapes than a blank page's rules and frames: a chart, or letters that were printed as outlines. */
const DRAWING_PATHS = 20;

// Node 20 lacks this method. Without it PDF.js silently ends a page at its first new font, and misses the picture after.
if (!("transferToFixedLength" in ArrayBuffer.prototype)) {
  Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
    configurable: true,
    writable: true,
    value(this: ArrayBuffer, length?: number): ArrayBuffer {
      const moved = new Uint8Array(structuredClone(this, { transfer: [this] }));
      const fixed = new Uint8Array(length ?? moved.length);
      fixed.set(moved.subarray(0, fixed.length));
      return fixed.buffer;
    },
  });
}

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
      const running = runningIn(pages);
      for (const [index, items] of pages.entries()) {
        const own = items.filter((item) => !running.has(wordingOf(item)));
        if (lengthOf(own) >= STAMP_CHARACTERS || lengthOf(items) >= RUNNING_STAMP_CHARACTERS) continue;
        const { fnArray } = await (await pdf.getPage(index + 1)).getOperatorList();
        const paths = fnArray.filter((operator) => operator === OPS.constructPath).length;
        if (paths >= DRAWING_PATHS || fnArray.some((operator) => pictures.includes(operator))) {
          unreadPages.push(index + 1);
        }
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

/** Leaves out the numbers, which differ from page to page. */
function wordingOf({ str }: StructuredTextItem): string {
  return str.replace(/\d+/g, "").trim();
}

/** The wordings that every page has, if there are several. */
function runningIn(pages: readonly (readonly StructuredTextItem[])[]): Set<string> {
  const [first = [], ...others] = pages.length > 1 ? pages.map((items) => new Set(items.map(wordingOf))) : [];
  return new Set([...first].filter((wording) => others.every((other) => other.has(wording))));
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
    paragraphs.push(before === undefined ? text : `${before}${/\p{L}-$/u.test(before.slice(-2)) ? "" : "\n"}${text}`);
  }
  return paragraphs.map((text) => ({ text, page }));
}
