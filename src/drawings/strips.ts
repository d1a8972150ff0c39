import { type Markup, markup } from "./markup.js";

/** Words on a colour. Equal numbers give equal colours, and no number gives none. */
export interface StripLabel {
  readonly text: string;
  readonly colour?: number;
}

export interface StripCell extends StripLabel {
  /** A second label, in a dashed box inside the first. */
  readonly inset?: StripLabel | undefined;
}

/** A table of states over time. Each row has a cell for every column. */
export interface Strips {
  readonly corner: string;
  readonly columns: readonly string[];
  readonly rows: readonly { readonly label: string; readonly cells: readonly StripCell[] }[];
}

/** With more columns than this, rows wrap and each bar names its own columns. */
const MOST_COLUMNS = 6;
const HUES = [208, 32, 150, 320, 58, 265, 0, 182];

function drawHue({ colour }: StripLabel): Markup | false {
  return colour !== undefined && markup` style="--hue:${HUES[colour % HUES.length] ?? 0}"`;
}

/** Neighbouring cells that are equal become one bar. */
function drawBars(cells: readonly StripCell[], columns: readonly string[]): Markup[] {
  const starts = cells.flatMap((cell, at) =>
    JSON.stringify(cell) === JSON.stringify(cells[at - 1]) ? [] : [{ cell, at }],
  );
  return starts.map(({ cell, at }, index) => {
    const covered = columns.slice(at, starts[index + 1]?.at);
    const when = covered.length > 1 ? `${covered[0]} to ${covered.at(-1)?.toLowerCase()}` : covered[0];
    const inset = cell.inset && markup`<span class="inset"${drawHue(cell.inset)}>${cell.inset.text}</span>`;
    return markup`<td colspan="${covered.length}"${cell.colour !== undefined && markup` class="side"`}${drawHue(cell)}><span class="when">${when}</span>${cell.text}${inset}</td>`;
  });
}

export function drawStrips({ corner, columns, rows }: Strips): Markup {
  return markup`<table class="strips${columns.length > MOST_COLUMNS && " wrapped"}"><thead><tr>${[corner, ...columns].map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${rows.map(({ label, cells }) => markup`<tr><th scope="row">${label}</th>${drawBars(cells, columns)}</tr>\n`)}</tbody></table>\n`;
}
