import type { Command } from "commander";
import { addExport } from "./export.js";
import { addQualify } from "./qualify.js";
import { addStudy } from "./study.js";
import { addSweep } from "./sweep.js";
import { addValidate } from "./validate.js";

/** The commands that work on many runs, or on a model. */
export function addLab(root: Command): void {
  addStudy(root);
  addValidate(root);
  addQualify(root);
  addSweep(root);
  addExport(root);
}
