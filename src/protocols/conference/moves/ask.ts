import { atEveryStage, type MoveDefinition, textField } from "./definition.js";
import { findTarget, readWords } from "./read.js";

/** Older questions lapse, so that the room cannot be held up by a backlog of them. */
const QUESTIONS_KEPT = 4;

const fields = { target: textField };

/** Puts a question to the target, who then gets the floor. */
export interface AskMove {
  readonly kind: "ask";
  readonly target: string;
  readonly words: string;
}

export const ask: MoveDefinition<AskMove, typeof fields> = {
  schema: fields,
  stages: atEveryStage(
    "ask: put the question in `point` to `target`, who then gets the floor",
    "To put a question: ask: THEIR NAME, YOUR QUESTION.",
  ),
  keyword: "ask",
  read(written, speaker) {
    const [target, words] = [findTarget(written.target, speaker), readWords(written)];
    return written.kind === "ask" && target && words ? { kind: "ask", target, words } : undefined;
  },
  apply(talks, actor, { target, words }) {
    const others = talks.questions.filter((question) => question.actor !== actor || question.target !== target);
    talks.questions = [...others, { actor, target, words }].slice(-QUESTIONS_KEPT);
  },
  temper: "attack",
  noun: "question",
  say: ({ target, words }) => `A question for ${target}: ${words}`,
  recount: ({ target }) => `put a question to ${target}`,
  caption: ({ target }) => `asks ${target}`,
};
