import { type ArchivePart, readArchive } from "./archive.js";
import { writeFormula } from "./formula.js";
import { toTableBlocks } from "./grid.js";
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
import { countItem, type NumberingLevel } from "./numbering.js";
import { addMargins, joinBlocks, type TextBlock } from "./passages.js";
import { child, children, type Element, findAll, innerText, isTrue } from "./xml.js";

type ListCounts = (number | undefined)[];

interface OdtReader {
  readonly file: string;
  readonly open: (path: string) => ArchivePart;
  /** By element name and style name, since a list's style and a paragraph's may share a name. */
  readonly styles: ReadonlyMap<string, Element>;
  readonly changes: Map<string | undefined, Element>;
  /** The tracked changes that have started and not yet ended. */
  readonly changing: Map<string | undefined, string | undefined>;
  /** The counts of each list by its id, and of the last list of each style. */
  readonly lists: Map<string, ListCounts>;
  readonly outline: { readonly levels: readonly NumberingLevel[]; readonly counts: ListCounts };
  readonly controls: ReadonlyMap<string | undefined, Element>;
}

interface OdtContext extends TextStyle {
  readonly font?: string;
  readonly list?: { readonly style: string; readonly counts: ListCounts; readonly depth: number };
}

const MAX_REPEATS = 100;

export function readOpenDocument(file: string, bytes: Uint8Array): TextBlock[] {
  return readArchive(file, bytes, (open) => {
    const [content, layout] = [open("content.xml").root, open("styles.xml").root];
    const body = child(content, "body", "text");
    if (!body) throw new Error("The archive holds no text document.");
    const collectStyles = (part: Element | undefined): Map<string, Element> =>
      new Map(
        [child(layout, "styles"), child(part, "automatic-styles")]
          .flatMap((each) => children(each))
          .map((style) => [`${style.name} ${style.attributes.name}`, style]),
      );
    const byId = (elements: Element[]): Map<string | undefined, Element> =>
      new Map(elements.map((each) => [each.attributes.id, each]));
    const reading: OdtReader = {
      file,
      open,
      styles: collectStyles(content),
      changes: byId(children(child(body, "tracked-changes"))),
      changing: new Map(),
      lists: new Map(),
      outline: { levels: readLevels(child(layout, "styles", "outline-style")), counts: [] },
      controls: byId(children(child(body, "forms", "form"))),
    };
    const margin = (kind: string): TextBlock[] =>
      findAll(child(layout, "master-styles"), kind, `${kind}-first`, `${kind}-left`)
        .filter(({ attributes }) => attributes.display !== "false")
        .flatMap((each) => readBlocks({ ...reading, styles: collectStyles(layout) }, children(each), {}));
    return addMargins(margin("header"), readBlocks(reading, children(body), {}), margin("footer"));
  });
}

function readLevels(style: Element | undefined): NumberingLevel[] {
  return children(style).map(({ attributes: given }, at) => {
    const shown = Math.min(at + 1, Number(given["display-levels"] ?? 1));
    const numbers = Array.from({ length: shown }, (_, index) => `%${at + 2 - shown + index}`).join(".");
    const format = given["num-format"] ?? "";
    const template = given["num-list-format"] ?? `${given["num-prefix"] ?? ""}${numbers}${given["num-suffix"] ?? ""}`;
    const start = Number(given["start-value"] ?? 1);
    return { format, template: format === "" ? "" : template, start, isLegal: isTrue(given["is-legal"]) };
  });
}

function readBlocks(reading: OdtReader, elements: readonly Element[], around: OdtContext): TextBlock[] {
  return elements.flatMap((element): TextBlock[] => {
    const { name, attributes } = element;
    if (name === "tracked-changes" || name.endsWith("-source") || name === "change-info") return [];
    if (name === "list") return readList(reading, element, around);
    if (name === "table") return readTable(reading, element, around);
    if (!/^(?:p|h|frame|change|change-start|change-end)$/.test(name)) {
      const hidden = around.hidden || attributes.display === "none";
      return readBlocks(reading, children(element), { ...around, hidden });
    }
    const { levels, counts } = reading.outline;
    const isNumbered = name === "h" && !around.list && !around.deleted && !isTrue(attributes["is-list-header"]);
    const level = Math.min(10, Number(attributes["outline-level"]) || 1);
    const label = isNumbered ? countItem(counts, levels, level - 1) : "";
    const boxes: TextBlock[] = [];
    const text = readInline(reading, element, { ...around, list: undefined }, boxes);
    return [{ text: `${label} ${text}`, isHeading: name === "h" }, ...boxes];
  });
}

function readList(reading: OdtReader, list: Element, around: OdtContext): TextBlock[] {
  const { id, "style-name": own, "continue-list": continued, "continue-numbering": continues } = list.attributes;
  const style = own ?? around.list?.style ?? "";
  const earlier = reading.lists.get(continued ?? (isTrue(continues) ? `style ${style}` : ""));
  const { counts = earlier ?? [], depth = 0 } = around.list ?? {};
  if (!around.list && !around.deleted)
    for (const key of [id, `style ${style}`]) if (key) reading.lists.set(key, counts);
  return children(list).flatMap((item) => {
    const contents = children(item).filter(({ name }) => name !== "number" && name !== "soft-page-break");
    const levels = readLevels(reading.styles.get(`list-style ${item.attributes["style-override"] ?? style}`));
    if (item.attributes["start-value"]) counts[depth] = Number(item.attributes["start-value"]) - 1;
    const isNumbered = item.name === "list-item" && contents[0]?.name !== "list" && !around.deleted;
    const label = isNumbered ? countItem(counts, levels, depth) : "";
    const [first, ...rest] = readBlocks(reading, contents, { ...around, list: { style, counts, depth: depth + 1 } });
    return first ? [{ ...first, text: first.text.trim() && `${label} ${first.text}` }, ...rest] : [];
  });
}

