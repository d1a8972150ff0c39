import type { Command } from "commander";
import type { StudyOptions } from "../app/study/plan.js";
import { decimal, names, type Printing, withEscalation, withPlayFlags } from "./flags.js";
import { playAndPrint } from "./playing.js";

export function addStudy(root: Command): void {
  withEscalation(withPlayFlags(root.command("study")), "flag (the default) or replace")
    .description("play a scenario many times, beside variants, models and controls, and give a verdict")
    .argument("<file>", "a YAML or JSON file, or the name of a bundled scenario")
    .option("--runs <n>", "how many seeds to play, from --seed on (10 by default)", decimal)
    .option("--variant <name>", "study one of the scenario's variants in its place")
    .option("--variants <a,b>", "compare with these variants, on the same seeds", names)
    .option("--models <a,b>", "compare with these models, on the same seeds", names)
    .option(
      "--controls <a,b>",
      "compare with any of plain, masks, alone, twins, none, no-memory, no-traits, no-trust, no-framing and no-checks",
      names,
    )
    .option("--silent", "make every move and write no speeches, except in the first runs")
    .option("--spoken <n>", "with --silent, how many runs still have speeches (up to 2 by default)", decimal)
    .option("--sensitivity", "find the smallest change to scores and walk-away values that flips the result")
    .addHelpText("after", "\nThe limits are totals for the whole study. `dissensus resume ID` goes on after a pause.")
    .action(async (file: string, flags: StudyOptions & Printing) => {
      const { study } = await import("../app/study/study.js");
      await playAndPrint(flags, (signal, watcher) => study(file, { ...flags, signal }, watcher));
    });
}
