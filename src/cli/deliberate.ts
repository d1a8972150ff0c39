import type { Command } from "commander";
import type { PlayOptions } from "../app/options.js";
import { decimal, type Printing, repeated, withPlayFlags } from "./flags.js";
import { playAndPrint } from "./playing.js";

interface DeliberateFlags extends PlayOptions, Printing {
  readonly doc?: string[];
  readonly roles?: string[];
  readonly rounds?: number;
  readonly onePass?: boolean;
}

function names(list: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...list.split(/[,;]/).filter((name) => name.trim() !== "")];
}

export function addDeliberate(root: Command): void {
  withPlayFlags(
    root
      .command("deliberate")
      .description("have a question or a document challenged, and print a memo")
      .argument("<question>", "what is to be decided, in quotes")
      .option(
        "--doc <file>",
        "a document (PDF, Word, slides, workbook, web page, mail or text) to object to; may be repeated",
        repeated,
      )
      .option("--roles <names>", "who answers, such as legal,finance; the model makes them up to three", names)
      .option("--rounds <n>", "how many challenges, from 0 to 3 (2 by default)", decimal)
      .option("--one-pass", "write the whole debate in one reply, as a model from distil does by default")
      .option("--no-one-pass", "have a team deliberate, even on a model from distil"),
  ).action(async (question: string, flags: DeliberateFlags) => {
    const { deliberate } = await import("../app/deliberate/deliberate.js");
    await playAndPrint(flags, (signal, watcher) =>
      deliberate(question, { ...flags, documents: flags.doc, signal }, watcher),
    );
  });
}
