import { findPaths } from "../rules/protection.js";
import { cutMiddle } from "../rules/test-results.js";
import { toCodeBlock } from "../workbench/code-block.js";
import { saysItChanges } from "./command-intent.js";
import type { SwarmMove } from "./move.js";

const LONGEST_COMMAND = 20_000;

/** Keeps only the changes that the command line asks for outright, so that the litter of tests stays out of the patch. */
export const runMove: SwarmMove = {
  usage: "RUN a shell command, in a copy of the workspace. What tests and builds write there is thrown away",
  argument: "command",
  needs: "shell",
  adds: "answers",
  async apply(state, { argument: line }) {
    if (line.includes("\0") || line.length > LONGEST_COMMAND) return "That is not a command that can be run.";
    const { bench, snapshot: before } = state;
    const { files, sent } = bench;
    const commands = state.actions.flatMap(({ tool, argument }) => (tool === "run" ? argument : []));
    const isIntended = saysItChanges(line, commands);
    const { status, output, snapshot: written } = await bench.run("shell", line, before, "changes");
    const changed = await files.changed(before, written);
    const dropped = changed.filter((path) => !isIntended(path));
    for (const path of output === "" ? [] : findPaths(line))
      if ((await files.read(before, path)) !== null) sent.add(path);
    const note = `\nIt also changed ${cutMiddle(dropped.join(", "), 300)}. That is thrown away, unless KEEP path follows the RUN in one reply.`;
    const printed = toCodeBlock(cutMiddle(output, state.longestAnswer));
    state.answers.push(
      `The command ended with status ${status ?? "none"}.\n${printed}${dropped.length > 0 ? note : ""}`,
    );
    state.lastRun = { before, written };
    state.snapshot = await files.take(before, written, changed.filter(isIntended));
  },
};
