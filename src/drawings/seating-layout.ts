import { type Wrapped, wrap, wrapSentences } from "./wrap.js";

export interface Sitter {
  readonly name: string;
  readonly stance: string;
  /** A few words under the stance, such as how it voted. */
  readonly note?: string;
}

export interface TableSpot {
  readonly x: number;
  readonly y: number;
}

export interface SeatCard {
  readonly sitter: Sitter;
  readonly name: Wrapped;
  readonly stance: Wrapped;
  readonly height: number;
}

/** A seat's angle in degrees, clockwise from the chair at the top, and its card's top left corner. */
export interface SeatPlace extends SeatCard, TableSpot {
  readonly angle: number;
  readonly side: "left" | "right" | "foot";
}

/** Everything is placed around the table's centre, at (0, 0). */
export interface TableLayout {
  readonly radius: number;
  readonly seatSize: number;
  readonly places: readonly SeatPlace[];
  readonly halfWidth: number;
  readonly top: number;
  readonly bottom: number;
}

export const CARD = { width: 290, padding: 14, number: 30, name: 18, nameLine: 22, stance: 15, stanceLine: 19 };
const GAP = 12;
const MARGIN = 36;

export function locateSpot(angle: number, distance: number): TableSpot {
  const radians = (angle * Math.PI) / 180;
  return { x: Math.sin(radians) * distance, y: -Math.cos(radians) * distance };
}

export function wrapName(name: string): Wrapped {
  // A bold face runs about a tenth wider.
  return wrap(name, { width: CARD.width - 2 * CARD.padding - CARD.number, fontSize: CARD.name * 1.1, lines: 4 });
}

function buildCard(sitter: Sitter, stanceLines: number): SeatCard {
  const name = wrapName(sitter.name);
  const width = CARD.width - 2 * CARD.padding;
  const stance = wrapSentences(sitter.stance, { width, fontSize: CARD.stance, lines: stanceLines });
  const text = name.lines.length * CARD.nameLine + stance.lines.length * CARD.stanceLine + (sitter.note ? 22 : 0);
  return { sitter, name, stance, height: text + 2 * CARD.padding };
}

/** The top of each card, from top to bottom: level with its seat if all fit so, else stacked about the centre. */
function listTops(cards: readonly (SeatCard & { readonly level: number })[]): number[] {
  const level = cards.map((card) => card.level - card.height / 2);
  if (cards.every((card, at) => (level[at] ?? 0) + card.height + GAP <= (level[at + 1] ?? Infinity))) return level;
  let next = -cards.reduce((sum, card) => sum + card.height + GAP, -GAP) / 2;
  return cards.map((card) => {
    next += card.height + GAP;
    return next - card.height - GAP;
  });
}

/** Seats go evenly round the table. Their cards stand in two columns, so that no two ever overlap. */
export function layOut(sitters: readonly Sitter[]): TableLayout {
  const count = sitters.length;
  const radius = Math.min(150 + count * 7, 330);
  const seatSize = Math.min(44, (1.6 * Math.PI * (radius + 20)) / (count + 1));
  const reach = radius + seatSize + 8;
  const column = reach + (count > 8 ? 44 : 14);
  const cards = sitters.map((sitter, index) => {
    const angle = (360 * (index + 1)) / (count + 1);
    return { ...buildCard(sitter, count <= 4 ? 7 : count <= 14 ? 4 : 3), angle, level: locateSpot(angle, reach).y };
  });

  function stack(side: "left" | "right", downwards: typeof cards): SeatPlace[] {
    const tops = listTops(downwards);
    const x = side === "right" ? column : -column - CARD.width;
    return downwards.map((card, at) => ({ ...card, side, x, y: tops[at] ?? 0 }));
  }

  const half = Math.floor(count / 2);
  const places: SeatPlace[] = [
    ...stack("right", cards.slice(0, half)),
    ...cards
      .slice(half, count - half)
      .map((card): SeatPlace => ({ ...card, side: "foot", x: -CARD.width / 2, y: reach + 14 })),
    ...stack("left", cards.slice(count - half).reverse()).reverse(),
  ];
  return {
    radius,
    seatSize,
    places,
    halfWidth: column + CARD.width + MARGIN,
    top: Math.min(-reach, ...places.map((place) => place.y)),
    bottom: Math.max(reach, ...places.map((place) => place.y + place.height)),
  };
}
