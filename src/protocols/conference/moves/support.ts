import type { MoveDefinition } from "./definition.js";
import type { Stand } from "./move.js";
import { inDebate, readBacking, STAND, type standFields } from "./stand.js";

/** Joins the target in backing an option. */
export interface SupportMove extends Stand {
  readonly kind: "support";
  readonly target: string;
}

export const support: MoveDefinition<SupportMove, typeof standFields> = {
  ...STAND,
  stages: inDebate("support: join `target` in backing `option`"),
  read(written, speaker) {
    const backing = readBacking(written, speaker);
    if (backing?.ally === undefined) return undefined;
    return { kind: "support", ...backing.term, target: backing.ally, ...backing.made };
  },
  temper: "follow",
  noun: "supporting point",
  say: (move, name) => `I am with ${move.target} on ${name(move)}.`,
  recount: (move, name) => `joined ${move.target} in backing ${name(move)}`,
  caption: ({ target }) => `supports ${target}`,
};
