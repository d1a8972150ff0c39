import { setImmediate } from "node:timers/promises";
import { constants, inflateSync } from "node:zlib";
import { DissensusError } from "../../core/errors.js";
import { checkLength, MAX_PAGES, MAX_UNPACKED_BYTES, refuseSize } from "../limits.js";
import { markUnread } from "../marks.js";
import type { TextBlock } from "../passages.js";
import { type PdfEngine, startEngine } from "./engine.js";
import { layOutPage } from "./layout.js";
import { readPage } from "./page.js";

/** A scanned page often carries this much real text: a page number, or the scanner's stamp. */
const STAMP_CHARACTERS = 40;
/** A stamp that is on every page may be longer: a signing service's envelope number, or a fax's header. */
const RUNNING_STAMP_CHARACTERS = 200;

// From PDFium's fpdfview.h and fpdf_formfill.h.
const PASSWORD_ERRORS = [4, 5];
const XFA_FORM = 2;

interface ReadPage {
  readonly blocks: readonly TextBlock[];
  readonly texts: readonly string[];
  readonly hasArtwork: boolean;
}

export async function readPdf(name: string, bytes: Uint8Array): Promise<TextBlock[]> {
  refuseBomb(name, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const engine = await startEngine();
  const { api } = engine;
  const pdf = api.FPDF_LoadMemDocument(engine.loadBytes(bytes), bytes.length, "");
  if (!pdf && PASSWORD_ERRORS.includes(api.FPDF_GetLastError())) {
    const remedy = "Open it with its password, and save or print a copy without one.";
    throw new DissensusError("input.document-encrypted", `${name} is encrypted with a password.`, remedy);
  }
  if (!pdf) throw refuseDamaged(name);
  const pages = await readPages(name, engine, pdf).catch((cause: unknown) => {
    throw cause instanceof DissensusError ? cause : refuseDamaged(name, { cause });
  });

  const scans = findScans(pages);
  if (scans.size > 0 && pages.every((page) => scans.has(page) || page.texts.length === 0)) {
    throw new DissensusError(
      "input.document-scanned",
      `${name} is a scanned PDF: its pages are pictures, with no text to read.`,
      "Run it through text recognition (OCR), for example with ocrmypdf, or give the file that it was printed from.",
    );
  }
  const attachments = Array.from({ length: api.FPDFDoc_GetAttachmentCount(pdf) }, (_, at) =>
    engine.string((...buffer) => api.FPDFAttachment_GetName(api.FPDFDoc_GetAttachment(pdf, at), ...buffer)),
  );
  return [
    ...pages.flatMap((page, at) => page.blocks.map((block) => ({ ...block, page: at + 1, isScan: scans.has(page) }))),
    ...attachments.map((file) => ({ text: markUnread("an attachment", file), part: "attachments" })),
    { text: api.FPDF_GetFormType(pdf) === XFA_FORM ? markUnread("a form that only Adobe Reader shows") : "", page: 1 },
  ];
}

async function readPages(name: string, engine: PdfEngine, pdf: number): Promise<ReadPage[]> {
  const { api } = engine;
  const count = api.FPDF_GetPageCount(pdf);
  if (count > MAX_PAGES) throw refuseSize(name, MAX_PAGES, "pages");
  const form = api.PDFiumExt_InitFormFillEnvironment(pdf, api.PDFiumExt_OpenFormFillInfo());

  async function eachPage(visit: (page: number, text: number) => void): Promise<void> {
    for (let at = 0; at < count; at++) {
      const page = api.FPDF_LoadPage(pdf, at);
      const text = page && api.FPDFText_LoadPage(page);
      visit(page, text);
      api.FPDFText_ClosePage(text);
      api.FPDF_ClosePage(page);
      // A server goes on answering while a long file is read.
      await setImmediate();
    }
  }

  // Counting costs a fraction of reading, so a file that is too long is refused first.
  let characters = 0;
  await eachPage((_, text) => {
    characters += api.FPDFText_CountChars(text);
    checkLength(name, characters);
  });
  const pages: ReadPage[] = [];
  await eachPage((handle, text) => {
    if (!text) return pages.push({ blocks: [{ text: markUnread("a damaged page") }], texts: [], hasArtwork: false });
    const page = readPage(engine, form, handle, text);
    const texts = page.spans.map(({ plain }) => plain);
    return pages.push({ blocks: [...layOutPage(page), { text: page.extra }], texts, hasArtwork: page.hasArtwork });
  });
  return pages;
}

function findScans(pages: readonly ReadPage[]): Set<ReadPage> {
  // Leaves out the numbers, which differ from page to page.
  const wording = (text: string): string => text.replace(/\d+/g, "").trim();
  const wordings = pages.length > 1 ? pages.map(({ texts }) => new Set(texts.map(wording))) : [];
  const running = new Set([...(wordings[0] ?? [])].filter((each) => wordings.every((other) => other.has(each))));
  return new Set(
    pages.filter(
      ({ texts, hasArtwork }) =>
        hasArtwork &&
        texts.join("").length < RUNNING_STAMP_CHARACTERS &&
        texts.filter((text) => !running.has(wording(text))).join("").length < STAMP_CHARACTERS,
    ),
  );
}

/** PDFium would unpack a stream up to a gigabyte. It never unpacks a picture for us, so those may be of any size. */
function refuseBomb(name: string, file: Buffer): void {
  // Drawings and fonts are unpacked too, one page at a time, so all together may be larger than any one.
  let left = 10 * MAX_UNPACKED_BYTES;
  for (const { index, 0: opening } of file.toString("latin1").matchAll(/(?<!end)stream\r?\n(?=x)/g)) {
    const before = file.toString("latin1", Math.max(0, index - 500), index);
    const dictionary = before.split(" obj").at(-1) ?? "";
    if (/\/(?:Image|EmbeddedFile)\b/.test(dictionary)) continue;
    const maxOutputLength = Math.max(1, Math.min(left, MAX_UNPACKED_BYTES));
    try {
      left -= inflateSync(file.subarray(index + opening.length), {
        maxOutputLength,
        finishFlush: constants.Z_SYNC_FLUSH,
      }).length;
    } catch (error) {
      // Any other fault is for PDFium to judge: it can read many damaged streams.
      if (error instanceof RangeError) throw refuseSize(name, MAX_UNPACKED_BYTES / 1e6, "MB when unpacked");
    }
  }
}

function refuseDamaged(name: string, options?: ErrorOptions): DissensusError {
  const remedy = "Download or export it again.";
  return new DissensusError("input.document-damaged", `${name} is damaged, or is not a PDF.`, remedy, options);
}
