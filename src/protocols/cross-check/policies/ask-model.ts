import type { Voice } from "../../../core/voice.js";
import { type FinancialMeasure, listStatementMeasures, MEASURES, mayBe } from "../accounts/measures.js";
import type { ReadTable } from "../reading/figures.js";
import { buildCaptionQuestion, listChoices } from "./prompts.js";

/** A row is chosen only if the model thinks that it is more likely the measure than not. */
const SURE = 0.5;

/** An income statement runs from revenue down to earnings per share, so a line must lie between its neighbours. */
function isInOrder({ statement, chosen }: ReadTable, measure: FinancialMeasure, row: number): boolean {
  if (statement !== "income") return true;
  const order: FinancialMeasure[] = listStatementMeasures(statement).filter(
    (each) => MEASURES[each].shape !== "shares",
  );
  return order.every((other, at) => {
    const placed = chosen[other]?.row;
    return placed === undefined || placed < row === at < order.indexOf(measure);
  });
}

/**
 * Asks the model about the unclaimed rows that could be a measure for which no conventional caption was found. Any
 * model can sort captions. With none, the reviewer finds the measure by its XBRL, or reports it as missing.
 */
export async function askModel(table: ReadTable, voice: Voice | null): Promise<ReadTable> {
  const { statement } = table;
  if (!statement || !voice) return table;
  const missing = listStatementMeasures(statement).filter(
    (measure) => !table.chosen[measure] && !MEASURES[measure].optional,
  );
  const taken = Object.values(table.chosen).map(({ row }) => row);
  const unclaimed = [...table.rows.entries()].filter(
    ([row, each]) =>
      !taken.includes(row) &&
      each.amounts.length > 0 &&
      missing.some((measure) => mayBe(measure, each) && isInOrder(table, measure, row)),
  );
  const questions = unclaimed.map(([, { label }]) => buildCaptionQuestion(statement, label, voice.profile));
  const answers = await voice.weigh("caption", questions);
  const offers = unclaimed.flatMap(([row, each], at) =>
    missing.flatMap((measure) => {
      const belief = answers[at]?.[listChoices(statement).indexOf(MEASURES[measure].choice)] ?? 0;
      return belief > SURE && mayBe(measure, each) ? [{ measure, row, belief }] : [];
    }),
  );
  let read = table;
  for (const { measure, row } of offers.sort((a, b) => b.belief - a.belief)) {
    if (read.chosen[measure] || !isInOrder(read, measure, row)) continue;
    read = { ...read, chosen: { ...read.chosen, [measure]: { row, by: "model" } } };
  }
  return read;
}
