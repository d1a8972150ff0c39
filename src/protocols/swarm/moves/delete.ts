import type { SwarmMove } from "./move.js";

export const deleteMove: SwarmMove = {
  usage: "DELETE path",
  argument: "path",
  adds: "edits",
  async apply({ edits }, { argument: path }) {
    edits.set(path, null);
  },
};
