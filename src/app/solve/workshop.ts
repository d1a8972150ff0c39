import { DissensusError } from "../../core/errors.js";
import { openWorkshop, type Workshop } from "../../sandbox/open.js";
import { workspacesFolder } from "../folders.js";

const opened = new Map<string, Workshop>();

/** The snapshots of the home folder. All of a process's runs share its copies, and its limit on commands at once. */
export function getWorkshop(): Workshop {
  const folder = workspacesFolder();
  const own = opened.get(folder) ?? openWorkshop(folder);
  opened.set(folder, own);
  return own;
}

export function requireSandbox(remedy: string): void {
  const lack = getWorkshop().lack();
  if (lack !== null) throw new DissensusError("input.sandbox", `There is no sandbox here: ${lack}.`, remedy);
}
