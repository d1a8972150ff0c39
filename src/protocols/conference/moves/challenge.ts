import type { MoveDefinition } from "./definition.js";
import type { Stand } from "./move.js";
import { buildPoint } from "./read.js";
import { inDebate, readPositions, STAND, type standFields } from "./stand.js";
import { takePosition } from "./talks.js";

/** Attacks the target's case for `against`, and backs `option`. */
export interface ChallengeMove extends Stand {
  readonly kind: "challenge";
  readonly target: string;
  readonly against: string;
}

export const challenge: MoveDefinition<ChallengeMove, typeof standFields> = {
  ...STAND,
  stages: inDebate("challenge: attack the case of `target`, who backs another option, while you back `option`"),
  read(written, speaker) {
    const read = written.kind === "challenge" ? readPositions(written, speaker) : undefined;
    if (read?.target === undefined || read.theirs === undefined) return undefined;
    const { term, own, target, theirs: against } = read;
    // A model often names the option that it attacks rather than its own.
    const option = term.option === against ? own : term.option;
    if (option === undefined) return undefined;
    const made = buildPoint(written.point, speaker, { ...term, option: against }, "against");
    return { kind: "challenge", ...term, option, target, against, ...made };
  },
  forbid: (_talks, _actor, { option, against, target }) =>
    option === against ? `${target} backs the same option as you.` : undefined,
  apply(talks, actor, move) {
    talks.round.objected = true;
    takePosition(talks, actor, move);
  },
  temper: "attack",
  noun: "challenge",
  say: (move, name) => `${move.target}, I am against ${name({ ...move, option: move.against })}. I want ${name(move)}.`,
  recount: (move, name) =>
    `attacked ${move.target}'s case for ${name({ ...move, option: move.against })}, and wants ${name(move)}`,
  caption: ({ target }) => `challenges ${target}`,
};
