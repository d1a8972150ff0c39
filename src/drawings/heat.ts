import { type Markup, markup } from "./markup.js";

export interface HeatCell {
  /** From 0 to 1: how dark the cell is. */
  readonly share: number;
  readonly figure: string;
  /** Outlines the cell. The words say why, to a pointer or a screen reader. */
  readonly mark?: string;
}

export interface Heat {
  readonly corner: string;
  readonly columns: readonly string[];
  readonly rows: readonly { readonly label: string; readonly cells: readonly HeatCell[] }[];
}

/** A real table, so that long names wrap and a screen reader finds each figure's row and column. */
export function drawHeat({ corner, columns, rows }: Heat): Markup {
  const cell = ({ share, figure, mark }: HeatCell): Markup =>
    markup`<td style="--share:${share}"${share === 0 && markup` class="nil"`}${mark && markup` title="${mark}"`}>${figure}${mark && markup`<span class="unseen"> (${mark})</span>`}</td>`;
  return markup`<div class="plot heat"><table style="--columns:${columns.length}"><thead><tr><th scope="col">${corner}</th>${columns.map((name) => markup`<th scope="col" dir="auto">${name}</th>`)}</tr></thead>
<tbody>${rows.map(({ label, cells }) => markup`<tr><th scope="row" dir="auto">${label}</th>${cells.map(cell)}</tr>\n`)}</tbody></table></div>\n`;
}
