import type { Command } from "commander";
import type { PlayOptions } from "../app/options.js";
import { type Printing, withPlayFlags } from "./flags.js";
import { playAndPrint } from "./playing.js";

export function addCrossCheck(root: Command): void {
  withPlayFlags(root.command("cross-check"))
    .description("check financial statements and announcements against second sources, and report discrepancies")
    .argument(
      "<folder>",
      "a folder for each company, with its annual reports, statements, announcements and XBRL; or one such file",
    )
    .action(async (folder: string, flags: PlayOptions & Printing) => {
      const { crossCheck } = await import("../app/cross-check/cross-check.js");
      await playAndPrint(flags, (signal, watcher) => crossCheck(folder, { ...flags, signal }, watcher));
    });
}
