import { markup } from "../drawings/markup.js";
import { PLOT_STYLE } from "../drawings/plot-style.js";

const BASE_STYLE = markup`
:root { color-scheme: light dark; --paper: #fdfcf9; --ink: #211f1b; --faded: #66615a; --rule: #dcd7cc; --wash: #f4f1e9;
  --accent: #27493c; --good: #1e6b45; --bad: #a3281e; --unsure: #7d5a0c; --tint: 91%;
  --sans: system-ui, -apple-system, "Segoe UI", "Noto Sans", sans-serif; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #1a1b1a; --ink: #e7e4dc; --faded: #a9a59b; --rule: #3b3c39; --wash: #242624;
    --accent: #9cc9b4; --good: #7fcba1; --bad: #f2978c; --unsure: #dfbd6b; --tint: 19%; }
  figure svg { filter: brightness(0.86); }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 54rem; padding: 3.5rem 1.5rem 5rem; background: var(--paper); color: var(--ink);
  font: 1.0625rem/1.55 Charter, "Iowan Old Style", Georgia, "Noto Serif", serif; overflow-wrap: break-word; }
h1 { margin: 0.3rem 0 1rem; font-size: 2.4rem; line-height: 1.15; font-weight: 400; letter-spacing: -0.01em; }
h2 { margin: 0.15rem 0 1rem; font-size: 1.55rem; line-height: 1.25; font-weight: 400; }
h3 { margin: 2rem 0 0.5rem; font-size: 1.1rem; line-height: 1.35; }
h1, h2, h3 { text-wrap: balance; break-after: avoid; }
p, ul, ol { margin: 0 0 0.8rem; }
ul { padding-left: 1.2rem; }
li { margin-bottom: 0.4rem; }
li::marker { color: var(--faded); }
a { color: var(--accent); text-decoration-thickness: 1px; text-underline-offset: 0.15em; }
section { margin-top: 3rem; padding-top: 1.2rem; border-top: 1px solid var(--rule); }
nav { display: flex; flex-wrap: wrap; gap: 0.2rem 1.2rem; margin-top: 1.8rem; font: 0.85rem/1.6 var(--sans); }
figure { margin: 1.5rem 0; }
figure svg { display: block; width: 100%; }
blockquote { margin: 0.4rem 0 0.7rem; padding-left: 0.9rem; border-left: 2px solid var(--rule); font-style: italic; }
cite, small, .aside { color: var(--faded); font: 0.82rem/1.5 var(--sans); }
blockquote cite { display: block; }
table { width: 100%; margin: 1rem 0; border-collapse: collapse; font: 0.9rem/1.4 var(--sans); }
th, td { padding: 0.55rem 1rem 0.55rem 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th:last-child, td:last-child { padding-right: 0; }
tbody th { font-weight: 400; }
tfoot th, tfoot td { font-weight: 600; }
thead th, dt, h4, .kicker { color: var(--faded); font: 600 0.72rem/1.5 var(--sans); letter-spacing: 0.07em; text-transform: uppercase; }
dl { display: grid; grid-template-columns: 8.5rem minmax(0, 1fr); gap: 0.45rem 1rem; align-items: baseline; margin: 0.7rem 0; }
dd { margin: 0; }
dd > div + div { margin-top: 0.4rem; }
.kicker { margin: 0; color: var(--accent); break-after: avoid; }
.sharing { margin: 0 0 1.6rem; padding: 0.5rem 0.8rem; border: 1px solid var(--rule); color: var(--faded); font: 0.85rem/1.45 var(--sans); }
.sharing.private { border: 2px solid var(--bad); color: var(--bad); font-weight: 600; }
.situation { color: var(--faded); }
.answer { margin: 1.6rem 0 1rem; padding: 1.2rem 1.4rem; border-left: 4px solid var(--accent); background: var(--wash); }
.answer h2 { margin: 0 0 0.3rem; font-size: 1.7rem; }
.answer p { margin: 0.2rem 0 0; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(6.5rem, 1fr)); gap: 0.8rem; margin: 0.5rem 0; padding: 0; list-style: none; }
.tiles li { margin: 0; color: var(--faded); font: 0.82rem/1.35 var(--sans); }
.tiles b { display: block; color: var(--ink); font-size: 1.7rem; font-weight: 300; }
.scroll { overflow-x: auto; }
.figures td, .figures thead th + th { text-align: right; font-variant-numeric: tabular-nums; }
.result { font: 600 0.82rem/1.5 var(--sans); white-space: nowrap; }
.passed { color: var(--good); }
.failed { color: var(--bad); }
.unknown { color: var(--unsure); }
:target { background: var(--wash); outline: 0.5rem solid var(--wash); }
section:target { background: none; outline: none; }
@media screen and (max-width: 40rem) {
  body { padding: 2rem 1rem 3rem; font-size: 1rem; }
  h1 { font-size: 1.8rem; }
  h2 { font-size: 1.3rem; }
  dl { grid-template-columns: minmax(0, 1fr); gap: 0; }
  dd { margin-bottom: 0.6rem; }
  .answer { padding: 1rem; }
  .answer h2 { font-size: 1.35rem; }
}
@page { margin: 20mm 18mm; }
@media print {
  :root { --paper: #fff; font-size: 13px; print-color-adjust: exact; }
  body { max-width: none; padding: 0; }
  nav { display: none; }
  figure, tr, blockquote, li { break-inside: avoid; }
  figure svg { max-height: 230mm; }
}`;

