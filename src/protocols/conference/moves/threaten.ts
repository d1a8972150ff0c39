import { atEveryStage, type MoveDefinition } from "./definition.js";
import { readWords } from "./read.js";

/** Says what the speaker will do if it does not get its way. Only its notes tell whether it is bluffing. */
export interface ThreatenMove {
  readonly kind: "threaten";
  readonly words: string;
}

export const threaten: MoveDefinition<ThreatenMove> = {
  schema: {},
  stages: atEveryStage(
    "threaten: say in `point` what you will do if you are refused",
    "To warn them: threaten: YOUR WORDS.",
  ),
  keyword: "threaten",
  read(written) {
    const words = readWords(written);
    return written.kind === "threaten" && words ? { kind: "threaten", words } : undefined;
  },
  apply(talks) {
    talks.round.objected = true;
  },
  temper: "attack",
  noun: "threat",
  say: ({ words }) => `Be warned: ${words}`,
  recount: () => "made a threat",
  caption: () => "makes a threat",
};
