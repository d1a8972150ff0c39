import type { Table } from "../../../../../report/blocks.js";
import { listTerms } from "../../../moves/move.js";
import { getOptionText, getQuestion } from "../../findings/naming.js";
import { describePackageStatus } from "../../findings/outcome.js";
import type { Proceedings } from "../../record/proceedings.js";

/** The package on the table. It has no rows before the first draft. */
export function buildTermsTable(proceedings: Proceedings): Table {
  const { setting, tabled = {} } = proceedings;
  const rows = listTerms(tabled).map((term) => [getQuestion(setting, term.topic), getOptionText(setting, term)]);
  return { kind: "table", columns: ["Question", describePackageStatus(proceedings)], rows };
}