const BLOCK_STYLE = markup`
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
  .grid-table:not(.figures) tbody tr > * { width: auto !important; }
  .grid-table thead { position: absolute; clip-path: inset(50%); width: 1px; height: 1px; overflow: hidden; }
  .grid-table :is(tbody, tfoot) tr { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0.4rem 1rem; padding: 0.7rem 0; border-bottom: 1px solid var(--rule); }
  .grid-table :is(tbody, tfoot) tr > * { padding: 0; border: 0; text-align: start; }
  .grid-table tbody th { font-weight: 600; }
  header .grid-table td { font-weight: 400; }
  .grid-table :is(tbody, tfoot) th, .grid-table .long { grid-column: 1 / -1; }
  .grid-table td:empty { display: none; }
  .grid-table td::before { content: attr(data-column); display: block; color: var(--faded); font-size: 0.72rem; }
}
@media print { details::details-content { content-visibility: visible; } }
.said { display: grid; grid-template-columns: 11rem minmax(0, 1fr); gap: 0 1.2rem; margin: 1.1rem 0; break-inside: avoid; }
.said header { font: 0.9rem/1.4 var(--sans); padding-top: 0.2rem; }
.said header small { display: block; font-size: 0.76rem; line-height: 1.35; }
.said p { margin: 0 0 0.3rem; }
.said .words { white-space: pre-line; }
.chair .words { color: var(--faded); }
.mark { color: var(--unsure); }
.note { margin: 1rem 0; padding: 0.6rem 0.9rem; background: var(--wash); font: 0.85rem/1.5 var(--sans); }
.note p, .note ul, .note li { margin: 0; }
.note.private { border: 1px dashed var(--faded); }
h4 { margin: 1.5rem 0 0; padding-bottom: 0.2rem; border-bottom: 1px solid var(--rule); break-after: avoid; }
h3:has(+ .aside, + dl) { margin-bottom: 0.1rem; }
h3 + .aside { break-after: avoid; }
header .grid-table:not(.figures) tbody tr th { width: 48%; }
header .grid-table td { font-weight: 600; }
.tiles.boxed { margin-bottom: 1.2rem; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); }
.boxed li { padding: 0.6rem 0.8rem; border: 1px solid var(--rule); }
.boxed a { display: block; color: var(--ink); font-size: 0.9rem; text-decoration: none; }
.check { display: grid; grid-template-columns: 7rem minmax(0, 1fr); align-items: baseline; padding: 0.6rem 0; border-top: 1px solid var(--rule); break-inside: avoid; }
.check p { margin: 0; }
.check ul { margin: 0.2rem 0 0; padding: 0; list-style: none; color: var(--faded); font: 0.85rem/1.5 var(--sans); }
.check li { margin-bottom: 0.15rem; }
@media screen and (max-width: 40rem) { .said, .check { grid-template-columns: minmax(0, 1fr); } }`;

export const PAGE_STYLE = markup`${BASE_STYLE}${PLOT_STYLE}${BLOCK_STYLE}`;

export const HANDOUT_STYLE = markup`
main h1 { font-size: 2rem; }
main h2 { margin: 1.5rem 0 0.5rem; color: var(--accent); font: 600 1.05rem/1.3 var(--sans); }
main .note { padding: 0.8rem 1rem; border-left: 4px solid var(--accent); font: inherit; }
main small { font-size: 0.68rem; line-height: 0; vertical-align: super; white-space: nowrap; }
main small a { text-decoration: none; }
main .grid-table { margin-top: 0.3rem; }
main .grid-table:not(.figures) tbody th.long { width: 34%; }
@page { margin: 14mm 16mm; }
@media print {
  body { line-height: 1.36; }
  .appendix { display: none; }
  .sharing.private { margin-bottom: 0.5rem; padding: 0; border: 0; }
  main h2 { margin: 0.9rem 0 0.3rem; }
  main p, main ul { margin-bottom: 0.45rem; }
  main th, main td { padding-block: 0.25rem; }
}`;
