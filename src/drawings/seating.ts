import { type Markup, markup } from "./markup.js";
import {
  CARD,
  layOut,
  locateSpot,
  type SeatPlace,
  type Sitter,
  type TableLayout,
  type TableSpot,
} from "./seating-layout.js";
import { wrap } from "./wrap.js";

export type TieKind = "trade" | "support" | "shared";

/** A line across the table between two sitters, by their index. */
export interface Tie {
  readonly kind: TieKind;
  readonly between: readonly [number, number];
}

export interface TablePlan {
  readonly title: string;
  readonly subtitle: string;
  readonly chair: string;
  readonly sitters: readonly Sitter[];
  readonly ties: readonly Tie[];
  readonly legend: Readonly<Record<TieKind, string>>;
  readonly footnote: string;
}

const PAPER = "#f6f1e5";
const INK = "#26221c";
const FADED = "#635a4b";
const RULE = "#b9ac90";
const BAIZE = "#27493c";
const WALNUT = "#5b3d28";
const BRASS = "#ecc565";
/** Past this many seats, lines from cards to seats would tangle, so only the numbers link them. */
const MOST_LEADERS = 24;

/** Each kind differs in pattern as well as colour, and bows differently so that one pair can have all three. */
const TIES: Readonly<Record<TieKind, { readonly stroke: Markup; readonly bow: number }>> = {
  shared: { stroke: markup`stroke="#a9cdbd" stroke-width="2.5" stroke-dasharray="0.5 7"`, bow: 0.2 },
  support: { stroke: markup`stroke="#fbf8f0" stroke-width="2" stroke-dasharray="10 6"`, bow: 0.1 },
  trade: { stroke: markup`stroke="${BRASS}" stroke-width="4.5"`, bow: 0 },
};

function drawTextLines(texts: readonly string[], { x, y }: TableSpot, leading: number): Markup[] {
  return texts.map((text, at) => markup`<tspan x="${x}" y="${y + at * leading}">${text} </tspan>`);
}

function drawSeat(angle: number, label: string, colour: string, { radius, seatSize: size }: TableLayout): Markup {
  const centre = locateSpot(angle, radius + size * 0.52);
  return markup`<g transform="rotate(${angle})">
<rect x="${-size / 2}" y="${-radius - size}" width="${size}" height="${size * 0.92}" rx="${size / 4}" fill="${colour}"/>
<path d="M${-size * 0.6} ${-radius - size * 0.45}v${-size * 0.25}q0 ${-size * 0.4} ${size * 0.4} ${-size * 0.4}h${size * 0.4}q${size * 0.4} 0 ${size * 0.4} ${size * 0.4}v${size * 0.25}" fill="none" stroke="${WALNUT}" stroke-width="${size / 11}" stroke-linecap="round"/>
<rect x="${-size * 0.3}" y="${-radius + 19}" width="${size * 0.6}" height="17" rx="1" fill="${PAPER}"/></g>
<text x="${centre.x}" y="${centre.y + size * 0.15}" font-size="${size * 0.44}" font-weight="bold" text-anchor="middle" fill="${PAPER}">${label}</text>\n`;
}

function drawTie({ kind, between }: Tie, { places, radius }: TableLayout): Markup {
  const end = (index: number): TableSpot => locateSpot(places[index]?.angle ?? 0, radius - 42);
  const [a, b] = [end(Math.min(...between)), end(Math.max(...between))];
  const { stroke, bow } = TIES[kind];
  const bend = { x: (a.x + b.x) * 0.36 - (b.y - a.y) * bow, y: (a.y + b.y) * 0.36 + (b.x - a.x) * bow };
  return markup`<path class="${kind}" d="M${a.x} ${a.y}Q${bend.x} ${bend.y} ${b.x} ${b.y}" ${stroke}/>\n`;
}

function drawLeaderLine(place: SeatPlace, { radius, seatSize }: TableLayout): Markup {
  const to = locateSpot(place.angle, radius + seatSize * 1.1);
  const x = { right: place.x, left: place.x + CARD.width, foot: 0 }[place.side];
  const y = place.side === "foot" ? place.y : place.y + place.height / 2;
  return markup`<path d="M${x} ${y}L${to.x} ${to.y}"/>`;
}

