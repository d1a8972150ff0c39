import type { SwarmMove } from "./move.js";

export const keepMove: SwarmMove = {
  usage: "KEEP path, after a RUN, to make what that command wrote there part of your change",
  argument: "path",
  needs: "shell",
  async apply(state, { argument: path }) {
    const { bench, lastRun } = state;
    if (!lastRun) return "KEEP must follow a RUN in the same reply.";
    const changed = await bench.files.changed(lastRun.before, lastRun.written);
    const kept = changed.filter((each) => each === path || each.startsWith(`${path}/`));
    state.snapshot = await bench.files.take(state.snapshot, lastRun.written, kept);
  },
};
