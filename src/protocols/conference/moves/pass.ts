import { atEveryStage, type MoveDefinition } from "./definition.js";

/** Gives up the floor. */
export interface PassMove {
  readonly kind: "pass";
}

export const pass: MoveDefinition<PassMove> = {
  schema: {},
  stages: atEveryStage("pass: you have nothing to add"),
  read: ({ kind }) => (kind === "pass" ? { kind } : undefined),
  temper: "steady",
  noun: "pass",
  say: () => "I have nothing to add.",
  recount: () => "passed",
  caption: () => "passes",
};
