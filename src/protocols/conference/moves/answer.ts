import { atEveryStage, type MoveDefinition, textField } from "./definition.js";
import { findAsker, readWords } from "./read.js";

const fields = { target: textField };

/** Answers the target's question. */
export interface AnswerMove {
  readonly kind: "answer";
  readonly target: string;
  readonly words?: string;
}

export const answer: MoveDefinition<AnswerMove, typeof fields> = {
  schema: fields,
  stages: atEveryStage(
    "answer: reply to `target`'s question, with the gist in `point`",
    "To reply to a question: answer: YOUR WORDS.",
  ),
  keyword: "answer",
  read(written, speaker) {
    const [target, words] = [findAsker(written.target, speaker), readWords(written)];
    return written.kind === "answer" && target ? { kind: "answer", target, ...(words && { words }) } : undefined;
  },
  temper: "steady",
  noun: "answer",
  say: ({ target, words = "I have nothing to add." }) => `To answer ${target}: ${words}`,
  recount: ({ target }) => `answered ${target}`,
  caption: ({ target }) => `answers ${target}`,
};
