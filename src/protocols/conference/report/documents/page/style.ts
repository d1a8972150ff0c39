import { markup } from "../../../../../drawings/markup.js";
import { PLOT_STYLE } from "../../../../../drawings/plot-style.js";

export const CONFERENCE_STYLE = markup`${PLOT_STYLE}
.answer.doubted { border-color: var(--bad); }
.terms th { width: 48%; }
.terms td { font-weight: 600; }
.tiles.lists { margin-bottom: 1.2rem; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); }
.lists li { padding: 0.6rem 0.8rem; border: 1px solid var(--rule); }
.lists a { display: block; color: var(--ink); font-size: 0.9rem; text-decoration: none; }
.item h3 { margin-bottom: 0.1rem; }
.item > .aside { margin: 0; break-after: avoid; }
.check { display: grid; grid-template-columns: 7rem minmax(0, 1fr); align-items: baseline; padding: 0.6rem 0; border-top: 1px solid var(--rule); break-inside: avoid; }
.check p { margin: 0; }
.check ul { margin: 0.2rem 0 0; padding: 0; list-style: none; color: var(--faded); font: 0.85rem/1.5 var(--sans); }
.check li { margin-bottom: 0.15rem; }
.dissent + .dissent { margin-top: 0.4rem; }
.moves { font-size: 0.95rem; }
.strips { table-layout: fixed; margin: 0.5rem 0 0.8rem; font-size: 0.8rem; line-height: 1.3; break-inside: avoid; }
.strips th, .strips td { border: 0; border-bottom: 3px solid var(--paper); vertical-align: middle; }
.strips th { padding: 0.3rem 0.6rem; }
.strips th:first-child { width: 9.5rem; padding-left: 0; }
.strips td, .strips td:last-child { padding: 0.4rem 0.6rem; border-right: 3px solid var(--paper); background: var(--wash); }
.strips .when { display: none; color: var(--faded); font-size: 0.72rem; }
.strips td.side, .held { background: hsl(var(--hue) 42% var(--tint)); box-shadow: inset 3px 0 hsl(var(--hue) 45% 48%); }
.held { display: block; margin-top: 0.3rem; padding: 0.2rem 0.4rem 0.2rem 0.55rem; outline: 1px dashed var(--faded); font-style: italic; }
.long, .long tbody { display: block; }
.long thead { display: none; }
.long tr { display: flex; flex-wrap: wrap; }
.long th:first-child { width: 100%; font-weight: 600; }
.long td { flex: 1 1 9rem; }
.long .when { display: block; }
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
#transcript h3 { margin-top: 2.5rem; }
#transcript h4 { margin: 1.5rem 0 0; padding-bottom: 0.2rem; border-bottom: 1px solid var(--rule); color: var(--faded); }
@media screen and (max-width: 40rem) {
  .said, .check { grid-template-columns: minmax(0, 1fr); }
  .strips, .strips tbody { display: block; }
  .strips thead { display: none; }
  .strips tr { display: flex; flex-wrap: wrap; }
  .strips th:first-child { width: 100%; font-weight: 600; }
  .strips td { flex: 1 1 9rem; }
  .strips .when { display: block; }
}`;
