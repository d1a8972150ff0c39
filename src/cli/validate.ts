import type { Command } from "commander";
import type { ValidateOptions } from "../app/validate/validate.js";
import { names, type Printing, withPlayFlags } from "./flags.js";
import { print } from "./print.js";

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

export function addValidate(root: Command): void {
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
      const { summary, files } = result;
      print(flags, result, [
        ...summary,
        ...(files.length > 0 ? ["", "Files:", ...files.map((each) => `  ${each}`)] : []),
      ]);
    });
}
