import { type Markup, markup } from "./markup.js";

export interface Series {
  readonly label: string;
  readonly values: readonly number[];
  /** A companion to the line, drawn dashed in its colour. */
  readonly dashed?: readonly number[];
}

export interface LineChart {
  /** What the plot shows, for those who cannot see it. */
  readonly description: string;
  /** The label of each point along the x axis. */
  readonly steps: readonly string[];
  /** The y axis runs from `least`, or 0, to this whole number. */
  readonly most: number;
  readonly least?: number;
  readonly series: readonly Series[];
}

const [TOP, BOTTOM, HEIGHT] = [10, 160, 184];
const [LEFT, RIGHT] = [8, 92];
const MOST_TICKS = 5;
const LETTER_GAP = 13;
const COLOURS = 6;

/** Moves labels apart until none overlaps, keeping their order and staying above the axis. */
function spread(wanted: readonly number[], gap: number, lowest: number): number[] {
  const order = wanted.map((y, index) => ({ y, index })).sort((a, b) => a.y - b.y);
  let above = -Infinity;
  const placed = [...wanted];
  for (const [rank, { y, index }] of order.entries()) {
    above = Math.min(Math.max(y, above + gap), lowest - (order.length - 1 - rank) * gap);
    placed[index] = above;
  }
  return placed;
}

/** Each line ends in a letter that the key repeats, so colour is never the only clue. */
export function drawLines({ description, steps, most, least = 0, series }: LineChart): Markup {
  const last = Math.max(1, steps.length - 1);
  const x = (step: number): number => LEFT + ((RIGHT - LEFT) * step) / last;
  const y = (value: number): number => BOTTOM - ((BOTTOM - TOP) * (value - least)) / Math.max(1, most - least);
  const letter = (index: number): string => String.fromCharCode(65 + (index % 26));
  const rise = Math.ceil(Math.max(1, most - least) / MOST_TICKS);
  const grid = Array.from({ length: Math.floor((most - least) / rise) + 1 }, (_, tick) => least + tick * rise).map(
    (value) =>
      markup`<line class="${value === 0 ? "zero" : "grid"}" x1="${x(0)}%" x2="${x(last)}%" y1="${y(value)}" y2="${y(value)}"/><text x="${x(0)}%" dx="-8" y="${y(value) + 4}" text-anchor="end">${value}</text>`,
  );
  const stride = Math.ceil(last / (MOST_TICKS - 1));
  const axis = steps.map(
    (label, step) =>
      step % stride === 0 && markup`<text x="${x(step)}%" y="${HEIGHT - 6}" text-anchor="middle">${label}</text>`,
  );
  // A polyline cannot take percentages, so it is drawn in a box of its own that stretches to the width.
  const line = (values: readonly number[], kind: string): Markup =>
    markup`<svg viewBox="0 0 100 ${HEIGHT}" preserveAspectRatio="none"><polyline class="${kind}" points="${values.map((value, step) => markup`${x(step)},${y(value)} `)}"/></svg>`;
  const ends = spread(
    series.map(({ values }) => y(values.at(-1) ?? 0)),
    LETTER_GAP,
    BOTTOM,
  );
  const drawn = series.map(
    ({ values, dashed }, index) =>
      markup`<g class="series-${index % COLOURS}">${dashed && line(dashed, "dashed")}${line(values, "solid")}${steps.length <= 12 && values.map((value, step) => markup`<circle cx="${x(step)}%" cy="${y(value)}" r="3"/>`)}<text class="letter" x="${x(last)}%" dx="8" y="${(ends[index] ?? 0) + 4}">${letter(index)}</text></g>\n`,
  );
  const key = series.map(
    ({ label }, index) =>
      markup`<li class="series-${index % COLOURS}"><b>${letter(index)}</b><span dir="auto">${label}</span></li>`,
  );
  return markup`<div class="plot lines"><svg height="${HEIGHT}" role="img" aria-label="${description}">${grid}${axis}\n${drawn}</svg><ul>${key}</ul></div>\n`;
}
