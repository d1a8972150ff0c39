import { join } from "node:path";
import { DissensusError } from "../../core/errors.js";
import type { Stop } from "../../core/store.js";
import { toStop } from "../../engine/stop.js";
import type { Solved } from "../../protocols/swarm/report/report.js";
import { list } from "../../report/prose.js";
import type { PatchTarget } from "../../sandbox/apply.js";
import { runFolder } from "../folders.js";
import { getWorkshop } from "./workshop.js";

/** What `apply` or `undo` did to the workspace. */
export interface ApplyResult {
  /** The paths that `apply` wrote or deleted. Null when the workspace was not touched. */
  readonly applied: readonly string[] | null;
  /** After `apply`, the command that takes it back. */
  readonly undo?: string;
  /** The paths that `undo` put back as they were. */
  readonly undone?: readonly string[];
  /** Why `apply` or `undo` was asked for and not done. */
  readonly refusal?: Stop;
  readonly summary: readonly string[];
}

function buildPatchTarget({ run, state: { ended, origin, brief } }: Solved): PatchTarget {
  if (ended?.ending !== "verified" || brief?.access.folder === undefined) {
    const message = "Nothing was applied, because the result is not verified.";
    throw new DissensusError("apply.unverified", message, "To take it as it is, use `git apply` on patch.diff.");
  }
  const receipt = join(runFolder(run.id), ".applied");
  return { folder: brief.access.folder, from: origin, to: ended.tested.snapshot, receipt };
}

function toRefusal(error: unknown, id: string): ApplyResult {
  if (!(error instanceof DissensusError)) throw error;
  const remedy = error.remedy.replace("RUN_ID", id);
  return { applied: null, refusal: { ...toStop(error), remedy }, summary: [error.message, remedy] };
}

export async function applyResult(solved: Solved): Promise<ApplyResult> {
  const { id } = solved.run;
  try {
    const application = buildPatchTarget(solved);
    const applied = getWorkshop().apply(application);
    if (applied.length === 0) return { applied, summary: ["The workspace already has this result."] };
    const left = new Set((await getWorkshop().list(application.to)).map(({ path }) => path));
    const deleted = applied.filter((path) => !left.has(path));
    const undo = `dissensus solve --from ${id} --undo`;
    const line = `Applied to ${application.folder}${deleted.length > 0 ? `, which deleted ${list(deleted)}` : ""}.`;
    return { applied, undo, summary: [line, `Undo it with: ${undo}`] };
  } catch (error) {
    return toRefusal(error, id);
  }
}

export function undoResult(solved: Solved): ApplyResult {
  try {
    const undone = getWorkshop().undo(buildPatchTarget(solved));
    const line =
      undone.length > 0 ? `Put back as before: ${list(undone, 12)}.` : "This run's --apply left nothing to undo.";
    return { applied: null, undone, summary: [line] };
  } catch (error) {
    return toRefusal(error, solved.run.id);
  }
}
