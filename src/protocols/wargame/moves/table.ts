import type { WargameEvent, WargameMove } from "../rules/events.js";
import type { Action } from "../scenario/schema.js";
import { argueMove } from "./argue.js";
import { askMove } from "./ask.js";
import { commentMove } from "./comment.js";
import { messageMove } from "./message.js";
import type { Mover, WargameMoveDefinition } from "./move.js";
import { omitMove } from "./omit.js";
import { orderMove } from "./order.js";
import { passMove } from "./pass.js";

/** What a member of a team may do. The umpire's two moves are in `ruling.ts` and `bulletin.ts`. */
const MOVES: { [Move in WargameMove as Move["kind"]]: WargameMoveDefinition<Move> } = {
  argue: argueMove,
  ask: askMove,
  comment: commentMove,
  message: messageMove,
  pass: passMove,
  order: orderMove,
  omit: omitMove,
};

export function getDefinition({ kind }: WargameMove): WargameMoveDefinition<WargameMove> {
  return MOVES[kind];
}

export function applyMove(move: WargameMove, mover: Mover): WargameEvent[] {
  return getDefinition(move).apply(move, mover);
}

export function describeMove(actions: readonly Action[], move: WargameMove): string {
  return getDefinition(move).describe(move, actions);
}
