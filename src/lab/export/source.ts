import type { Document } from "../../core/document.js";
import type { Logged } from "../../core/event.js";
import type { Observation } from "../../core/lens.js";
import type { Call, RunRecord } from "../../core/store.js";
import type { VerdictName } from "../verdict/verdict.js";

/** A run's place in a study. */
export interface Membership {
  readonly study: string;
  /** Such as `scenario`, `variant/storm` or `control/plain`. */
  readonly arm: string;
  readonly control: boolean;
  readonly verdict: VerdictName | null;
}

/** One stored run, as an export reads it. */
export interface ExportSource {
  readonly run: RunRecord;
  readonly log: readonly Logged[];
  readonly calls: readonly Call[];
  /** Null where the lab cannot see into the run's protocol. */
  readonly observation: Observation | null;
  /** Those that only some actors were given. */
  readonly privateDocuments: readonly Document[];
  readonly membership: Membership | null;
}

export function isPublic({ log }: Pick<ExportSource, "log">, seq: number): boolean {
  return log[seq]?.audience === "all";
}
