import { type ArchivePart, openMainPart, readArchive } from "./archive.js";
import { nameDrawing } from "./drawing.js";
import { writeFormula } from "./formula.js";
import { type GridCell, toTableBlocks } from "./grid.js";
import {
  decodeSymbolFont,
  markAside,
  markComment,
  markStyle,
  markUnread,
  type TextStyle,
  TICKED,
  UNTICKED,
} from "./marks.js";
import { addMargins, joinBlocks, type TextBlock } from "./passages.js";
import { getSetting, readWordStyles, type WordStyles } from "./word-styles.js";
import { child, children, type Element, findAll, innerText, isEnabled } from "./xml.js";

interface WordReader {
  readonly file: string;
  readonly styles: WordStyles;
  /** The footnotes, endnotes and comments that the text has not yet referred to, by kind and id. */
  readonly notes: Map<string, Element>;
  readonly noteCounts: { footnote: number; endnote: number };
}

/** What a fragment of text inherits from the elements around it. */
interface WordContext extends TextStyle {
  readonly lineage: readonly Element[];
  readonly font?: string;
  /** Receives the paragraphs of text boxes, which follow the paragraph that they are anchored in. */
  readonly boxes: TextBlock[];
}

export function readWord(file: string, bytes: Uint8Array): TextBlock[] {
  return readArchive(file, bytes, (open) => {
    const main = openMainPart(open, "document");
    const notes = ["footnotes", "endnotes", "comments"].flatMap((kind) => children(main.linked(kind)[0]?.root));
    const reading: WordReader = {
      file,
      styles: readWordStyles(main),
      notes: new Map(notes.map((note) => [`${note.name} ${note.attributes.id}`, note])),
      noteCounts: { footnote: 0, endnote: 0 },
    };
    const body = readBlocks(reading, child(main.root, "body"), {});
    // A reply to a comment may have no reference of its own in the text.
    for (const note of reading.notes.values())
      if (note.name === "comment") body.push({ text: readNote(reading, note), part: "comments" });
    const margin = (kind: string): TextBlock[] =>
      findShown(main, kind).flatMap(({ root }) => readBlocks(reading, root, {}));
    return addMargins(margin("header"), body, margin("footer"));
  });
}

/** Word keeps a header for the first or the even pages after it is switched off. */
function findShown(main: ArchivePart, kind: string): ArchivePart[] {
  const hasEven = isEnabled(child(main.linked("settings")[0]?.root, "evenAndOddHeaders"));
  const sections = findAll(main.root, "sectPr");
  const hasFirst = sections.some((section) => isEnabled(child(section, "titlePg")));
  return sections
    .flatMap((section) => children(section, `${kind}Reference`))
    .filter(({ attributes: { type } }) => (type === "first" ? hasFirst : type !== "even" || hasEven))
    .flatMap(({ attributes }) => main.linked(attributes.id));
}

function trackChange(name: string, look: TextStyle): TextStyle {
  if (name === "del" || name === "moveFrom") return { ...look, deleted: true };
  return name === "ins" || name === "moveTo" ? { ...look, inserted: true } : look;
}

function readBlocks(reading: WordReader, parent: Element | undefined, look: TextStyle): TextBlock[] {
  return children(parent).flatMap((element): TextBlock[] => {
    if (element.name === "p") return readParagraph(reading, element, look);
    if (element.name === "altChunk") return [{ text: markUnread("an embedded file") }];
    if (element.name === "AlternateContent") return readBlocks(reading, children(element)[0], look);
    if (element.name !== "tbl") return readBlocks(reading, element, trackChange(element.name, look));
    return toTableBlocks(
      reading.file,
      findAll(element, "tr").map((row) => readRow(reading, row, look)),
    );
  });
}

function readRow(reading: WordReader, row: Element, outer: TextStyle): GridCell[] {
  const look = child(row, "trPr", "del") ? { ...outer, deleted: true } : outer;
  const skipped = Number(getSetting(row, "trPr", "gridBefore") ?? 0);
  const cells = findAll(row, "tc").map((cell) => ({
    blocks: readBlocks(reading, cell, look),
    across: Number(getSetting(cell, "tcPr", "gridSpan") ?? 1),
    continues: child(cell, "tcPr", "vMerge") && getSetting(cell, "tcPr", "vMerge") !== "restart",
  }));
  return skipped > 0 ? [{ blocks: [], across: skipped }, ...cells] : cells;
}

