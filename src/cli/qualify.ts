import type { Command } from "commander";
import type { QualifyOptions } from "../app/qualify/qualify.js";
import { names, type Printing, withPlayFlags } from "./flags.js";
import { playAndPrint } from "./playing.js";

export function addQualify(root: Command): void {
  withPlayFlags(root.command("qualify"))
    .description("measure models on short probes, side by side, and save their profiles for later runs")
    .argument("[models...]", "named as for --model; local by default", names)
    .option("--quick", "use fewer items, which gives wider intervals")
    .option("--work", "score one model on the bundled tasks of solve, with injected faults")
    .option("--no-save", "leave the saved profiles as they are")
    .addHelpText("after", "\nThe limits are totals for all the models. `dissensus resume ID` goes on after a pause.")
    .action(async (models: string[], flags: QualifyOptions & Printing & { readonly work?: boolean }) => {
      const measure = await (flags.work
        ? import("../app/work/qualify.js").then(({ qualifyWork }) => qualifyWork)
        : import("../app/qualify/qualify.js").then(({ qualify }) => qualify));
      await playAndPrint(flags, (signal, watcher) => measure(models, { ...flags, signal }, watcher));
    });
}
