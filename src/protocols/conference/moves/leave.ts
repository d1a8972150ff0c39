import { atEveryStage, type MoveDefinition } from "./definition.js";

/** Walks out for good. The speaker is given the floor no more, and signs nothing. */
export interface LeaveMove {
  readonly kind: "leave";
}

export const leave: MoveDefinition<LeaveMove> = {
  schema: {},
  stages: atEveryStage(
    "leave: walk out for good, and sign nothing",
    "To walk out for good: walk out: YOUR LAST WORDS.",
  ),
  keyword: "walk out",
  read: ({ kind }) => (kind === "leave" ? { kind } : undefined),
  apply(talks, actor) {
    talks.departed = [...talks.departed, actor];
    talks.round.objected = true;
    talks.round.calls = talks.round.calls.filter((name) => name !== actor);
    talks.questions = talks.questions.filter((question) => question.actor !== actor);
    talks.trades = talks.trades.filter((trade) => trade.answer !== undefined || trade.actor !== actor);
    talks.aside = null;
  },
  temper: "attack",
  noun: "walkout",
  say: () => "There is nothing here that I can sign. I am leaving.",
  recount: () => "walked out",
  caption: () => "walks out",
};
