import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from "parse5";
import { writeFormula } from "./formula.js";
import { toTableBlocks } from "./grid.js";
import { markStyle, markUnread, type TextStyle, TICKED, UNTICKED } from "./marks.js";
import { formatNumber } from "./numbering.js";
import type { TextBlock } from "./passages.js";
import { checkTree, children, type Element, findAll, innerText } from "./xml.js";

const BLOCK =
  /^(?:p|div|li|ul|ol|dl|dt|dd|pre|blockquote|h[1-6]|hr|section|article|aside|header|footer|main|nav|form|fieldset|figure|figcaption|caption|address|details|summary|center|td|th)$/;
const NO_TEXT = /^(?:title|script|style|template|xml|rt|datalist|ix:header)$/;
const EMBEDDED = new Map(
  Object.entries({
    ...{ img: "a picture", svg: "a drawing", canvas: "a drawing", video: "a video", audio: "a recording" },
    ...{ iframe: "an embedded page", object: "an embedded file", embed: "an embedded file" },
  }),
);
const LIST_STYLES = new Map(
  Object.entries({
    "lower-alpha": "a",
    "lower-latin": "a",
    "upper-alpha": "A",
    "lower-roman": "i",
    "upper-roman": "I",
  }),
);

/** The paragraphs, headings and table rows of a web page. */
export function readHtml(file: string, html: string): TextBlock[] {
  const root = parseHtml(file, html);
  const rules = readStyleSheets(root);

  function readBlocks(parent: Element, outer: TextStyle): TextBlock[] {
    const blocks: TextBlock[] = [];
    let [text, label] = ["", ""];
    function flush(isHeading = false): void {
      if (text.trim() !== "") blocks.push({ text: label + text, isHeading });
      if (text.trim() !== "") label = "";
      text = "";
    }

    function visit(node: Element | string, around: TextStyle): void {
      if (typeof node === "string") text += markStyle(node, around);
      if (typeof node === "string" || NO_TEXT.test(node.name)) return;
      const look = applyStyle(node, findStyle(node), around);
      const own = readLeaf(node);
      if (own !== undefined) text += EMBEDDED.has(node.name) ? own : markStyle(own, look);
      else if (node.name === "table") {
        flush();
        for (const caption of children(node, "caption")) visit(caption, look);
        for (const block of readTable(node, look)) blocks.push(block);
      } else {
        if (BLOCK.test(node.name)) flush();
        const labels = node.name === "ol" ? numberItems(node, findStyle(node)) : undefined;
        for (const each of node.children) {
          label = labels?.get(each) ?? label;
          visit(each, look);
        }
        if (BLOCK.test(node.name)) flush(/^h\d$/.test(node.name));
        if (labels) label = "";
      }
    }

    visit(parent, outer);
    flush();
    return blocks;
  }

  function readTable(table: Element, look: TextStyle): TextBlock[] {
    const rows = findAll(table, "tr").map((row) =>
      findAll(row, "td", "th").map((cell) => ({
        blocks: readBlocks(cell, applyStyle(row, findStyle(row), look)),
        across: Number(cell.attributes.colspan ?? 1),
        down: Number(cell.attributes.rowspan ?? 1),
      })),
    );
    return toTableBlocks(file, rows);
  }

  function findStyle({ name, attributes }: Element): string {
    const classes = attributes.class?.split(/\s+/).flatMap((each) => [`.${each}`, `${name}.${each}`]) ?? [];
    return [...[name, ...classes, `#${attributes.id}`].map((key) => rules.get(key)), attributes.style].join(";");
  }

  return readBlocks(root, {});
}

/** As a browser parses it, since pages leave tags open and rely on its rules for closing them. */
function parseHtml(file: string, html: string): Element {
  let [count, depth] = [0, 0];
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush: () => checkTree(file, ++count, ++depth),
    onItemPop: () => void depth--,
  };
  function convert(node: DefaultTreeAdapterTypes.Node): Element | string {
    if (!("childNodes" in node)) return "value" in node ? node.value : "";
    const attributes = Object.fromEntries("attrs" in node ? node.attrs.map(({ name, value }) => [name, value]) : []);
    return { name: node.nodeName, attributes, children: node.childNodes.map(convert) };
  }
  // In XHTML these may close themselves. HTML would take the rest of the page for their contents.
  const closed = html.replace(/<(script|style|title|textarea|iframe)\b([^<>]*)\/>/gi, "<$1$2></$1>");
  return convert(parse(closed, { treeAdapter, scriptingEnabled: false })) as Element;
}

/** The page's own rules for one tag, class or id, which is how word processors export struck-out and hidden text. */
function readStyleSheets(root: Element): Map<string, string> {
  const rules = new Map<string, string>();
  const sheet = findAll(root, "style").map(innerText).join("\n");
  let depth = 0;
  let selectors = "";
  for (const [, text = "", brace] of sheet.replace(/\/\*.*?(?:\*\/|$)|<!--|-->/gs, "").matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === "{" && depth++ === 0) selectors = text.slice(text.lastIndexOf(";") + 1);
    if (brace !== "}" || depth === 0 || --depth > 0) continue;
    const kept = text.match(/(?<![\w-])(?:display|visibility|text-decoration|vertical-align|list-style)[^;]{0,60}/g);
    for (const selector of kept ? selectors.split(",") : []) rules.set(selector.trim(), kept?.join(";") ?? "");
  }
  return rules;
}

function applyStyle({ name, attributes }: Element, style: string, around: TextStyle): TextStyle {
  const display = [...style.matchAll(/display\s*:\s*([\w-]+)/gi)].at(-1)?.[1];
  return {
    deleted: around.deleted || name === "del",
    inserted: around.inserted || name === "ins",
    struck: around.struck || name === "s" || name === "strike" || /line-through/i.test(style),
    hidden: around.hidden || "hidden" in attributes || display === "none" || /visibility\s*:\s*hidden/i.test(style),
    raised: around.raised || name === "sup" || /vertical-align\s*:\s*super/i.test(style),
  };
}

/** What stands for an element whose children are not simply text. */
function readLeaf(element: Element): string | undefined {
  const { name, attributes } = element;
  const embedded = EMBEDDED.get(name);
  // A picture of one pixel is a spacer, or tracks who opens the page.
  if (embedded) return Number.parseFloat(attributes.width ?? "") <= 1 ? "" : markUnread(embedded, attributes.alt);
  if (name === "br") return " ";
  if (name === "math") return writeFormula(element);
  if (name === "select") {
    const options = findAll(element, "option");
    const chosen = options.filter((option) => "selected" in option.attributes);
    return ` ${(chosen.length > 0 ? chosen : options.slice(0, 1)).map(innerText).join(", ")} `;
  }
  if (name !== "input") return undefined;
  if (/^(?:checkbox|radio)$/i.test(attributes.type ?? "")) return ` ${"checked" in attributes ? TICKED : UNTICKED} `;
  return /^(?:hidden|password)$/i.test(attributes.type ?? "") ? "" : ` ${attributes.value ?? ""} `;
}

function numberItems(list: Element, style: string): Map<Element | string, string> {
  const named = /list-style(?:-type)?\s*:\s*([\w-]+)/.exec(style)?.[1] ?? "";
  const format = LIST_STYLES.get(named) ?? list.attributes.type ?? "1";
  const items = children(list, "li");
  const step = "reversed" in list.attributes ? -1 : 1;
  let number = Number(list.attributes.start ?? (step < 0 ? items.length : 1)) - step;
  return new Map(
    items.map((item) => {
      number = Number(item.attributes.value ?? number + step);
      return [item, `${formatNumber(number, format)}. `];
    }),
  );
}
