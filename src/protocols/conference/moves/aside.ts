import { atEveryStage, type MoveDefinition, textField } from "./definition.js";
import { findTarget } from "./read.js";
import { explainAsideLimit } from "./talks.js";

const fields = { target: textField };

/** Takes the target out of the room for a private word. The others see them go, and hear nothing. */
export interface AsideMove {
  readonly kind: "aside";
  readonly target: string;
}

const listSpeakers = (actor: string, { target }: AsideMove): string[] => [actor, target, actor];

export const aside: MoveDefinition<AsideMove, typeof fields> = {
  schema: fields,
  stages: atEveryStage(
    "aside: ask `target` for a private word, which follows your speech",
    "To have a private word: aside: THEIR NAME.",
  ),
  keyword: "aside",
  read(written, speaker) {
    const target = findTarget(written.target, speaker);
    return written.kind === "aside" && target ? { kind: "aside", target } : undefined;
  },
  forbid: (talks, actor, move) => explainAsideLimit(talks, listSpeakers(actor, move).length),
  apply(talks, actor, move) {
    talks.aside = { speakers: listSpeakers(actor, move), spoken: 0 };
  },
  temper: "gamble",
  noun: "private word",
  say: ({ target }) => `${target}, a word in private.`,
  recount: ({ target }) => `took ${target} aside`,
  caption: ({ target }) => `asks ${target} for a private word`,
};
