import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { getPlace } from "../core/document.js";
import { PIXEL, pdfOf, wordOf } from "./files.fixture.js";
import { MAX_CHARACTERS, MAX_FILE_BYTES } from "./limits.js";
import { PASSAGE_CHARACTERS } from "./passages.js";
import { parseDocument, readDocument } from "./read.js";

const LONG = "The ferry company pays the rent in advance and keeps the berth in good repair at its own cost. "
  .repeat(3)
  .trim();

async function placed(name: string, contents: Uint8Array | string) {
  const document = await parseDocument(name, contents);
  return document.passages.map((passage) => [getPlace(document, passage), passage.text]);
}

describe("reading a document", { timeout: 60_000 }, () => {
  it("numbers the paragraphs of plain text, however its lines end", async () => {
    const expected = [
      ["a.txt, paragraph 1", "Rent is due in June."],
      ["a.txt, paragraph 2", "- No subletting"],
      ["a.txt, paragraph 3", "- No pets"],
    ];
    const text = "Rent is due\nin June.\n \n\n- No subletting\n- No pets\n";
    for (const saved of [
      text,
      `\ufeff${text.replaceAll("\n", "\r\n")}`,
      text.replaceAll("\n", "\r"),
      `\u001b[32m${text}`,
    ]) {
      expect(await placed("a.txt", saved)).toEqual(expected);
    }
  });

  it("gives Markdown's words without their marks, under their headings", async () => {
    const text =
      "Draft.\n\n# Plan\n## Cost\nIt is **40 <k>** & rising.\n\n| Year | Rent |\n|-|-|\n| 2027 | 90 |\n\n- one\n  - two";
    expect(await placed("a.MD", text)).toEqual([
      ["a.MD, paragraph 1", "Draft."],
      ["a.MD, under “Plan”", "Plan"],
      ["a.MD, under “Cost”", "It is 40 <k> & rising."],
      ["a.MD, under “Cost”", "Year | Rent"],
      ["a.MD, under “Cost”", "2027 | 90"],
      ["a.MD, under “Cost”", "one"],
      ["a.MD, under “Cost”", "two"],
    ]);
  });

  it("reads Word's headings and tables", async () => {
    expect(await placed("a.docx", await wordOf(["# Terms", "Rent & rates.", ["2027", "90"]]))).toEqual([
      ["a.docx, under “Terms”", "Rent & rates."],
      ["a.docx, under “Terms”", "2027 | 90"],
    ]);
  });

  it("joins a PDF's lines into paragraphs, each with its page", async () => {
    expect(await placed("a.pdf", await pdfOf([[LONG, "Signed."], [], ["The end."]]))).toEqual([
      ["a.pdf, page 1", LONG],
      ["a.pdf, page 1", "Signed."],
      ["a.pdf, page 3", "The end."],
    ]);
  });

  it("names the scanned pages of a PDF that also has text", async () => {
    expect((await parseDocument("a.pdf", await pdfOf([[LONG], null, []]))).unreadPages).toEqual([2]);
  });

  it("takes neither a stamp on every page nor letters drawn as shapes for text", async () => {
    const stamp = (page: number) => `Signed electronically, envelope 4C1E-77A0-B2D9-55F3, sheet ${page} of this bundle`;
    const scan = (page: number) => (pdf: PDFKit.PDFDocument) => pdf.text(stamp(page)).image(PIXEL, { width: 400 });
    const outlines = (pdf: PDFKit.PDFDocument) => {
      for (let letter = 0; letter < 30; letter++) pdf.circle(72 + letter * 9, 90, 4).fill();
    };
    await expect(parseDocument("a.pdf", await pdfOf([scan(1), scan(2)]))).rejects.toThrow("scanned");
    expect((await parseDocument("a.pdf", await pdfOf([[stamp(1), LONG], scan(2)]))).unreadPages).toEqual([2]);
    expect((await parseDocument("a.pdf", await pdfOf([[LONG], outlines]))).unreadPages).toEqual([2]);
  });

  it("keeps the formatting that changes what a sentence says", async () => {
    expect(await placed("a.md", "Rent is ~~40~~ 90.")).toEqual([["a.md, paragraph 1", "Rent is (struck out: 40) 90."]]);
    expect(await placed("a.html", "10<sup>6</sup> litres")).toEqual([["a.html, paragraph 1", "10^6 litres"]]);
  });

  it("splits a long paragraph without losing a character", async () => {
    const word = fc.constantFrom("Rent. ", "berth ", "x".repeat(300), "港口。", "😀".repeat(250));
    await fc.assert(
      fc.asyncProperty(fc.array(word, { minLength: 1, maxLength: 300, size: "max" }), async (words) => {
        const texts = (await parseDocument("a.txt", words.join(""))).passages.map(({ text }) => text);
        expect(texts.join("").replaceAll(" ", "")).toBe(words.join("").replaceAll(" ", ""));
        expect(texts.filter((text) => text.length > PASSAGE_CHARACTERS || /\p{Cs}/u.test(text))).toEqual([]);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it("reads a file under its own name, and says why it cannot", async () => {
    const folder = await mkdtemp(join(tmpdir(), "documents-"));
    onTestFinished(() => rm(folder, { recursive: true }));
    await writeFile(join(folder, "plan.txt"), "Go.");
    expect(await readDocument(join(folder, "plan.txt"))).toEqual({
      name: "plan.txt",
      passages: [{ text: "Go.", paragraph: 1 }],
    });
    await expect(readDocument(join(folder, "gone.txt"))).rejects.toThrow("there is no such file");
    await expect(readDocument(folder)).rejects.toThrow("it is a folder");
  });

  it.each<[string, string, () => Promise<Uint8Array | string> | Uint8Array | string]>([
    ["scanned", "a.pdf", () => pdfOf([null, null])],
    ["encrypted", "a.pdf", () => pdfOf([[LONG]], "open sesame")],
    ["encrypted", "a.docx", () => Buffer.from("d0cf11e0a1b11ae1", "hex")],
    ["damaged", "a.pdf", async () => (await pdfOf([[LONG]])).subarray(0, 200)],
    ["damaged", "a.docx", async () => (await wordOf([LONG])).subarray(0, 2000)],
    ["format", "a.doc", () => Buffer.from("d0cf11e0a1b11ae1", "hex")],
    ["format", "a.png", () => Buffer.from("89504e470d0a1a0a", "hex")],
    ["empty", "a.pdf", () => ""],
    ["empty", "a.pdf", () => pdfOf([[]])],
    ["empty", "a.txt", () => " \n\n"],
    ["too-large", "a.txt", () => "a".repeat(MAX_CHARACTERS + 1)],
    ["too-large", "a.pdf", () => new Uint8Array(MAX_FILE_BYTES + 1)],
  ])("refuses as %s: %s", async (code, name, contents) => {
    await expect(parseDocument(name, await contents())).rejects.toMatchObject({
      code: `input.document-${code}`,
      message: expect.stringContaining(name),
    });
  });
});