function readTable(reading: OdtReader, table: Element, around: OdtContext): TextBlock[] {
  const rows = findAll(table, "table-row").map((row) =>
    children(row, "table-cell").map((cell) => ({
      blocks: readBlocks(reading, children(cell), { ...around, list: undefined }),
      across:
        Number(cell.attributes["number-columns-spanned"] ?? 1) *
        Math.min(MAX_REPEATS, Number(cell.attributes["number-columns-repeated"] ?? 1)),
      down: Number(cell.attributes["number-rows-spanned"] ?? 1),
    })),
  );
  return toTableBlocks(reading.file, rows);
}

function readInline(reading: OdtReader, node: Element | string, around: OdtContext, boxes: TextBlock[]): string {
  if (typeof node === "string") {
    const changing = [...reading.changing.values()];
    const look = { ...around, inserted: changing.includes("insertion") };
    return markStyle(decodeSymbolFont(node, around.font), changing.includes("deletion") ? { deleted: true } : look);
  }
  const { name, attributes } = node;
  const inner = (parent: Element | undefined, look: TextStyle = {}): string =>
    joinBlocks(readBlocks(reading, children(parent), look));
  switch (name) {
    case "s":
    case "tab":
    case "line-break":
      return " ";
    case "number":
    case "ruby-text":
      return "";
    case "note": {
      const label = `${attributes["note-class"]} ${innerText(child(node, "note-citation"))}`;
      return ` [${label}]${markAside(label, inner(child(node, "note-body")))}`;
    }
    case "annotation":
      return markComment(innerText(child(node, "creator")), inner(node));
    case "change": {
      const deletion = child(reading.changes.get(attributes["change-id"]), "deletion");
      reading.changes.delete(attributes["change-id"]);
      const text = inner(deletion, { deleted: true });
      return findAll(deletion, "p", "h").length > 1 ? text : text.slice(1);
    }
    case "change-start":
      reading.changing.set(attributes["change-id"], children(reading.changes.get(attributes["change-id"]))[0]?.name);
      return "";
    case "change-end":
      reading.changing.delete(attributes["change-id"]);
      return "";
    case "fieldmark":
    case "control":
      return readField(reading.controls.get(attributes.control) ?? node);
    case "frame":
    case "custom-shape":
    case "rect":
    case "g":
      boxes.push(...readBlocks(reading, children(node), { hidden: around.hidden }));
      return readEmbedded(reading, node);
    default: {
      const look = applyStyle(reading, attributes["style-name"], around);
      return node.children.map((each) => readInline(reading, each, look, boxes)).join("");
    }
  }
}

function readField(field: Element): string {
  const { type = "", "current-state": state, "current-selected": selected, "current-value": value } = field.attributes;
  const values = (name: string): string[] =>
    children(field).flatMap(({ attributes }) => (attributes.name === name ? (attributes.value ?? "") : []));
  if (type.endsWith("DROPDOWN")) return values("Dropdown_ListEntry")[Number(values("Dropdown_Selected")[0] ?? 0)] ?? "";
  if (!type.endsWith("CHECKBOX") && field.name !== "checkbox" && field.name !== "radio")
    return value ?? markUnread("a form control");
  const isTicked = state === "checked" || isTrue(selected) || isTrue(values("Checkbox_Checked")[0]);
  return `${isTicked ? TICKED : UNTICKED} ${field.attributes.label ?? ""}`;
}

function readEmbedded({ open }: OdtReader, frame: Element): string {
  const title = innerText(child(frame, "title") ?? child(frame, "desc"));
  const object = child(frame, "object") ?? child(frame, "object-ole");
  if (!object) return child(frame, "image") ? markUnread("a picture", title) : "";
  const root = children(object)[0] ?? open(`${object.attributes.href?.replace(/^\.\/|\/$/g, "")}/content.xml`).root;
  if (root?.name === "math") return writeFormula(root);
  return markUnread(child(root, "body", "chart") ? "a chart" : "an embedded file", title);
}

function applyStyle({ styles }: OdtReader, name: string | undefined, around: OdtContext): OdtContext {
  let given: Element["attributes"] = {};
  for (let depth = 0; name !== undefined && depth < 20; depth++) {
    const style = styles.get(`style ${name}`);
    given = { ...child(style, "text-properties")?.attributes, ...given };
    name = style?.attributes["parent-style-name"];
  }
  const { "text-line-through-style": line, "text-position": position, display, "font-name": font } = given;
  return {
    ...around,
    struck: line === undefined ? around.struck : line !== "none",
    raised: position === undefined ? around.raised : position.startsWith("super") || Number.parseFloat(position) > 0,
    hidden: around.hidden || display === "none",
    font: font ?? around.font,
  };
}
