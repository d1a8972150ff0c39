import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeUnread, getPlace } from "../core/document.js";
import { findQuotation, formatPassage, listPlacedPassages, listPortions } from "../mind/passages.js";
import { officeFile, PIXEL, pdfOf, workbookFile } from "./files.fixture.js";
import { MAX_UNPACKED_BYTES } from "./limits.js";
import { parseDocument } from "./read.js";
import { readWorkbook } from "./workbook.js";

// The files in `cases` were made for these tests with python-docx, python-pptx, openpyxl, ReportLab and LibreOffice.
const saved = (name: string) => readFileSync(new URL(`cases/${name}`, import.meta.url));

async function read(name: string, contents: Uint8Array | string = saved(name)) {
  const document = await parseDocument(name, contents);
  return {
    document,
    texts: document.passages.map(({ text }) => text),
    placed: document.passages.map((passage) => `${getPlace({ name: "" }, passage)}: ${passage.text}`),
    unread: describeUnread([document]),
  };
}

const run = (text: string, format = "") => `<w:r><w:rPr>${format}</w:rPr><w:t>${text}</w:t></w:r>`;
const word = (body: string, linked = {}) => officeFile(`<w:document><w:body>${body}</w:body></w:document>`, linked);

describe("documents keep their meaning", { timeout: 60_000 }, () => {
  it.each(["docx", "odt", "rtf"])("one lease, saved as .%s", async (extension) => {
    const { texts, placed, unread } = await read(`lease.${extension}`);
    for (const expected of [
      "1. one\n1.1 one.one\n(a) a\n(i) i\nbetween\n(b) b\n1.2 one.two",
      "(deleted: gone clause)",
      "1. restart one\n2. restart two",
      "第一条 甲方\n第二条 乙方",
      "yearly dropdown\n☒ sym on ☐ sym off ☒ font on",
      "Rent is (deleted: 900) (inserted: 950) (struck out: struck dstruck) (hidden: hidden) 10^6",
      "Commented clause.\n(comment by Ann: We cannot accept this.)",
      "2027 | 12,000 | 900\n2028 | 12,000 | 1,400\nTotal | Total | 2,300",
    ])
      expect(texts.join("\n")).toContain(expected);
    expect([placed[0], placed.at(-1)]).toEqual(["header: DRAFT subject to contract", "footer: Footer words"]);
    expect(unread).toContain(`Not read in lease.${extension}: a picture (under “Article II Term”).`);
  });

  it("reads Word's legal numbers, old tick boxes, fractions and text boxes", async () => {
    expect((await read("lease.docx")).texts).toEqual(
      expect.arrayContaining([
        ...["2. two", "3. three shared abstract", "Section 2.01 s2.01"],
        ...["☒ legacy on", "Formula ((a+1)/(b^2))", "In a box"],
      ]),
    );
  });

  it("puts a footnote after its paragraph", async () => {
    const footnotes = `<w:footnotes><w:footnote w:id="7"><w:p>${run("Without tax.")}</w:p></w:footnote></w:footnotes>`;
    const body = `<w:p>${run("Rent is 900")}<w:r><w:footnoteReference w:id="7"/></w:r>${run(" a month.")}</w:p>`;
    const expected = ["Rent is 900 [footnote 1] a month.", "(footnote 1: Without tax.)"];
    expect((await read("a.docx", word(body, { footnotes }))).texts).toEqual(expected);
    const rtf = String.raw`{\rtf1 Rent is 900{\super\chftn}{\footnote\pard{\super\chftn} Without tax.} a month.}`;
    expect((await read("a.rtf", rtf)).texts).toEqual(expected);
  });

  it("shows a tracked change of one digit as a change of the whole amount", async () => {
    const change = `<w:del><w:r><w:delText>2</w:delText></w:r></w:del><w:ins>${run("5")}</w:ins>`;
    const { texts } = await read("a.docx", word(`<w:p>${run("It is 1")}${change}${run(",000.")}</w:p>`));
    expect(texts).toEqual(["It is (deleted: 12,000) (inserted: 15,000)."]);
  });

  it("lets no sentence of a struck-out clause be quoted as if it stood", async () => {
    const clause = `One falls. The landlord pays for all. ${"and so on ".repeat(200)}Three falls.`;
    const { document, texts } = await read("a.docx", word(`<w:p>${run(clause, "<w:strike/>")}</w:p>`));
    expect(findQuotation("The landlord pays for all", listPlacedPassages([document]))?.text).toMatch(
      /^\(struck out: The landlord/,
    );
    expect(texts.filter((text) => !text.startsWith("(struck out: "))).toEqual([]);
  });

  it("reads a PDF's columns, wrapped and merged cells, and names its chart", async () => {
    const { texts, unread } = await read("columns.pdf");
    expect(texts[1]).toMatch(
      /^(?:The left sentence number \d says that the tenant shall keep the berth in good repair\. ?){3}$/,
    );
    expect(texts[3]).toMatch(/^(?:The right sentence[^.]+\. ?){3}$/);
    expect(texts).toEqual(
      expect.arrayContaining([
        "Repairs to the roof and the gutters of the shop | Due within thirty days of the notice | 900 |",
        "Rates | | | 1,200",
        "2028 | 12,000 | 1,400",
        "Text (struck out: gone now.) (struck out: And this) stays underlined.",
      ]),
    );
    expect(unread).toEqual(["Not read in columns.pdf: a drawing or a chart (page 1)."]);
  });

  it("reads a PDF's fields, annotations, covered words and sideways pages", async () => {
    const { texts, unread } = await read("marked-up.pdf");
    for (const expected of [
      "The rent is 4,750 per month.\n☒ Water | ☐ Heat\nPay | Yearly\n☐ Yes | ☒ No\nGuarantor: [not filled in]",
      "The (struck out: landlord) pays for the roof. Notice: (hidden: 30) 60\n(comment by Ann: Not agreed.)",
      "☒ drawn on | ☐ drawn off\n(hidden: white words)",
      "Line 6 twice over. Line 7 twice over.\n",
      "Harbour Authority | 900 |\nFerry Company | | 900",
      "The tenant shall pay the rent on the first day of each month",
      "Sideways | Two\nA | B",
    ])
      expect(texts.join("\n")).toContain(expected);
    expect(unread).toEqual(["Not read in marked-up.pdf: an attachment “side.txt” (attachments)."]);
  });

  it("names a picture on a page that also has text", async () => {
    const page = (pdf: PDFKit.PDFDocument) =>
      pdf.text("The rent is set out below. ".repeat(3)).image(PIXEL, { width: 300 });
    expect((await read("a.pdf", await pdfOf([page]))).unread).toEqual(["Not read in a.pdf: a picture (page 1)."]);
  });
});

describe("the files that offices have", { timeout: 60_000 }, () => {
  it("reads slides with their notes", async () => {
    const { placed, unread } = await read("deck.pptx");
    expect(placed).toEqual([
      ...["slide 1: Plan", "slide 1: Close the mill", "slide 1: Keep the shop (struck out: for ever)"],
      "notes of slide 1: Do not mention layoffs.",
      ...["slide 3: Year | Rent", "slide 3: 2027 | 900", "slide 3: 2028 | 900", "slide 4: (hidden: Hidden)"],
    ]);
    expect(unread).toEqual([
      "Not read in deck.pptx: a picture “pic.png” (slide 2).",
      "Not read in deck.pptx: a chart (slide 3).",
    ]);
  });

  it("reads a workbook's values as they are shown", async () => {
    const { placed, unread } = await read("book.xlsx");
    expect(placed).toEqual(
      expect.arrayContaining([
        "sheet “Rent”, row 1: Schedule",
        "sheet “Rent”, row 4: 2027-03-01 | £12,000.00 | 9% | (struck out: old)",
        "sheet “Rent”, row 4: (comment: Too high)",
        "sheet “Rent”, row 5: 2028-03-01 | £12,000.00 | (1,235) | TRUE",
        "sheet “Rent”, row 7: (hidden: secret row)",
        "sheet “Old”, row 2: (hidden: x)",
      ]),
    );
    expect(unread[0]).toBe("Not read in book.xlsx: a formula with no saved result (sheet “Rent”, row 6).");
    expect(readWorkbook("book.xlsx", saved("book.xlsx"))[0]?.rows[3]?.cells[2]).toEqual({
      text: "(1,235)",
      value: -1234.5,
    });
  });

  it("shows a long table's first row with each portion of it", async () => {
    const rows = Array.from({ length: 300 }, (_, at) => [`Unit ${at}`, 900]);
    const { document } = await read("a.xlsx", workbookFile([["Unit", "Rent"], ...rows]));
    const portions = listPortions(listPlacedPassages([document]), 300);
    expect(portions.length).toBeGreaterThan(2);
    for (const portion of portions) expect(formatPassage(portion)).toContain("Unit | Rent");
  });

  it.each([
    'Party,Owes,Owed\nTenant,"1,5",\nLandlord,,"9,5"\n',
    "Party;Owes;Owed\r\nTenant;1,5;\r\nLandlord;;9,5\r\n;;\r\n",
    "\ufeffsep=;\nParty;Owes;Owed\nTenant;1,5;\nLandlord;;9,5",
    "Party\tOwes\tOwed\rTenant\t1,5\t\rLandlord\t\t9,5",
  ])("reads CSV by rows, whatever parts its cells (%#)", async (text) => {
    expect((await read("a.csv", text)).placed).toEqual([
      "row 1: Party | Owes | Owed",
      "row 2: Tenant | 1,5",
      "row 3: Landlord | | 9,5",
    ]);
  });

  it("reads a web page as it is shown", async () => {
    const html = `<style>.c1{text-decoration:line-through} @media print{p{display:none}}</style><script>x()</script>
      <h1>Terms</h1><ol type=a start=2><li><p>Rent <span class=c1>900</span><li>Water <input type=checkbox checked></ol>
      <p hidden>Old</p><img src=a.png alt=Plan><img width=1>
      <table><tr><td>2027<td rowspan=2>12,000<td>900<tr><td>2028<td>1,400</table>`;
    const { texts, unread } = await read("a.html", html);
    expect(texts).toEqual([
      ...["b. Rent (struck out: 900)", "c. Water ☒", "(hidden: Old)"],
      ...["2027 | 12,000 | 900", "2028 | 12,000 | 1,400"],
    ]);
    expect(unread).toEqual(["Not read in a.html: a picture “Plan” (under “Terms”)."]);
  });

  it("reads mail with its attachments, and names those that it cannot read", async () => {
    const attach = (name: string, bytes: Buffer) =>
      `--b\nContent-Type: application/octet-stream\nContent-Disposition: attachment; filename="${name}"\nContent-Transfer-Encoding: base64\n\n${bytes.toString("base64")}\n`;
    const mail = `From: Ann <ann@example.com>\nSubject: =?utf-8?Q?Caf=C3=A9?=\nContent-Type: multipart/mixed; boundary=b\n\n--b
Content-Type: text/plain; charset=windows-1252\nContent-Transfer-Encoding: quoted-printable\n\nIt=92s =A3900.
${attach("terms.pdf", await pdfOf([["Rent is due on Fridays."]]))}${attach("plan.png", PIXEL)}--b--`;
    const { placed, unread } = await read("a.eml", mail);
    expect(placed.slice(0, 4)).toEqual([
      ...["header: From: Ann <ann@example.com>", "header: Subject: Café", "paragraph 1: It’s £900."],
      "attachment “terms.pdf”, page 1: Rent is due on Fridays.",
    ]);
    expect(unread).toEqual([expect.stringMatching(/is a picture.*\(attachment “plan.png”\)/)]);
  });

  it("reads mail whose lines end in a carriage return, and lists with no-break spaces", async () => {
    expect((await read("a.eml", "Subject: Rent\r\rIt is 900.\r")).texts).toEqual(["Subject: Rent", "It is 900."]);
    for (const name of ["a.md", "a.txt"])
      expect((await read(name, "1.\u00a0Pay.\n2.\u00a0Insure.")).texts).toEqual(["1. Pay.", "2. Insure."]);
  });

  it("reads RTF's code pages, and its tick boxes as Word writes them", async () => {
    const box = (state: string) =>
      String.raw`{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\fftype1${state}}}}{\fldrslt}}`;
    const rtf = String.raw`{\rtf1\ansicpg1252{\fonttbl{\f0 Arial;}{\f1\fcharset134 SimSun;}}\'a39 {\f1\'d7\'e2} \u8364? ${box("\\ffres25\\ffdefres1")} ${box("\\ffres0")}}`;
    expect((await read("a.doc", rtf)).texts).toEqual(["£9 租 € ☒ ☐"]);
  });

  it.each(["xls", "ppt", "msg", "ods", "zip", "jpg", "mp4"])("refuses .%s by name", async (extension) => {
    await expect(read(`a.${extension}`, PIXEL)).rejects.toMatchObject({
      code: "input.document-format",
      message: expect.stringContaining(`(.${extension})`),
    });
  });

  it("refuses a file that unpacks to too much, whatever size it claims", async () => {
    const padding = Buffer.alloc(MAX_UNPACKED_BYTES + 1, " ");
    const bomb = word("", { styles: padding });
    await expect(read("a.docx", bomb)).rejects.toThrow("50 MB when unpacked");
    const size = Buffer.alloc(4);
    size.writeUInt32LE(padding.length);
    for (let at = bomb.indexOf(size); at >= 0; at = bomb.indexOf(size)) bomb.writeUInt32LE(100, at);
    await expect(read("a.docx", bomb)).rejects.toThrow("damaged");
    const pdf = Buffer.concat([Buffer.from("%PDF-1.4\n1 0 obj <<>> stream\n"), deflateSync(padding)]);
    await expect(read("a.pdf", pdf)).rejects.toThrow("50 MB when unpacked");
  });

  it.each(["lease.docx", "lease.odt", "lease.rtf", "book.xlsx", "deck.pptx", "marked-up.pdf"])(
    "reads a corrupted %s or refuses it by name",
    async (name) => {
      const corruptions = fc.array(fc.tuple(fc.nat(saved(name).length - 1), fc.nat(255)), { minLength: 1 });
      await fc.assert(
        fc.asyncProperty(corruptions, async (changes) => {
          const bytes = saved(name);
          for (const [at, byte] of changes) bytes[at] = byte;
          const outcome = await parseDocument(name, bytes).then(
            () => "read",
            (error) => error.code,
          );
          expect(outcome).toMatch(/^(?:read$|input\.document-)/);
        }),
        { seed: 1, numRuns: 6 },
      );
    },
  );
});
