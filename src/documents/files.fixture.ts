import AdmZip from "adm-zip";
import { Document, HeadingLevel, Packer, Paragraph, Table, TableCell, TableRow } from "docx";
import PdfKit from "pdfkit";

export const PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==",
  "base64",
);

type Page = readonly string[] | null | ((pdf: PDFKit.PDFDocument) => void);

/** A PDF with the given paragraphs on each page. A page that is null holds only a picture, and a function draws one. */
export async function pdfOf(pages: readonly Page[], userPassword?: string): Promise<Buffer> {
  const pdf = new PdfKit({ autoFirstPage: false, userPassword });
  for (const page of pages) {
    pdf.addPage();
    if (!page) pdf.image(PIXEL, 0, 0, { width: 600 });
    else if (typeof page === "function") page(pdf);
    else for (const paragraph of page) pdf.text(paragraph).moveDown();
  }
  pdf.end();
  const chunks: Buffer[] = [];
  for await (const chunk of pdf) chunks.push(chunk as Buffer);
  return Buffer.concat(chunks);
}

/** A Word file. A line that starts with "# " is a heading, and a list is a table's row. */
export async function wordOf(lines: readonly (string | readonly string[])[]): Promise<Buffer> {
  const children = lines.map((line) => {
    if (typeof line !== "string") {
      const cells = line.map((text) => new TableCell({ children: [new Paragraph(text)] }));
      return new Table({ rows: [new TableRow({ children: cells })] });
    }
    return new Paragraph(line.startsWith("# ") ? { text: line.slice(2), heading: HeadingLevel.HEADING_1 } : line);
  });
  return Packer.toBuffer(new Document({ sections: [{ children }] }));
}

/** An Office file whose main part links to each of the others by the type that is its name, such as "footnotes". */
export function officeFile(main: string, linked: Readonly<Record<string, string | Buffer>> = {}): Buffer {
  const links = (types: readonly string[]): Buffer =>
    Buffer.from(
      `<Relationships>${types.map((type) => `<Relationship Id="${type}" Type="x/${type}" Target="${type}.xml"/>`).join("")}</Relationships>`,
    );
  const zip = new AdmZip();
  zip.addFile("_rels/.rels", links(["officeDocument"]));
  zip.addFile("_rels/officeDocument.xml.rels", links(Object.keys(linked)));
  for (const [type, xml] of Object.entries({ officeDocument: main, ...linked }))
    zip.addFile(`${type}.xml`, Buffer.from(xml));
  return zip.toBuffer();
}

/** A workbook of one sheet. */
export function workbookFile(rows: readonly (readonly (string | number)[])[]): Buffer {
  const cell = (value: string | number): string =>
    typeof value === "number" ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  return officeFile('<workbook><sheets><sheet name="Sheet1" r:id="worksheet"/></sheets></workbook>', {
    worksheet: `<worksheet><sheetData>${rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData></worksheet>`,
  });
}