function readParagraph(reading: WordReader, paragraph: Element, look: TextStyle): TextBlock[] {
  const properties = child(paragraph, "pPr");
  const lineage = reading.styles.lineage(getSetting(properties, "pStyle"));
  const isGone = child(properties, "rPr", "del") ?? child(properties, "rPr", "moveFrom");
  const label =
    isGone || isEnabled(child(properties, "rPr", "vanish")) ? "" : reading.styles.count(properties, lineage);
  const boxes: TextBlock[] = [];
  const text = readInline(reading, paragraph, { ...look, lineage, boxes });
  const outline = [paragraph, ...lineage].map((each) => getSetting(each, "pPr", "outlineLvl")).find(Boolean);
  const isHeading = outline ? outline !== "9" : /^(?:title|heading \d)$/i.test(getSetting(lineage[0], "name") ?? "");
  return [{ text: text.trim() === "" ? "" : `${label} ${text}`, isHeading }, ...boxes];
}

function readInline(reading: WordReader, element: Element, around: WordContext): string {
  const inside = (next: WordContext, parent: Element | undefined = element): string =>
    children(parent)
      .map((each) => readInline(reading, each, next))
      .join("");
  const { name, attributes } = element;
  switch (name) {
    case "t":
    case "delText":
      return markStyle(decodeSymbolFont(innerText(element), around.font), around);
    case "sym":
      return markStyle(decodeSymbolFont(String.fromCharCode(Number(`0x${attributes.char}`)), attributes.font), around);
    case "tab":
    case "ptab":
    case "br":
    case "cr":
      return " ";
    case "noBreakHyphen":
      return markStyle("-", around);
    case "r":
      return inside(formatRun(reading, element, around));
    case "oMath":
    case "oMathPara":
      return markStyle(writeFormula(element), around);
    case "ffData":
      return markStyle(readFormField(element), around);
    case "sdt": {
      const box = child(element, "sdtPr", "checkbox");
      if (box) return markStyle(isEnabled(child(box, "checked")) ? TICKED : UNTICKED, around);
      return isEnabled(child(element, "sdtPr", "showingPlcHdr"))
        ? `[not filled in: ${inside(around)}]`
        : inside(around);
    }
    case "footnoteReference":
    case "endnoteReference":
    case "commentReference": {
      const key = `${name.replace("Reference", "")} ${attributes.id}`;
      const note = reading.notes.get(key);
      reading.notes.delete(key);
      return note ? readNote(reading, note, around) : "";
    }
    case "drawing":
    case "pict":
    case "object": {
      const look = { deleted: around.deleted, hidden: around.hidden };
      for (const box of findAll(element, "txbxContent")) around.boxes.push(...readBlocks(reading, box, look));
      const watermarks = findAll(element, "textpath").map(({ attributes }) => attributes.string ?? "");
      return around.deleted ? "" : watermarks.join(" ") + nameDrawing(element);
    }
    // The same thing twice, for new and for old programs. Only the old form of an emoji is text.
    case "AlternateContent":
      return inside(around, children(element).at(child(element, "Choice", "symEx") ? -1 : 0));
    default:
      return name.endsWith("Pr") || name === "rt" ? "" : inside({ ...around, ...trackChange(name, {}) });
  }
}

function formatRun({ styles }: WordReader, run: Element, around: WordContext): WordContext {
  const style = getSetting(run, "rPr", "rStyle");
  const sources = [run, ...(style ? styles.lineage(style) : []), ...around.lineage];
  const property = (name: string): Element | undefined =>
    sources.map((source) => child(source, "rPr", name)).find(Boolean);
  return {
    ...around,
    struck: isEnabled(property("strike")) || isEnabled(property("dstrike")),
    hidden: around.hidden || isEnabled(property("vanish")),
    raised: property("vertAlign")?.attributes.val === "superscript",
    font: property("rFonts")?.attributes.ascii,
  };
}

/** The tick boxes and drop-down lists of Word's older forms, which hold no text of their own. */
function readFormField(field: Element): string {
  const box = child(field, "checkBox");
  if (box) return isEnabled(child(box, "checked") ?? child(box, "default")) ? TICKED : UNTICKED;
  const list = child(field, "ddList");
  return (
    getSetting(children(list, "listEntry")[Number(getSetting(list, "result") ?? getSetting(list, "default") ?? 0)]) ??
    ""
  );
}

function readNote(reading: WordReader, note: Element, { deleted }: TextStyle = {}): string {
  const text = joinBlocks(readBlocks(reading, note, { deleted }));
  if (note.name !== "footnote" && note.name !== "endnote") return markComment(note.attributes.author, text);
  const label = `${note.name} ${++reading.noteCounts[note.name]}`;
  return ` [${label}]${markAside(label, text)}`;
}
