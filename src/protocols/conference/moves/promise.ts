import { atEveryStage, type MoveDefinition } from "./definition.js";
import { readWords } from "./read.js";

/** Gives the speaker's word. Unlike a rider, it is no part of any deal. */
export interface PromiseMove {
  readonly kind: "promise";
  readonly words: string;
}

export const promise: MoveDefinition<PromiseMove> = {
  schema: {},
  stages: atEveryStage(
    "promise: give your word to do what is in `point`, outside the deal",
    "To give your word: promise: YOUR WORDS.",
  ),
  keyword: "promise",
  read(written) {
    const words = readWords(written);
    return written.kind === "promise" && words ? { kind: "promise", words } : undefined;
  },
  temper: "yield",
  noun: "promise",
  say: ({ words }) => `You have my word: ${words}`,
  recount: () => "made a promise",
  caption: () => "makes a promise",
};
