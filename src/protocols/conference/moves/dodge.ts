import { atEveryStage, type MoveDefinition, textField } from "./definition.js";
import { findAsker } from "./read.js";

const fields = { target: textField };

/** Leaves the target's question unanswered. */
export interface DodgeMove {
  readonly kind: "dodge";
  readonly target: string;
}

export const dodge: MoveDefinition<DodgeMove, typeof fields> = {
  schema: fields,
  stages: atEveryStage("dodge: leave `target`'s question unanswered"),
  read(written, speaker) {
    const target = findAsker(written.target, speaker);
    return written.kind === "dodge" && target ? { kind: "dodge", target } : undefined;
  },
  temper: "steady",
  noun: "evasion",
  say: ({ target }) => `I will not go into that, ${target}.`,
  recount: ({ target }) => `did not answer ${target}'s question`,
  caption: ({ target }) => `does not answer ${target}`,
};
