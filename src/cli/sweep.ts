import type { Command } from "commander";
import type { SweepOptions } from "../app/sweep/sweep.js";
import { decimal, names, type Printing, withPlayFlags } from "./flags.js";
import { playAndPrint } from "./playing.js";

export function addSweep(root: Command): void {
  withPlayFlags(root.command("sweep"))
    .description("vary a team against one actor at equal budget, and find the smallest that is not measurably worse")
    .argument("<files...>", "scenarios of one protocol that has a score")
    .option("--vary <what>", "size (the default), talk, memory, challenges, split or models")
    .option("--levels <a,b>", "the values to try, such as 2,3,5, or mixes of models, such as a,b,a+b", names)
    .option("--runs <n>", "how many seeds to play each file on (enough for 20 trials by default)", decimal)
    .option("--variant <name>", "apply this variant of every file")
    .addHelpText("after", "\nThe limits are totals for the whole sweep. `dissensus resume ID` goes on after a pause.")
    .action(async (files: string[], flags: SweepOptions & Printing) => {
      const { sweep } = await import("../app/sweep/sweep.js");
      await playAndPrint(flags, (signal, watcher) => sweep(files, { ...flags, signal }, watcher));
    });
}
