import type { Descriptor } from "../../core/descriptor.js";
import type { Logged, Parent } from "../../core/event.js";
import { type Store, unlessDeleted } from "../../core/store.js";
import { getStarted } from "../../engine/fork.js";
import { computeDifferences, type Differences } from "../../lab/fork/differences.js";
import { describeDifferences, describeOrigin } from "../../lab/fork/report.js";

/** Where a fork came from, and how it has gone otherwise. */
export interface Lineage {
  readonly parent: Parent;
  readonly differences: Differences;
}

/** Null for a run that is no fork. A fork whose parent has been deleted has nothing to be compared with. */
export async function findLineage(
  store: Store,
  { lens }: Descriptor,
  log: readonly Logged[],
): Promise<{ lineage?: Lineage; lines: string[]; comparison: string[] } | null> {
  const { parent } = getStarted(log);
  if (!parent || !lens) return null;
  const before = await store.log(parent.id).catch(unlessDeleted);
  if (!before) {
    const lines = [`Forked from run ${parent.id}, which has since been deleted.`, ...parent.changes];
    return { lines, comparison: ["The earlier run has been deleted, so the two cannot be compared."] };
  }
  const differences = computeDifferences(lens, before, log);
  const comparison = describeDifferences(parent, differences);
  return { lineage: { parent, differences }, lines: [...describeOrigin(parent), ...comparison], comparison };
}
