import { type MoveDefinition, textField } from "./definition.js";
import { findTarget } from "./read.js";

export interface ToastMove {
  readonly kind: "toast";
  readonly target: string;
  readonly drink: string;
}

const fields = { target: textField, drink: textField };

/** A move that the product lacks, to show that this one file is all that a new move needs. */
export const toast: MoveDefinition<ToastMove, typeof fields> = {
  schema: fields,
  stages: { topic: { prompt: "toast (`target`, with a `drink`)", menu: ["To drink to somebody: toast: THEIR NAME."] } },
  keyword: "toast",
  read(written, speaker) {
    const target = findTarget(written.target, speaker);
    return written.kind === "toast" && target ? { kind: "toast", target, drink: written.drink || "water" } : undefined;
  },
  forbid: (_talks, _actor, { target }) => (target === "Islanders" ? "The Islanders do not drink." : undefined),
  apply(talks) {
    talks.round.objected = false;
  },
  temper: "follow",
  noun: "toast",
  say: ({ target }) => `Your health, ${target}.`,
  recount: ({ target, drink }) => `toasted ${target} in ${drink}`,
  caption: ({ target }) => `raises a glass to ${target}`,
};
