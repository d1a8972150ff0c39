import type { Command } from "commander";
import type { QualifyOptions } from "../app/qualify/qualify.js";
import type { RunResult } from "../app/result.js";
import type { StudyOptions } from "../app/study/plan.js";
import type { SweepOptions } from "../app/sweep/sweep.js";
import type { ValidateOptions } from "../app/validate/validate.js";
import { decimal, names, type Printing, withEscalation, withPlayFlags } from "./flags.js";
import { playAndPrint } from "./playing.js";
import { formatFileGroup, print } from "./print.js";

type Pairs = Readonly<Record<string, string>>;

/** Takes `COLUMN=VALUE`, and the flag given again. A name alone stands for itself. */
function pair(text: string, earlier: Pairs = {}): Pairs {
  const [column = "", ...value] = text.split("=");
  return { ...earlier, [column.trim()]: value.length > 0 ? value.join("=").trim() : column.trim() };
}

function pairs(text: string, earlier: Pairs = {}): Pairs {
  return names(text)
    .filter(Boolean)
    .reduce((all, each) => pair(each, all), earlier);
}

/** The commands that measure: many runs, real people, models and teams. */
export function addLab(root: Command): void {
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

  withPlayFlags(root.command("validate"))
    .description("compare a study with a CSV file of real decisions, one row for each person or team")
    .argument("<study>", "the id of a study, or a CSV file of simulated decisions")
    .argument("<file>", "the real decisions")
    .option("--map <column=topic,...>", "the columns to compare; a name that ends in * stands for several", pairs)
    .option("--by <columns>", "the columns that name each row's variant", names)
    .option("--people", "a row is a person, set beside an actor, and not a team beside a run")
    .option("--group <column>", "the column that names each person's group; implies --people")
    .option("--first <column=topic,...>", "the columns of people's answers before any talk", pairs)
    .option("--where <column=value>", "keep only these real rows", pair)
    .option("--where-simulated <column=value>", "keep only these rows of a simulated file", pair)
    .option("--reasons <column>", "set people's reasons beside the causes that explain finds; may call a model")
    .option("--synthetic", "the file holds another model's decisions, not people's")
    .action(async (study: string, file: string, flags: ValidateOptions & Printing) => {
      const result = await (await import("../app/validate/validate.js")).validate(study, file, flags);
      print(flags, result, [...result.summary, ...formatFileGroup("Files:", result.files)]);
    });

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
      await playAndPrint<RunResult>(flags, (signal, watcher) => measure(models, { ...flags, signal }, watcher));
    });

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
