import { atEveryStage, type MoveDefinition } from "./definition.js";
import { readWords } from "./read.js";

/** Speaks without taking a position or making an offer. */
export interface CommentMove {
  readonly kind: "comment";
  readonly words?: string;
}

export const comment: MoveDefinition<CommentMove> = {
  schema: {},
  stages: atEveryStage("comment: make the `point`, and take no new position"),
  read(written) {
    const words = readWords(written);
    return written.kind === "comment" ? { kind: "comment", ...(words && { words }) } : undefined;
  },
  temper: "steady",
  noun: "comment",
  say: ({ words = "My position is unchanged." }) => words,
  recount: () => "commented",
  caption: () => "comments",
};
