import type { SwarmMove } from "./move.js";

/** Changes no file. The plan is kept with the attempt, for the report. */
export const planMove: SwarmMove = {
  usage: "PLAN what you will try, in a sentence",
  argument: "text",
};
