import { type Markup, markup } from "./markup.js";

export interface IntervalRow {
  readonly label: string;
  readonly value: number;
  readonly low: number;
  readonly high: number;
  /** The value and its interval in words, so that nobody has to read them off the axis. */
  readonly figure: string;
  readonly range: string;
  readonly strong?: boolean;
}

export interface Intervals {
  /** The axis runs from the first tick to the last. Bars grow from 0. */
  readonly ticks: readonly { readonly at: number; readonly label: string }[];
  readonly groups: readonly { readonly title: string; readonly rows: readonly IntervalRow[] }[];
}

/** Labels are HTML and marks are placed in percentages, so text wraps and keeps its size at any width. */
export function drawIntervals({ ticks, groups }: Intervals): Markup {
  const [from, to] = [ticks[0]?.at ?? 0, ticks.at(-1)?.at ?? 1];
  const x = (value: number): number => 100 * Math.min(1, Math.max(0, (value - from) / (to - from || 1)));
  const grid = ticks.map(
    ({ at }) => markup`<line class="${at === 0 ? "zero" : "grid"}" x1="${x(at)}%" x2="${x(at)}%" y2="100%"/>`,
  );
  const row = ({ label, value, low, high, figure, range, strong }: IntervalRow): Markup =>
    markup`<div class="row${strong && " strong"}"><span dir="auto">${label}</span><svg height="26" aria-hidden="true">${grid}<rect x="${Math.min(x(0), x(value))}%" y="5" width="${Math.abs(x(value) - x(0))}%" height="16"/><line class="whisker" x1="${x(low)}%" x2="${x(high)}%" y1="13" y2="13"/><circle cx="${x(value)}%" cy="13" r="3.5"/></svg><span class="value">${figure} <small>${range}</small></span></div>\n`;
  const anchor = (index: number): string => (index === 0 ? "start" : index === ticks.length - 1 ? "end" : "middle");
  const axis = ticks.map(
    ({ at, label }, index) => markup`<text x="${x(at)}%" y="13" text-anchor="${anchor(index)}">${label}</text>`,
  );
  return markup`<div class="plot intervals">${groups.map(({ title, rows }) => [markup`<p class="group" dir="auto">${title}</p>`, rows.map(row)])}<div class="row axis" aria-hidden="true"><svg height="18">${axis}</svg></div></div>\n`;
}
