import type { Command } from "commander";
import { DissensusError } from "../core/errors.js";
import { type Printing, withJson } from "./flags.js";
import { commandLine, print } from "./print.js";

export function addDelete(root: Command): void {
  withJson(root.command("delete"))
    .description("remove a run or a study for good, with its calls, documents and artifacts")
    .argument("<id>", "the id of a run or a study, or its first characters")
    .option("--yes", "delete it; without this, only say what would go and what depends on it")
    .option("--forks", "delete its forks and follow-ups too")
    .action(async (typed: string, flags: Printing & { yes?: boolean; forks?: boolean }) => {
      const { deleteRun } = await import("../app/delete/delete.js");
      const deletion = await deleteRun(typed, { forks: flags.forks, dryRun: !flags.yes });
      const { id, deleted, dependents, summary } = deletion;
      if (deleted) return print(flags, deletion, [...summary, "", `Deleted ${id}.`]);
      const command = commandLine(`delete ${id}${flags.forks ? " --forks" : ""} --yes`);
      const hasForks = dependents.some(({ relation }) => relation === "fork" || relation === "follow-up");
      const hint = hasForks ? ["With --forks, its forks and follow-ups go too."] : [];
      const remedy = `Nothing was deleted. To delete it for good: ${command}`;
      throw new DissensusError("input.unconfirmed", [...summary, ...hint].join("\n"), remedy);
    });
}
