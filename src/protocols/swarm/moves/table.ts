import { askMove } from "./ask.js";
import { deleteMove } from "./delete.js";
import { editMove } from "./edit.js";
import { keepMove } from "./keep.js";
import type { SwarmMove } from "./move.js";
import { planMove } from "./plan.js";
import { readMove } from "./read.js";
import { runMove } from "./run.js";
import { searchMove } from "./search.js";
import { writeMove } from "./write.js";

/** Every move of an executor, in the order in which the prompt lists them. A reply names one in capitals. */
export const MOVES: Readonly<Record<string, SwarmMove>> = {
  plan: planMove,
  read: readMove,
  search: searchMove,
  run: runMove,
  keep: keepMove,
  write: writeMove,
  edit: editMove,
  delete: deleteMove,
  ask: askMove,
};
