import type { ReadTable } from "../reading/figures.js";

/** Leaves a measure with an unknown caption for the reviewer to find by its XBRL, or to report as missing. */
export async function askNobody(table: ReadTable): Promise<ReadTable> {
  return table;
}
