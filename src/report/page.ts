import { capitalised } from "../core/language.js";
import { SHARING_NOTICES, type Sharing } from "../core/sharing.js";
import { drawHeat } from "../drawings/heat.js";
import { drawIntervals } from "../drawings/intervals.js";
import { drawLines } from "../drawings/lines.js";
import { type Content, type Markup, markup } from "../drawings/markup.js";
import { drawPanels } from "../drawings/panels.js";
import { drawStrips } from "../drawings/strips.js";
import {
  type Block,
  type Cell,
  type ListItem,
  type Marked,
  type PlainReport,
  type Report,
  type RichText,
  type Section,
  type SpeechBlock,
  splitItem,
  type Table,
  type TextSpan,
  type Tone,
  toSpans,
} from "./blocks.js";
import { HANDOUT_STYLE, PAGE_STYLE } from "./page-style.js";

const SIGNS: Readonly<Record<Tone, string>> = { passed: "✓", failed: "✕", unknown: "?" };
const [SHORT, LONG] = [14, 28];

const RIGHT_TO_LEFT = /([\p{sc=Arabic}\p{sc=Hebrew}]+(?:[^\p{L}“”]+[\p{sc=Arabic}\p{sc=Hebrew}]+)*)/u;

/** An Arabic or Hebrew name in an English sentence would otherwise pull the figures after it to its other side. */
function isolateScripts(text: string): Content {
  return text.split(RIGHT_TO_LEFT).map((part, at) => (at % 2 === 1 ? markup`<bdi>${part}</bdi>` : part));
}

function renderMarked({ tone, text }: Marked): Markup {
  return markup`<span class="result ${tone}"><span aria-hidden="true">${SIGNS[tone]}</span> ${text}</span>`;
}

function renderCell(cell: Cell): Content {
  if (typeof cell === "string") return isolateScripts(cell);
  return "tone" in cell
    ? renderMarked(cell)
    : markup`${isolateScripts(cell.text)} <small>${isolateScripts(cell.note)}</small>`;
}

function classifyLength(cell: Cell): string {
  const texts = typeof cell === "string" ? [cell] : [cell.text, "note" in cell ? cell.note : ""];
  const length = Math.max(...texts.map((text) => text.length));
  return length <= SHORT ? "short" : length > LONG ? "long" : "medium";
}

/** On a phone each row becomes a card, whose cells name their columns. */
function renderTable({ columns, rows, figures, total }: Table): Markup {
  const row = ([name = "", ...cells]: readonly Cell[]): Markup =>
    markup`<tr><th scope="row" class="${classifyLength(name)}">${renderCell(name)}</th>${cells.map((cell, at) => markup`<td class="${classifyLength(cell)}" data-column="${columns[at + 1]}">${renderCell(cell)}</td>`)}</tr>\n`;
  return markup`<div class="scroll"><table class="grid-table${figures && " figures"}"><thead><tr>${columns.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${rows.map(row)}</tbody>${total && markup`<tfoot>${row(total)}</tfoot>`}</table></div>\n`;
}

function renderSpan(span: TextSpan): Content {
  if (typeof span === "string") return isolateScripts(span);
  if ("strong" in span) return markup`<b>${isolateScripts(span.strong)}</b>`;
  if ("emphasis" in span) return markup`<i>${isolateScripts(span.emphasis)}</i>`;
  if ("code" in span) return markup`<code>${span.code}</code>`;
  if ("small" in span) return markup`<small>${renderText(span.small)}</small>`;
  return "link" in span ? markup`<a href="${span.href}">${span.link}</a>` : renderMarked(span);
}

function renderText(text: RichText): Content {
  return toSpans(text).map(renderSpan);
}

function renderItem(item: ListItem): Content {
  const { text, blocks } = splitItem(item);
  return [renderText(text), blocks.map(renderBlock)];
}

function renderList(items: readonly ListItem[], numbered = false): Content {
  const tag = numbered ? "ol" : "ul";
  return items.length > 0 && markup`<${tag}>${items.map((item) => markup`<li>${renderItem(item)}</li>\n`)}</${tag}>\n`;
}

function renderSpeech({ speaker, text, number, anchor, direction, warning, footnote }: SpeechBlock): Markup {
  const id = number !== undefined && `${anchor ?? "speech"}-${number}`;
  return markup`<article ${id ? markup`class="said" id="${id}"` : markup`class="said chair"`}>
<header><b>${speaker}</b><small>${id && markup`<a href="#${id}">${number}</a> · `}${capitalised(direction)}</small>${warning && markup`<small class="mark">${capitalised(warning)}</small>`}</header>
<div><p class="words" dir="auto">${text}</p>${footnote && markup`<p class="aside">${footnote}</p>`}</div></article>\n`;
}

