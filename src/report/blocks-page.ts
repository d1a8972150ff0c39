import { capitalised } from "../core/language.js";
import { heatTable } from "../drawings/heat.js";
import { intervalPlot } from "../drawings/intervals.js";
import { linePlot } from "../drawings/lines.js";
import { type Content, type Markup, markup } from "../drawings/markup.js";
import { panelPlot } from "../drawings/panels.js";
import { PLOT_STYLE } from "../drawings/plot-style.js";
import type { Block, Cell, Marked, StudyReport, Table, Tone } from "./blocks.js";
import { page, section } from "./page.js";

const STYLE = markup`${PLOT_STYLE}
.answer .trust { margin-top: 0.8rem; padding-top: 0.7rem; border-top: 1px solid var(--rule); }
.answer.failed { border-color: var(--bad); color: inherit; }
.brief { grid-template-columns: 7rem minmax(0, 1fr); margin: 1.4rem 0 0; }
.brief a { color: inherit; text-decoration-color: var(--rule); }
pre { margin: 0 0 0.8rem; padding: 0.6rem 0.9rem; background: var(--wash); font-size: 0.82rem; white-space: pre-wrap; }
.grid-table:not(.figures) tbody th.long { width: 26%; }
.grid-table td.long { min-width: 12rem; }
.answer .result { font-size: 0.92rem; white-space: normal; }
.grid-table td small, .grid-table th small { display: block; font-size: 0.76rem; line-height: 1.35; }
.grid-table thead th { vertical-align: bottom; }
.grid-table tbody th { min-width: 8rem; }
.grid-table .long { overflow-wrap: anywhere; }
.grid-table .short { white-space: nowrap; }
.panels svg { min-width: 40rem; }
.multiples { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); gap: 0 2.5rem; }
.multiples > div { display: grid; grid-row: span 2; grid-template-rows: subgrid; break-inside: avoid; }
.multiples h3 { align-self: end; margin: 1rem 0 0; font-size: 1rem; }
details { border-bottom: 1px solid var(--rule); }
details details { margin-left: 1rem; }
details + p { margin-top: 0.8rem; }
details table { margin-top: 0; }
details tr:last-child > * { border-bottom-color: transparent; }
details thead tr:last-child > * { border-bottom-color: var(--rule); }
summary { padding: 0.55rem 0; font: 0.9rem/1.4 var(--sans); cursor: pointer; }
@media screen and (max-width: 40rem) {
  .brief { grid-template-columns: minmax(0, 1fr); }
  .grid-table:not(.figures) tbody .long { width: auto !important; }
  .grid-table thead { position: absolute; clip-path: inset(50%); width: 1px; height: 1px; overflow: hidden; }
  .grid-table tbody tr { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0.4rem 1rem; padding: 0.7rem 0; border-bottom: 1px solid var(--rule); }
  .grid-table tbody tr > * { padding: 0; border: 0; text-align: start; }
  .grid-table tbody th { font-weight: 600; }
  .grid-table tbody th, .grid-table .long { grid-column: 1 / -1; }
  .grid-table td:empty { display: none; }
  .grid-table td::before { content: attr(data-column); display: block; color: var(--faded); font-size: 0.72rem; }
}
@media print { details::details-content { content-visibility: visible; } }`;

const SIGNS: Readonly<Record<Tone, string>> = { passed: "✓", failed: "✕", unknown: "?" };
const [SHORT, LONG] = [14, 28];

const RIGHT_TO_LEFT = /([\p{sc=Arabic}\p{sc=Hebrew}]+(?:[^\p{L}“”]+[\p{sc=Arabic}\p{sc=Hebrew}]+)*)/u;

/** An Arabic or Hebrew name in an English sentence would otherwise pull the figures after it to its other side. */
function isolated(text: string): Content {
  return text.split(RIGHT_TO_LEFT).map((part, at) => (at % 2 === 1 ? markup`<bdi>${part}</bdi>` : part));
}

function mark({ tone, text }: Marked): Markup {
  return markup`<span class="result ${tone}"><span aria-hidden="true">${SIGNS[tone]}</span> ${text}</span>`;
}

function getContent(cell: Cell): Content {
  if (typeof cell === "string") return isolated(cell);
  return "tone" in cell ? mark(cell) : markup`${isolated(cell.text)} <small>${isolated(cell.note)}</small>`;
}

function formatSize(cell: Cell): string {
  const texts = typeof cell === "string" ? [cell] : [cell.text, "note" in cell ? cell.note : ""];
  const length = Math.max(...texts.map((text) => text.length));
  return length <= SHORT ? "short" : length > LONG ? "long" : "medium";
}

/** On a phone each row becomes a card, whose cells name their columns. */
function table({ columns, rows, figures }: Table): Markup {
  const row = ([name = "", ...cells]: readonly Cell[]): Markup =>
    markup`<tr><th scope="row" class="${formatSize(name)}">${getContent(name)}</th>${cells.map((cell, at) => markup`<td class="${formatSize(cell)}" data-column="${columns[at + 1]}">${getContent(cell)}</td>`)}</tr>\n`;
  return markup`<div class="scroll"><table class="grid-table${figures && " figures"}"><thead><tr>${columns.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${rows.map(row)}</tbody></table></div>\n`;
}

function drawn(block: Block): Markup {
  switch (block.kind) {
    case "text":
      return markup`<p>${isolated(block.text)}</p>\n`;
    case "aside":
      return markup`<p class="aside">${block.text}</p>\n`;
    case "heading":
      return markup`<h3 dir="auto">${block.text}</h3>\n`;
    case "list":
      return markup`<ul>${block.items.map((item) => markup`<li>${isolated(item)}</li>\n`)}</ul>\n`;
    case "commands":
      return markup`<pre>${block.lines.join("\n")}</pre>\n`;
    case "table":
      return table(block);
    case "intervals":
      return intervalPlot(block.plot);
    case "panels":
      return markup`<figure class="scroll panels">${panelPlot(block.plot)}</figure>\n`;
    case "heat":
      return heatTable(block.plot);
    case "lines":
      return markup`<div class="multiples">${block.plots.map((plot) => markup`<div><h3 dir="auto">${plot.title}</h3>${linePlot(plot)}</div>`)}</div>\n`;
    case "folded":
      return markup`<details><summary>${isolated(block.summary)}</summary>${block.blocks.map(drawn)}</details>\n`;
  }
}

export function studyPage({ sharing, opening, brief, sections }: StudyReport, kind = "study"): Markup {
  return page(
    `${opening.title}: ${kind}`,
    STYLE,
    [
      markup`<header><p class="kicker">${opening.kicker}</p>
<h1 dir="auto">${opening.title}</h1>
<p class="situation" dir="auto">${opening.situation}</p>
<div class="answer${opening.trust.tone === "failed" && " failed"}"><h2>${opening.headline}</h2><p>${isolated(opening.detail)}</p><p class="trust">${mark(opening.trust)}</p></div>
<dl class="brief">${brief.map((note) => markup`<dt><a href="#${note.section}">${note.label}</a></dt><dd>${isolated(note.text)}</dd>\n`)}</dl>
<nav>${sections.map(({ id }) => markup`<a href="#${id}">${capitalised(id)}</a>`)}</nav></header>\n`,
      sections.map(({ id, kicker, heading, blocks }) => section(id, kicker, isolated(heading), blocks.map(drawn))),
    ],
    sharing,
  );
}
