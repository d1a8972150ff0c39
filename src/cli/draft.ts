import type { Command } from "commander";
import type { DraftOptions } from "../app/draft/draft.js";
import { type Printing, repeated, withAskingFlags } from "./flags.js";
import { playAndPrint } from "./playing.js";

export function addDraft(root: Command): void {
  withAskingFlags(
    root
      .command("draft")
      .description("turn a brief into a scenario file to edit")
      .argument("<brief>", "what is to be decided and who wants what, in quotes")
      .option(
        "--doc <file>",
        "a document of your own (PDF, Word, slides, workbook, web page, mail or text); may be repeated",
        repeated,
      )
      .option("--shared-doc <file>", "a document that every actor reads; may be repeated", repeated)
      .option("--as <actor>", "the party that you are, who alone reads your documents")
      .option("--language <name>", "the language to write in, such as German; the brief's by default")
      .option("--out <dir>", "the folder for scenario.yaml; the working folder by default"),
  ).action(async (brief: string, flags: DraftOptions & Printing & { doc?: string[]; sharedDoc?: string[] }) => {
    const { draft } = await import("../app/draft/draft.js");
    const options = { ...flags, documents: flags.doc, sharedDocuments: flags.sharedDoc };
    await playAndPrint(flags, (signal, watcher) => draft(brief, { ...options, signal }, watcher));
  });
}
