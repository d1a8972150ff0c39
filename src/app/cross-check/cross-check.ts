import { DissensusError } from "../../core/errors.js";
import type { Watcher } from "../../core/watcher.js";
import type { CrossCheckOutcome, CrossCheckScenario } from "../../protocols/cross-check/accounts/schema.js";
import { toPlayable } from "../../protocols/cross-check/index.js";
import { readPapers } from "../../protocols/cross-check/reading/executor.js";
import { readFolder } from "../../protocols/cross-check/scenario/folder.js";
import type { PlayOptions } from "../options.js";
import { start } from "../play.js";
import type { RunResult } from "../result.js";

async function holdsFigures({ companies }: CrossCheckScenario): Promise<boolean> {
  for (const { name, papers } of companies) {
    const { tables, claims } = await readPapers(name, papers);
    if (tables.length + claims.length > 0) return true;
  }
  return false;
}

/** Checks a folder of statements and announcements against their XBRL, each other and the accounting identities. */
export async function crossCheck(
  folder: string,
  options: PlayOptions,
  watcher?: Watcher,
): Promise<RunResult<CrossCheckOutcome>> {
  const scenario = await readFolder(folder);
  if (!(await holdsFigures(scenario))) {
    const remedy =
      'A statement needs a title such as "Balance sheet", a row of years or dates, and then a row for each line.';
    throw new DissensusError("input.folder", `No file in ${folder} has a statement or an announced figure.`, remedy);
  }
  return (await start({ ...toPlayable(scenario), inputs: [folder] }, options, watcher)) as RunResult<CrossCheckOutcome>;
}
