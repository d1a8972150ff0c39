import { type Markup, markup } from "./markup.js";

export interface PanelPoint {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

export interface Panel {
  readonly title: string;
  /** The axis runs from 0 to this, or else to a round number above every interval. */
  readonly most?: number;
  label(value: number): string;
  /** For each row, a point for each series, or nothing. */
  readonly spots: readonly (readonly (PanelPoint | undefined)[])[];
}

export interface Panels {
  readonly description: string;
  /** At most two: a disc, and a ring. */
  readonly series: readonly string[];
  readonly rows: readonly { readonly label: string; readonly strong: boolean }[];
  readonly panels: readonly Panel[];
}

const [WIDTH, GAP, TOP, ROW, LETTER] = [820, 44, 62, 42, 7.2];
const LONGEST_LABEL = 30;
const COLOURS = ["#1f6fb2", "#c2570c"];
const [PAPER, INK, FADED, RULE] = ["#fdfcf9", "#211f1b", "#66615a", "#dcd7cc"];

/** The least of 1, 2, 4, 6 and 10 times a power of ten that reaches the value, so that its half is round too. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value || 1));
  return power * ([1, 2, 4, 6].find((step) => step * power >= value) ?? 10);
}

/** Keeps both ends, since names that are too long often differ only at one. */
function shortenLabel(label: string): string {
  const letters = [...label];
  const half = LONGEST_LABEL / 2;
  return letters.length <= LONGEST_LABEL
    ? label
    : [...letters.slice(0, half - 1), "…", ...letters.slice(-half)].join("");
}

function drawDot(x: number, y: number, series: number): Markup {
  return markup`<circle cx="${x}" cy="${y}" r="4" fill="${series === 0 ? COLOURS[0] : PAPER}" stroke="${COLOURS[series]}" stroke-width="2"/>`;
}

/** Estimates with their intervals, a row for each thing compared and a panel for each measure. It stands alone as a file. */
export function drawPanels({ description, series, rows, panels }: Panels): Markup {
  const left = 28 + LETTER * Math.max(...rows.map(({ label }) => [...shortenLabel(label)].length));
  const span = (WIDTH - left) / panels.length - GAP + 6;
  const bottom = TOP + ROW * rows.length;
  const findMiddle = (row: number): number => TOP + ROW * (row + 0.5);
  const names = rows.map(
    ({ label, strong }, row) =>
      markup`${strong && markup`<rect x="4" y="${TOP + ROW * row}" width="${WIDTH - 8}" height="${ROW}" fill="#f0ebdd"/>`}<text x="12" y="${findMiddle(row) + 4}" fill="${INK}" font-weight="${strong ? 700 : 400}"><title>${label}</title>${shortenLabel(label)}</text>\n`,
  );
  const drawn = panels.map(
    ({ title, label, spots, most = roundUp(Math.max(...spots.flat().map((spot) => spot?.high ?? 0))) }, at) => {
      const x = (value: number): number => left + 8 + at * (span + GAP - 6) + (span * value) / most;
      const grid = [0, most / 2, most].map(
        (tick) =>
          markup`<line x1="${x(tick)}" x2="${x(tick)}" y1="${TOP}" y2="${bottom}" stroke="${tick === 0 ? FADED : RULE}"/><text x="${x(tick)}" y="${bottom + 16}" fill="${FADED}" font-size="11" text-anchor="${tick === 0 ? "start" : tick === most ? "end" : "middle"}">${label(tick)}</text>`,
      );
      const marks = spots.map((own, row) =>
        own.map((spot, each) => {
          const y = findMiddle(row) + (each === 0 ? -7 : 7);
          return (
            spot &&
            markup`<line x1="${x(spot.low)}" x2="${x(spot.high)}" y1="${y}" y2="${y}" stroke="${COLOURS[each]}" stroke-width="1.5"/>${drawDot(x(spot.value), y, each)}`
          );
        }),
      );
      return markup`<text x="${x(0)}" y="${TOP - 10}" fill="${INK}" font-weight="600">${title}</text>${grid}${marks}\n`;
    },
  );
  const key = series.map(
    (name, at) =>
      markup`${drawDot(left + 12 + at * 100, 18, at)}<text x="${left + 24 + at * 100}" y="22" fill="${FADED}">${name}</text>`,
  );
  return markup`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 28}" role="img" aria-label="${description}" font-family="system-ui, sans-serif" font-size="13">
<rect width="100%" height="100%" fill="${PAPER}"/>${key}\n${names}${drawn}</svg>\n`;
}
