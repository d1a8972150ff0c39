import type { MoveDefinition } from "./definition.js";
import type { Stand } from "./move.js";
import { inDebate, readBacking, STAND, type standFields } from "./stand.js";

/** Leaves `from` for `option`. Its point, if it has one, is the one that persuaded the speaker. */
export interface ConcedeMove extends Stand {
  readonly kind: "concede";
  readonly from: string;
  /** Who made that point, unless it was news. */
  readonly persuader?: string;
}

export const concede: MoveDefinition<ConcedeMove, typeof standFields> = {
  ...STAND,
  stages: inDebate("concede: leave your position for `option`"),
  read(written, speaker) {
    const backing = readBacking(written, speaker);
    if (backing?.from === undefined) return undefined;
    return { kind: "concede", ...backing.term, from: backing.from, ...backing.made };
  },
  temper: "yield",
  noun: "concession",
  say: (move, name) => `I give up ${name({ ...move, option: move.from })}, and move to ${name(move)}.`,
  recount: (move, name) => `gave up ${name({ ...move, option: move.from })} for ${name(move)}`,
  caption: (move, name) => `concedes, and moves to ${name(move)}`,
};
