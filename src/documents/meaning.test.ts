import { describe, expect, it } from "vitest";
import { describeUnread } from "../core/document.js";
import { officeFile, pdfOf } from "./files.fixture.js";
import { parseDocument } from "./read.js";

async function read(name: string, bytes: Buffer): Promise<string[]> {
  const document = await parseDocument(name, bytes);
  expect(describeUnread([document])).toEqual([]);
  return document.passages.map(({ text }) => text);
}

describe("a Word file keeps", () => {
  const run = (text: string) => `<w:r><w:t>${text}</w:t></w:r>`;
  const readWord = (body: string, linked = {}) =>
    read("a.docx", officeFile(`<w:document><w:body>${body}</w:body></w:document>`, linked));

  it("its tick boxes", async () => {
    const box = (checked: number, sign: string, label: string) =>
      `<w:p><w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="${checked}"/></w14:checkbox></w:sdtPr>` +
      `<w:sdtContent>${run(sign)}</w:sdtContent></w:sdt>${run(` ${label}`)}</w:p>`;
    expect(await readWord(box(0, "☐", "Crane") + box(1, "☒", "Fuel"))).toEqual(["☐ Crane", "☒ Fuel"]);
  });

  it("the clause numbers that a style gives", async () => {
    const styles = `<w:styles><w:style w:type="paragraph" w:styleId="Clause"><w:pPr><w:numPr><w:numId w:val="4"/></w:numPr></w:pPr></w:style></w:styles>`;
    const numbering = `<w:numbering><w:abstractNum w:abstractNumId="2"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="4"><w:abstractNumId w:val="2"/></w:num></w:numbering>`;
    const body = ["Moor here.", "Pay dues."].map(
      (text) => `<w:p><w:pPr><w:pStyle w:val="Clause"/></w:pPr>${run(text)}</w:p>`,
    );
    expect(await readWord(body.join(""), { styles, numbering })).toEqual(["1. Moor here.", "2. Pay dues."]);
  });

  it("a merged cell's value in each of its rows", async () => {
    const cell = (text: string, merge = "") => `<w:tc><w:tcPr>${merge}</w:tcPr><w:p>${run(text)}</w:p></w:tc>`;
    const first = cell("May") + cell("500", '<w:vMerge w:val="restart"/>') + cell("20");
    const second = cell("June") + cell("", "<w:vMerge/>") + cell("35");
    expect(await readWord(`<w:tbl><w:tr>${first}</w:tr><w:tr>${second}</w:tr></w:tbl>`)).toEqual([
      "May | 500 | 20",
      "June | 500 | 35",
    ]);
  });

  it("its formulas", async () => {
    const formula = "<m:oMath><m:r><m:t>D = 40 × t</m:t></m:r></m:oMath>";
    expect(await readWord(`<w:p>${run("Dues are ")}${formula}${run(" a day.")}</w:p>`)).toEqual([
      "Dues are D = 40 × t a day.",
    ]);
  });
});

describe("a PDF keeps", { timeout: 60_000 }, () => {
  const readPage = async (draw: (pdf: PDFKit.PDFDocument) => void) => read("a.pdf", await pdfOf([draw]));

  it("the values of its form", async () => {
    const texts = await readPage((pdf) => {
      pdf.font("Helvetica").initForm().text("Daily dues:", 72, 100);
      pdf.formText("dues", 150, 96, 80, 18, { value: "1,250" });
    });
    expect(texts).toEqual(["Daily dues: 1,250"]);
  });

  it("one copy of words that are printed twice to look bold", async () => {
    const texts = await readPage((pdf) => pdf.text("Berths:", 72, 100).text("45", 114, 100).text("45", 114.3, 100));
    expect(texts).toEqual(["Berths: 45"]);
  });

  it("its tables' empty cells", async () => {
    const rows = [
      ["Ship", "Loads", "Unloads"],
      ["Tern", "70", ""],
      ["Gull", "", "70"],
    ];
    const texts = await readPage((pdf) => {
      for (const [down, row] of rows.entries())
        for (const [across, cell] of row.entries()) pdf.text(cell, 72 + 120 * across, 100 + 20 * down);
    });
    expect(texts).toEqual(["Ship | Loads | Unloads", "Tern | 70 |", "Gull | | 70"]);
  });

  it("a struck-out clause apart from one that stands", async () => {
    const texts = await readPage((pdf) => pdf.text("The port dredges.", { strike: true }).text("The ferry dredges."));
    expect(texts.join(" ")).toBe("(struck out: The port dredges.) The ferry dredges.");
  });

  it("Chinese in a font that is not embedded", async () => {
    const line = "泊位费每日四十元。";
    const texts = await readPage((pdf) => {
      const glyphs = pdf.ref({
        Type: "Font",
        Subtype: "CIDFontType0",
        BaseFont: "STSong-Light",
        CIDSystemInfo: { Registry: new String("Adobe"), Ordering: new String("GB1"), Supplement: 0 },
      });
      const font = pdf.ref({
        Type: "Font",
        Subtype: "Type0",
        BaseFont: "STSong-Light",
        Encoding: "UniGB-UCS2-H",
        DescendantFonts: [glyphs],
      });
      for (const each of [glyphs, font]) each.end("");
      pdf.page.fonts.Song = font;
      const codes = Buffer.from(line, "utf16le").swap16().toString("hex");
      pdf.addContent(`BT /Song 12 Tf 1 0 0 -1 72 100 Tm <${codes}> Tj ET`);
    });
    expect(texts).toEqual([line]);
  });
});
