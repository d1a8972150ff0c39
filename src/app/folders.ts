import { join, resolve } from "node:path";
import envPaths from "env-paths";

const usual = envPaths("dissensus", { suffix: "" });

/** Holds the runs. */
export function homeFolder(): string {
  return resolve(process.env.DISSENSUS_HOME || usual.data);
}

/** Holds downloaded models. */
export function modelsFolder(): string {
  return resolve(process.env.DISSENSUS_MODELS || join(usual.cache, "models"));
}

/** Holds a folder for each run. */
export function runsFolder(): string {
  return join(homeFolder(), "runs");
}

/** Holds one run's deliverables, unless another folder is asked for. */
export function runFolder(id: string): string {
  return join(runsFolder(), id);
}

/** Holds the profiles that `qualify` has saved. */
export function profilesFolder(): string {
  return join(homeFolder(), "profiles");
}

/** Holds, for each folder that `--out` has named, the hashes of the files written there. */
export function receiptsFolder(): string {
  return join(homeFolder(), "receipts");
}

/** Holds the snapshots of tasks' files, and the copies that commands run in. */
export function workspacesFolder(): string {
  return join(homeFolder(), "workspaces");
}
