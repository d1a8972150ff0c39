import { markup } from "./markup.js";

/** For any page that shows a plot. The page sets --paper, --ink, --faded, --rule, --wash, --accent and --sans. */
export const PLOT_STYLE = markup`
.plot { margin: 1rem 0; font: 0.88rem/1.35 var(--sans); }
.plot > svg, .plot .row > svg { display: block; width: 100%; overflow: visible; }
.plot text { fill: var(--faded); font-size: 0.72rem; }
.plot .grid { stroke: var(--rule); }
.plot .zero { stroke: var(--faded); }
.intervals .row { display: grid; grid-template-columns: minmax(0, 5fr) minmax(0, 6fr) 10.5rem; gap: 0 1rem; align-items: center; break-inside: avoid; }
.intervals .row > span { padding: 0.15rem 0; text-align: left; }
.intervals .group { margin: 0.9rem 0 0.2rem; font-weight: 600; break-after: avoid; }
.intervals .value { display: flex; justify-content: space-between; align-items: baseline; gap: 0.5rem; font-variant-numeric: tabular-nums; white-space: nowrap; }
.intervals small { font-size: 0.76rem; }
.intervals rect { fill: var(--accent); opacity: 0.16; }
.intervals .strong rect { opacity: 0.38; }
.intervals .whisker { stroke: var(--ink); stroke-width: 1.5; }
.intervals circle { fill: var(--ink); }
.intervals .axis svg { grid-column: 2; }
.heat { overflow-x: auto; }
.heat table { table-layout: fixed; min-width: calc(6rem + var(--columns) * 4.6rem); margin: 0; font: inherit; }
.heat tr > * { padding: 0.35rem 0.3rem !important; border: 0; border-bottom: 2px solid var(--paper); text-align: center; vertical-align: middle; }
.heat tr > :first-child { width: 28%; padding-left: 0 !important; text-align: left; }
.heat thead th { font: 0.78rem/1.3 var(--sans); letter-spacing: 0; text-transform: none; vertical-align: bottom; }
.heat td { border-left: 2px solid var(--paper); background: color-mix(in srgb, var(--accent) calc(var(--share) * 42%), var(--wash)); font-variant-numeric: tabular-nums; }
.heat td[title] { position: relative; outline: 1.5px solid var(--ink); outline-offset: -3px; }
.heat .unseen { position: absolute; clip-path: inset(50%); width: 1px; height: 1px; overflow: hidden; }
.heat .nil { color: var(--faded); }
.lines { break-inside: avoid; }
.lines polyline { fill: none; stroke: var(--series); stroke-width: 2; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
.lines .dashed { stroke-width: 1.5; stroke-dasharray: 4 4; }
.lines circle, .lines .letter { fill: var(--series); font-weight: 700; }
.lines ul { display: flex; flex-wrap: wrap; gap: 0.25rem 1rem; margin: 0.3rem 0 0; padding: 0; list-style: none; font-size: 0.8rem; }
.lines li { display: flex; gap: 0.4rem; min-width: 0; margin: 0; overflow-wrap: anywhere; }
.lines b { flex: none; width: 1.05rem; height: 1.05rem; border-radius: 50%; background: var(--series); color: var(--paper); font-size: 0.68rem; line-height: 1.05rem; text-align: center; }
.series-0 { --series: #1f6fb2; } .series-1 { --series: #c2570c; } .series-2 { --series: #1b8260; }
.series-3 { --series: #a8468f; } .series-4 { --series: #8a7400; } .series-5 { --series: #6b6b6b; }
@media screen and (prefers-color-scheme: dark) {
  .series-0 { --series: #7db8ec; } .series-1 { --series: #f3a368; } .series-2 { --series: #6fd0ab; }
  .series-3 { --series: #e39ad1; } .series-4 { --series: #d9c65c; } .series-5 { --series: #b0b0b0; }
}
@media screen and (max-width: 40rem) {
  .intervals .row { grid-template-columns: minmax(0, 1fr) auto; align-items: end; margin-top: 0.2rem; }
  .intervals .row > svg { grid-column: 1 / -1; grid-row: 2; }
  .heat { font-size: 0.8rem; }
}
.strips { table-layout: fixed; margin: 0.5rem 0 0.8rem; font-size: 0.8rem; line-height: 1.3; break-inside: avoid; }
.strips th, .strips td { border: 0; border-bottom: 3px solid var(--paper); vertical-align: middle; }
.strips th { padding: 0.3rem 0.6rem; }
.strips th:first-child { width: 9.5rem; padding-left: 0; }
.strips td, .strips td:last-child { padding: 0.4rem 0.6rem; border-right: 3px solid var(--paper); background: var(--wash); }
.strips .when { display: none; color: var(--faded); font-size: 0.72rem; }
.strips td.side, .strips .inset { background: hsl(var(--hue) 42% var(--tint)); box-shadow: inset 3px 0 hsl(var(--hue) 45% 48%); }
.strips .inset { display: block; margin-top: 0.3rem; padding: 0.2rem 0.4rem 0.2rem 0.55rem; outline: 1px dashed var(--faded); font-style: italic; }
.strips.wrapped, .strips.wrapped tbody { display: block; }
.strips.wrapped thead { display: none; }
.strips.wrapped tr { display: flex; flex-wrap: wrap; }
.strips.wrapped th:first-child { width: 100%; font-weight: 600; }
.strips.wrapped td { flex: 1 1 9rem; }
.strips.wrapped .when { display: block; }
@media screen and (max-width: 40rem) {
  .strips, .strips tbody { display: block; }
  .strips thead { display: none; }
  .strips tr { display: flex; flex-wrap: wrap; }
  .strips th:first-child { width: 100%; font-weight: 600; }
  .strips td { flex: 1 1 9rem; }
  .strips .when { display: block; }
}`;
