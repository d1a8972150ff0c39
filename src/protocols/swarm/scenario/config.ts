import { statSync } from "node:fs";
import { DissensusError } from "../../../core/errors.js";
import { folded } from "../../../core/names.js";
import { readTree } from "../../../scenario/file/check-keys.js";
import { suggestion } from "../../../scenario/file/names.js";
import { type Problem, quoted, refusal } from "../../../scenario/file/problem.js";
import { getChild, type MapTree } from "../../../scenario/file/tree.js";
import { applyVariant } from "../../../scenario/file/variant.js";
import { parseTree } from "../../../scenario/file/yaml.js";
import { bundledPath, readText } from "../../../scenario/read.js";
import { type Config, configFormat } from "./format.js";

/** The tasks that come with the package, the shortest first. */
export const BUNDLED_TASKS = ["bug-fix", "lint", "missing-tests", "interface", "batch-config", "dashboard", "chain"];

function locateConfig(pathOrName: string): string {
  const found = statSync(pathOrName, { throwIfNoEntry: false });
  if (found && !found.isDirectory()) return pathOrName;
  const name = folded(pathOrName);
  if (BUNDLED_TASKS.includes(name)) return bundledPath(name);
  const message = found ? `${pathOrName} is a folder.` : `There is no file or bundled task called ${pathOrName}.`;
  throw new DissensusError("input.file", message, `Give a YAML or JSON file, or one of: ${BUNDLED_TASKS.join(", ")}.`);
}

/** Reads a file of any of a task's keys, such as `swarm` alone, or else a bundled task. Throws only `input.` errors. */
export async function readConfig(pathOrName: string, variant?: string): Promise<Config> {
  const path = locateConfig(pathOrName);
  const file = parseTree(await readText(path), path);
  if (file.kind !== "map") {
    throw refusal(path, [
      { line: file.line, cause: "The file holds no settings.", fix: 'Begin it with "swarm:" or "goal:".' },
    ]);
  }
  const problems: Problem[] = [];
  const entries = new Map([...file.entries].filter(([key]) => !["variants", "$schema"].includes(key)));
  let tree: MapTree = { ...file, entries };
  if (variant !== undefined) {
    const variants = getChild(file, "variants");
    const names = variants?.kind === "map" ? [...variants.entries.keys()] : [];
    const change = getChild(variants, names.find((name) => folded(name) === folded(variant)) ?? "");
    if (change?.kind !== "map") {
      const remedy = names.length > 0 ? suggestion(variant, names) : "Leave out --variant.";
      throw new DissensusError("input.variant", `${path} has no variant ${quoted(variant)}.`, remedy);
    }
    tree = applyVariant(tree, change, configFormat.keyed, problems);
  }
  const config = readTree(configFormat, tree, problems);
  if (!config || problems.length > 0) throw refusal(path, problems);
  return config;
}
