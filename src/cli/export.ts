import type { Command } from "commander";
import type { ExportOptions, ExportResult } from "../app/export/export.js";
import type { Imported } from "../app/team/bundles.js";
import { names, type Printing, withJson } from "./flags.js";
import { print } from "./print.js";
import { formatCount } from "./text.js";

const OMISSIONS: Readonly<Record<keyof ExportResult["omitted"], string>> = {
  control: "a control is no debate to learn from",
  unfinished: "it failed, is unfinished or gave no answer",
  speechless: "nothing was said in public",
  unseen: "the protocol has no debate to read",
};

function toLines({ runs, files, omitted }: ExportResult): string[] {
  const reasons = new Map(Object.entries(OMISSIONS));
  const left = Object.entries(omitted).map(
    ([reason, count]) => `No training example from ${formatCount(count, "run")}: ${reasons.get(reason)}.`,
  );
  return [
    `Exported ${formatCount(runs, "run")}.`,
    ...left,
    "",
    "Files:",
    ...files.map(
      ({ path, rows, private: holds }) =>
        `  ${path} (${formatCount(rows, path.endsWith(".gz") ? "run" : "row")}${holds && rows > 0 ? `; holds ${holds}` : ""})`,
    ),
  ];
}

const IMPORTS = { added: "Imported", updated: "Brought up to date", kept: "Already here" };

function formatImported({ runs, addresses }: Imported): string[] {
  return [
    ...runs.map(
      ({ id, title, result, parts }) =>
        `${IMPORTS[result]}: ${id}, ${title}${parts > 0 ? `, with ${formatCount(parts, "run")}` : ""}`,
    ),
    ...addresses.map(
      (address) => `Going on with these sends prompts and your key to ${address}, unless you give --base-url.`,
    ),
  ];
}

export function addExport(root: Command): void {
  withJson(root.command("export"))
    .description("write runs or studies as tidy tables and as training data; calls no model")
    .argument("<id...>", "ids of runs or studies, or their first characters")
    .option("--out <dir>", "the folder for the files; needed with several ids")
    .option("--format <a,b>", "any of csv, jsonl and chat (all three by default), or bundle, for import", names)
    .action(async (ids: string[], flags: ExportOptions & Printing) => {
      const { exportRuns } = await import("../app/export/export.js");
      const stopping = new AbortController();
      for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stopping.abort());
      const result = await exportRuns(ids, { ...flags, signal: stopping.signal });
      print(flags, result, toLines(result));
    });

  withJson(root.command("import"))
    .description("store the runs of a bundle, all of them or none; calls no model")
    .argument("<file>", "a file from export --format bundle")
    .option("--trust", "take runs that would send your key or files to another server, or reach past the sandbox")
    .action(async (file: string, flags: Printing & { trust?: boolean }) => {
      const imported = await (await import("../app/team/bundles.js")).importBundle(file, flags);
      print(flags, imported, formatImported(imported));
    });
}
