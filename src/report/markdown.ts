import { SHARING_NOTICES, type Sharing } from "../core/sharing.js";
import {
  type Block,
  type Cell,
  type ListItem,
  type PlainReport,
  type Report,
  type RichText,
  type SpeechBlock,
  splitItem,
  type Table,
  type TextSpan,
  toSpans,
} from "./blocks.js";
import { escapeMarkdown, escapeMarkdownLines, fenceCode, fenceInlineCode } from "./escape-markdown.js";
import { simplifyBlock } from "./simplify.js";

/** The paragraph under a file's title that says who may be given it. */
function renderSharing(sharing: Sharing): string {
  return sharing === "private" ? `**${SHARING_NOTICES.private}**` : `*${SHARING_NOTICES.shareable}*`;
}

type FlatSpan = Exclude<TextSpan, { small: RichText }>;

/** Markdown has no small print. */
function flattenSpans(text: RichText): FlatSpan[] {
  return toSpans(text).flatMap((span) =>
    typeof span !== "string" && "small" in span ? flattenSpans(span.small) : [span],
  );
}

function renderSpan(span: FlatSpan): string {
  const enclose = (mark: string, words: string): string =>
    escapeMarkdown(words) && `${mark}${escapeMarkdown(words)}${mark}`;
  if (typeof span === "string") {
    const [before, after] = [/^\s/u.test(span), /\s$/u.test(span)].map((space) => (space ? " " : ""));
    return escapeMarkdown(span) ? `${before}${escapeMarkdown(span)}${after}` : `${before}`;
  }
  if ("strong" in span) return enclose("**", span.strong);
  if ("emphasis" in span) return enclose("*", span.emphasis);
  if ("code" in span) return fenceInlineCode(span.code);
  return "link" in span ? `[${escapeMarkdown(span.link)}](${span.href})` : enclose("*", span.text);
}

/** Neighbouring strings are escaped as one, since two harmless halves can make markup together. */
function renderText(text: RichText): string {
  const spans: FlatSpan[] = [];
  for (const span of flattenSpans(text)) {
    const last = spans.at(-1);
    if (typeof span === "string" && typeof last === "string") spans[spans.length - 1] = last + span;
    else spans.push(span);
  }
  // An exclamation mark would turn the link after it into an image.
  const join = (line: string, next: string): string => (next.startsWith("[") ? line.replace(/!$/, "\\!") : line) + next;
  return spans.map(renderSpan).reduce(join, "").trim();
}

function renderCell(cell: Cell): string {
  if (typeof cell === "string") return escapeMarkdown(cell);
  const note = "note" in cell && cell.note !== "" ? ` (${escapeMarkdown(cell.note)})` : "";
  return escapeMarkdown(cell.text) + note;
}

function renderTable({ columns, rows, figures, total }: Table): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const rule = columns.map((_, at) => (figures && at > 0 ? "---:" : "---"));
  const body = total ? [...rows, total] : rows;
  return [line(columns.map(renderCell)), line(rule), ...body.map((row) => line(row.map(renderCell)))].join("\n");
}

function renderItem(item: ListItem, marker: string): string {
  const { text, blocks } = splitItem(item);
  const nested = blocks.flatMap((block) =>
    renderBlock(block)
      .filter(Boolean)
      .map((part) => (block.kind === "list" || block.kind === "quote" ? `\n${part}` : `\n\n${part}`)),
  );
  return marker + renderText(text) + nested.join("").replace(/\n(?!\n)/g, `\n${" ".repeat(marker.length)}`);
}

export function renderSpeakerLabel(speaker: string): string {
  return `**${escapeMarkdown(speaker)}:**`;
}

/** Every line of a speech carries its speaker's name, so that no line can pass for someone else's. */
function renderSpeech(speech: SpeechBlock): string[] {
  const { speaker, text, number, direction, warning, footnote } = speech;
  const label = renderSpeakerLabel(speaker);
  const about = [[number, direction].filter(Boolean).join(", "), warning].filter(Boolean).join("; ");
  const anchor = number === undefined ? "" : ` <a id="${speech.anchor ?? "speech"}-${number}"></a>`;
  const opening = about ? `${label} ${renderSpan({ emphasis: `(${about})` })}` : label;
  const lines = escapeMarkdownLines(text).map((line, at) =>
    at === 0 ? `${opening} ${line}${anchor}` : `${label} ${line}`,
  );
  return [...lines, renderSpan({ emphasis: footnote ?? "" })];
}

/** The paragraphs of a block. */
function renderBlock(block: Block): string[] {
  switch (block.kind) {
    case "text":
    case "aside":
    case "background":
      return [renderText(block.text)];
    case "heading":
      // A number cannot start a list inside a heading, so it needs no escape there.
      return [`${"#".repeat(block.level ?? 3)} ${escapeMarkdown(block.text).replace(/^(\d+)\\\./, "$1.")}`];
    case "list":
      return [block.items.map((item, at) => renderItem(item, block.numbered ? `${at + 1}. ` : "- ")).join("\n")];
    case "quote":
      return [`> ${renderText([`“${block.text}” (`, ...toSpans(block.source), ")"])}`];
    case "speech":
      return renderSpeech(block);
    case "note":
      return [
        [`> ${renderText(block.text)}`, ...(block.items ?? []).map((item) => `> - ${escapeMarkdown(item)}`)].join("\n"),
      ];
    case "for-terminal":
      return block.blocks.flatMap((each) => renderBlock(each));
    case "commands":
      return [fenceCode(block.lines)];
    case "table":
      return [renderTable(block)];
    case "picture":
      return [`![${escapeMarkdown(block.description)}](${block.file})`];
    case "panels":
      return [`![${escapeMarkdown(block.plot.description)}](${block.file})`];
    default:
      return simplifyBlock(block).flatMap(renderBlock);
  }
}

function flattenReport({ opening, brief, sections }: Report): Block[] {
  return [
    { kind: "text", text: `${opening.kicker}.` },
    { kind: "text", text: opening.situation ?? "" },
    { kind: "text", text: [{ strong: `${opening.headline}.` }, ` ${opening.detail}`] },
    { kind: "text", text: opening.trust.text },
    ...(opening.blocks ?? []),
    { kind: "facts", facts: brief.map(({ label, text }) => ({ label, items: [text] })) },
    ...sections.flatMap(({ kicker, heading, blocks }): Block[] => [
      { kind: "heading", level: 2, text: `${kicker} · ${heading}` },
      ...blocks,
    ]),
  ];
}

export function renderMarkdown(report: Report | PlainReport): string {
  const [title, blocks] =
    "opening" in report ? [report.opening.title, flattenReport(report)] : [report.title, report.blocks];
  const paragraphs = [
    `# ${escapeMarkdown(title)}`,
    report.sharing && renderSharing(report.sharing),
    ...blocks.flatMap(renderBlock),
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}
