import type { Command } from "commander";
import type { DraftOptions } from "../app/draft/draft.js";
import { type Printing, withAskingFlags } from "./flags.js";

export function addDraft(root: Command): void {
  withAskingFlags(
    root
      .command("draft")
      .description("turn a brief into a scenario file to edit")
      .argument("<brief>", "what is to be decided and who wants what, in quotes")
      .option(
        "--doc <file>",
        "a document (PDF, Word, slides, workbook, web page, mail or text) to draw on; may be repeated",
        (file, earlier: string[] = []) => [...earlier, file],
      )
      .option("--language <name>", "the language to write in, such as German; the brief's by default")
      .option("--out <dir>", "the folder for scenario.yaml; the working folder by default"),
  ).action(async (brief: string, flags: DraftOptions & Printing & { doc?: string[] }) => {
    const [{ playing }, { draft }] = await Promise.all([import("./playing.js"), import("../app/draft/draft.js")]);
    await playing(flags, (signal, watcher) => draft(brief, { ...flags, documents: flags.doc, signal }, watcher));
  });
}