function drawCard({ sitter, name, stance, x, y, height }: SeatPlace, index: number): Markup {
  const left = CARD.padding;
  const first = CARD.padding + 14;
  const below = first + name.lines.length * CARD.nameLine;
  return markup`<g transform="translate(${x} ${y})"><title>${sitter.name}: ${sitter.stance}</title>
<rect width="${CARD.width}" height="${height}" rx="2" fill="#fffdf7" stroke="${RULE}"/>
<circle cx="${left + 11}" cy="${first - 6}" r="12" fill="${BAIZE}"/>
<text x="${left + 11}" y="${first - 1.5}" font-size="13" font-weight="bold" text-anchor="middle" fill="${PAPER}">${index + 1}</text>
<text font-size="${CARD.name}" font-weight="bold">${drawTextLines(name.lines, { x: left + CARD.number, y: first }, CARD.nameLine)}</text>
<text font-size="${CARD.stance}">${drawTextLines(stance.lines, { x: left, y: below + 1 }, CARD.stanceLine)}</text>
${sitter.note && markup`<text x="${left}" y="${height - CARD.padding + 1}" font-size="11.5" letter-spacing="1" fill="${FADED}">${sitter.note.toUpperCase()}</text>`}</g>\n`;
}

function drawLegend(plan: TablePlan, y: number): Markup[] {
  return (["trade", "support", "shared"] as const).map(
    (kind, at) => markup`<g transform="translate(${-435 + at * 300} ${y})">
<rect y="-17" width="62" height="24" rx="3" fill="${BAIZE}"/><path d="M10 -5h42" stroke-linecap="round" ${TIES[kind].stroke}/>
<text x="72" font-size="15">${plan.legend[kind]}</text></g>\n`,
  );
}

/** A round conference table seen from above, as one self-contained SVG element. */
export function drawTable(plan: TablePlan): Markup {
  const layout = layOut(plan.sitters);
  const { radius, places, halfWidth } = layout;
  const width = 2 * halfWidth - 140;
  const title = wrap(plan.title, { width, fontSize: 32, lines: 3 }).lines;
  const subtitle = wrap(plan.subtitle, { width, fontSize: 17, lines: 3 }).lines;
  const footnote = wrap(plan.footnote, { width, fontSize: 14, lines: 3 }).lines;
  const chair = wrap(plan.chair, { width: 2 * radius, fontSize: 20, lines: 3 }).lines;

  const chairY = -radius - layout.seatSize * 1.1 - 14 - (chair.length - 1) * 22;
  const ruleY = Math.min(layout.top, chairY - 36) - 28;
  const subtitleY = ruleY - subtitle.length * 22;
  const titleY = subtitleY - title.length * 38 + 6;
  const top = titleY - 68;
  const legendY = layout.bottom + 56;
  const height = legendY + footnote.length * 19 + 56 - top;

  return markup`<svg xmlns="http://www.w3.org/2000/svg" viewBox="${-halfWidth} ${top} ${2 * halfWidth} ${height}" role="img" font-family="Georgia, 'Times New Roman', 'Liberation Serif', serif" fill="${INK}">
<title>${plan.title}: seating and alliances</title>
<desc>${plan.subtitle}</desc>
<rect x="${-halfWidth}" y="${top}" width="${2 * halfWidth}" height="${height}" fill="${PAPER}"/>
<rect x="${12 - halfWidth}" y="${top + 12}" width="${2 * halfWidth - 24}" height="${height - 24}" fill="none" stroke="${WALNUT}" stroke-width="1.5"/>
<rect x="${17 - halfWidth}" y="${top + 17}" width="${2 * halfWidth - 34}" height="${height - 34}" fill="none" stroke="${RULE}"/>
<g text-anchor="middle">
<text font-size="31">${drawTextLines(title, { x: 0, y: titleY }, 38)}</text>
<text font-size="17" font-style="italic" fill="${FADED}">${drawTextLines(subtitle, { x: 0, y: subtitleY }, 22)}</text>
<path d="M-60 ${ruleY}h120" stroke="${RULE}"/>
<text y="${chairY - 22}" font-size="11.5" letter-spacing="2" fill="${FADED}">IN THE CHAIR</text>
<text font-size="18" font-weight="bold">${drawTextLines(chair, { x: 0, y: chairY }, 22)}</text>
<text font-size="14" font-style="italic" fill="${FADED}">${drawTextLines(footnote, { x: 0, y: legendY + 36 }, 19)}</text>
</g>
<g stroke="${RULE}">${places.length <= MOST_LEADERS && places.map((place) => drawLeaderLine(place, layout))}</g>
<circle r="${radius}" fill="${WALNUT}"/>
<circle r="${radius - 12}" fill="${BAIZE}" stroke="${BRASS}" stroke-opacity="0.6"/>
${drawSeat(0, "★", "#7a2e27", layout)}${places.map((place, index) => drawSeat(place.angle, String(index + 1), BAIZE, layout))}
<g fill="none" stroke-linecap="round">${plan.ties.map((each) => drawTie(each, layout))}</g>
${places.map(drawCard)}${drawLegend(plan, legendY)}</svg>`;
}
