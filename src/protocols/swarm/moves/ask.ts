import type { SwarmMove } from "./move.js";

/** Puts a question to a person. The executor then carries out nothing else in the reply. */
export const askMove: SwarmMove = {
  usage: "ASK a question, only if the task needs a credential or a person's decision, or contradicts itself",
  argument: "text",
};
