import {
  Document,
  HeadingLevel,
  type IRunOptions,
  Packer,
  Paragraph,
  Table,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
} from "docx";
import { SHARING_NOTICES } from "../core/sharing.js";
import { type Block, type Cell, type PlainReport, type RichText, splitItem, toSpans } from "./blocks.js";

/** In twentieths of a point: 2 cm, and what that leaves of an A4 page's width. */
const [MARGIN, WIDTH] = [1134, 9638];
const FAINT: IRunOptions = { size: 16, color: "66615A" };
const HEADINGS = { 2: HeadingLevel.HEADING_1, 3: HeadingLevel.HEADING_2, 4: HeadingLevel.HEADING_3 };

function createRun(text: string, style: IRunOptions): TextRun {
  // XML cannot hold most control characters, and Word refuses a file that has one.
  return new TextRun({ ...style, text: text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ") });
}

/** A link leads to a place in the page or in another file, so here it is only a mark. */
function renderText(text: RichText, style: IRunOptions = {}): TextRun[] {
  return toSpans(text).flatMap((span) => {
    if (typeof span === "string") return createRun(span, style);
    if ("small" in span) return renderText(span.small, { ...style, ...FAINT, superScript: true });
    if ("strong" in span) return createRun(span.strong, { ...style, bold: true });
    if ("emphasis" in span) return createRun(span.emphasis, { ...style, italics: true });
    if ("link" in span) return createRun(span.link, style);
    return "code" in span ? createRun(span.code, style) : createRun(span.text, { ...style, ...FAINT, bold: true });
  });
}

function renderRow(cells: readonly Cell[], bold: boolean): TableRow {
  const margins = { top: 40, left: 80, right: 80 };
  const children = cells.map((cell) => {
    const words = renderText(typeof cell === "string" ? cell : cell.text, { bold });
    return new TableCell({ margins, children: [new Paragraph({ children: words })] });
  });
  return new TableRow({ children, tableHeader: bold, cantSplit: true });
}

function renderBlock(block: Block): (Paragraph | Table)[] {
  switch (block.kind) {
    case "text":
      return [new Paragraph({ children: renderText(block.text) })];
    case "aside":
      return [new Paragraph({ children: renderText(block.text, FAINT) })];
    case "note":
      return [new Paragraph({ children: renderText(block.text), shading: { fill: "F4F1E9" } })];
    case "heading":
      return [new Paragraph({ children: renderText(block.text), heading: HEADINGS[block.level ?? 3], keepNext: true })];
    case "list":
      return block.items.map(
        (item) => new Paragraph({ children: renderText(splitItem(item).text), bullet: { level: 0 } }),
      );
    case "table": {
      const rows = [renderRow(block.columns, true), ...block.rows.map((row) => renderRow(row, false))];
      const columnWidths = block.columns.map(() => Math.floor(WIDTH / block.columns.length));
      return [new Table({ rows, columnWidths, width: { size: WIDTH, type: WidthType.DXA } }), new Paragraph({})];
    }
    default:
      throw new RangeError(`A block of the kind "${block.kind}" cannot be written for Word.`);
  }
}

/** A report of paragraphs, flat lists and tables as a Word file, in base64. */
export function renderWord({ title, sharing, blocks }: PlainReport): Promise<string> {
  const children = [
    new Paragraph({ children: renderText(title), heading: HeadingLevel.TITLE }),
    ...(sharing ? renderBlock({ kind: "aside", text: SHARING_NOTICES[sharing] }) : []),
    ...blocks.flatMap(renderBlock),
  ];
  const styles = {
    document: { run: { font: "Calibri", size: 20 }, paragraph: { spacing: { after: 80 } } },
    title: { run: { size: 36 } },
    heading1: { run: { size: 24, bold: true, color: "27493C" }, paragraph: { spacing: { before: 160, after: 60 } } },
  };
  const margin = { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN };
  const sections = [{ properties: { page: { margin } }, children }];
  return Packer.toBase64String(new Document({ creator: "Dissensus", styles: { default: styles }, sections }));
}