function renderBlock(block: Block): Content {
  switch (block.kind) {
    case "text":
      return markup`<p>${renderText(block.text)}</p>\n`;
    case "aside":
      return markup`<p class="aside">${renderText(block.text)}</p>\n`;
    case "background":
      return markup`<p class="situation">${renderText(block.text)}</p>\n`;
    case "heading": {
      const { level = 3, id, text } = block;
      return markup`<h${level} ${id && markup`id="${id}" `}dir="auto">${text}</h${level}>\n`;
    }
    case "list":
      return renderList(block.items, block.numbered);
    case "facts":
      return markup`<dl>${block.facts.map(({ label, items }) => markup`<dt>${label}</dt><dd>${items.map((item) => markup`<div>${renderItem(item)}</div>`)}</dd>\n`)}</dl>\n`;
    case "quote":
      return markup`<blockquote><span dir="auto">“${block.text}”</span><cite>${renderText(block.source)}</cite></blockquote>`;
    case "tiles":
      return markup`<ul class="tiles${block.boxed && " boxed"}">${block.tiles.map((tile) => markup`<li>${renderText(tile)}</li>`)}</ul>\n`;
    case "check":
      return markup`<div class="check">${renderMarked(block.result)}<div><p>${block.claim}</p>${renderList(block.evidence)}</div></div>\n`;
    case "speech":
      return renderSpeech(block);
    case "note":
      return markup`<div class="note${block.private && " private"}"><p>${renderText(block.text)}</p>${renderList(block.items ?? [])}</div>\n`;
    case "picture":
      return markup`<figure>${block.svg}</figure>\n`;
    case "for-terminal":
      return markup`<div class="for-terminal">${block.blocks.map(renderBlock)}</div>\n`;
    case "commands":
      return markup`<pre>${block.lines.join("\n")}</pre>\n`;
    case "table":
      return renderTable(block);
    case "intervals":
      return drawIntervals(block.plot);
    case "panels":
      return markup`<figure class="scroll panels">${drawPanels(block.plot)}</figure>\n`;
    case "strips":
      return drawStrips(block.plot);
    case "heat":
      return drawHeat(block.plot);
    case "lines":
      return markup`<div class="multiples">${block.plots.map((plot) => markup`<div><h3 dir="auto">${plot.title}</h3>${drawLines(plot)}</div>`)}</div>\n`;
    case "folded":
      return markup`<details><summary>${isolateScripts(block.summary)}</summary>${block.blocks.map(renderBlock)}</details>\n`;
  }
}

function renderOpening({ opening, brief, sections }: Report): Markup {
  const { kicker, title, situation, headline, detail, trust, doubted, blocks = [] } = opening;
  const notes = brief.map(
    ({ section, label, text }) => markup`<dt><a href="#${section}">${label}</a></dt><dd>${isolateScripts(text)}</dd>\n`,
  );
  return markup`<header><p class="kicker">${kicker}</p>
<h1 dir="auto">${title}</h1>
${situation && markup`<p class="situation" dir="auto">${situation}</p>`}
<div class="answer${(doubted || trust.tone === "failed") && " failed"}"><h2>${headline}</h2><p>${isolateScripts(detail)}</p><p class="trust">${renderMarked(trust)}</p></div>
${blocks.map(renderBlock)}${notes.length > 0 && markup`<dl class="brief">${notes}</dl>`}
<nav>${sections.map(({ id }) => markup`<a href="#${id}">${capitalised(id)}</a>`)}</nav></header>\n`;
}

function renderSection({ id, kicker, heading, blocks }: Section): Markup {
  return markup`<section id="${id}"><p class="kicker">${kicker}</p><h2>${isolateScripts(heading)}</h2>\n${blocks.map(renderBlock)}</section>\n`;
}

function renderDocument(title: string, sharing: Sharing | undefined, style: Content, body: Content): Markup {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${sharing === "private" && "Private: "}${title}</title>
<style>${style}
</style>
</head>
<body>
${sharing && markup`<p class="sharing ${sharing}">${SHARING_NOTICES[sharing]}</p>\n`}${body}
</body>
</html>
`;
}

/** A report as one printable file that loads nothing and runs nothing. `kind` ends the window's title. */
export function renderPage(report: Report, kind = "study"): Markup {
  const { sharing, opening, sections } = report;
  const body = [renderOpening(report), sections.map(renderSection)];
  return renderDocument(`${opening.title}: ${kind}`, sharing, PAGE_STYLE, body);
}

/** The same for a short report that is set closely, to be carried into a room. The appendix is left out of print. */
export function renderHandout({ title, sharing, blocks }: PlainReport, appendix: readonly Block[]): Markup {
  const body = markup`<main><h1 dir="auto">${title}</h1>\n${blocks.map(renderBlock)}</main>
<section class="appendix">${appendix.map(renderBlock)}</section>`;
  return renderDocument(title, sharing, [PAGE_STYLE, HANDOUT_STYLE], body);
}
