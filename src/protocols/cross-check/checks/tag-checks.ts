import { splitIntoGroups } from "../../../core/groups.js";
import { agree, multiply } from "../accounts/amounts.js";
import { listStatementMeasures, MEASURES } from "../accounts/measures.js";
import { isSamePeriod } from "../accounts/periods.js";
import { type Citation, type CrossCheckFinding, type Fact, toCitation } from "../accounts/schema.js";
import { describeAmount, describeWhen } from "../accounts/words.js";
import { citeCell, type ReadTable } from "../reading/figures.js";
import type { StatementRow } from "../reading/tables.js";
import { toStatedNumber } from "./sources.js";
import { canCloseGap } from "./sums.js";
import type { Tags } from "./tags.js";

/** Reports the measures that are tagged in a statement whose table could not be read. */
export function checkUnread(
  company: string,
  facts: readonly Fact[],
  tables: readonly ReadTable[],
): CrossCheckFinding[] {
  const onFace = facts.filter(({ tag }) => tag?.line && !tag.isInNote && !tag.isPart);
  return splitIntoGroups(onFace, ({ file }) => file).flatMap((own): CrossCheckFinding[] => {
    const read = tables.filter(({ file }) => file === own[0]?.file);
    const lines = new Set(read.flatMap(({ rows }) => rows.map(({ line }) => line)));
    const unread = listStatementMeasures().flatMap((measure) => {
      const concepts = MEASURES[measure].concepts.flat();
      const fact = own.find(({ concept, tag }) => concepts.includes(concept) && !lines.has(tag?.line ?? 0));
      return fact && !read.some(({ chosen }) => chosen[measure]) ? { fact, words: MEASURES[measure].words } : [];
    });
    if (unread.length === 0) return [];
    const text = `These are tagged in ${own[0]?.file}, but their table was not read, so they were not checked: ${unread.map(({ words }) => words).join(", ")}. A statement needs a title, and a row of years or dates above its figures.`;
    return [{ company, kind: "gap", status: "open", text, citations: unread.map(({ fact }) => cite(fact)) }];
  });
}

/** The tags of a cell. Balances in a cash flow statement are of other days than their columns, and go by position. */
function findTags(table: ReadTable, row: StatementRow, column: number, tags: Tags): Fact[] {
  const all = tags.on(row);
  const isOneEach = [all.length, new Set(all.map(({ period }) => JSON.stringify(period))).size].every(
    (count) => count === table.periods.length,
  );
  if (isOneEach) return all.slice(column, column + 1);
  return all.filter(({ period }) => table.periods[column] && isSamePeriod(period, table.periods[column]));
}

/** Signs are not compared, since a statement prints as negative many amounts that XBRL holds as positive. */
function isPrinted(fact: Fact, { value, step }: StatementRow["amounts"][number], scale: number | undefined): boolean {
  const scales = fact.tag?.isMoney && scale && step >= 0.1 ? [scale] : [0.01, 1, 1e3, 1e6, 1e9];
  const size = { value: Math.abs(fact.value), step: 0 };
  return scales.some((each) => agree(size, { value: multiply(Math.abs(value), each), step: multiply(step, each) }));
}

/** A coarser repeat may have been cut short or rounded twice, so it is allowed a whole step. */
function isRepeated(fact: Fact, repeat: Fact): boolean {
  const slack = Math.max(fact.step, repeat.step) * (fact.step === repeat.step ? 0.5 : 1);
  return Math.abs(Math.abs(fact.value) - Math.abs(repeat.value)) <= slack;
}

const cite = (fact: Fact): Citation => toCitation(toStatedNumber(fact));

/** Compares each cell with its tag. This finds a change beside the tag or in its attributes. */
export function checkCells(company: string, table: ReadTable, tags: Tags): CrossCheckFinding[] {
  return table.rows.flatMap((row) =>
    row.amounts.flatMap((amount, column): CrossCheckFinding[] => {
      const [own, period] = [findTags(table, row, column, tags), table.periods[column]];
      const [fact] = own;
      if (!fact || !period || own.some((each) => isPrinted(each, amount, table.scale))) return [];
      const text = `“${row.label}” ${describeWhen(period)} is printed as ${amount.printed}, and its tag says ${describeAmount(fact.value)}.`;
      const citations = [citeCell(table, row, column), cite(fact)];
      return [{ company, kind: "mismatch", status: "discrepancy", text, citations }];
    }),
  );
}

/**
 * A tag wraps the printed digits, and changes with them, so only the same fact elsewhere in the filing can confirm
 * them. Where the cell's sums hold, the fault is likelier to be in the other place, or in how that was tagged.
 */
export function checkRepeats(
  company: string,
  table: ReadTable,
  tags: Tags,
  isSound: (cell: Citation) => boolean,
): { findings: CrossCheckFinding[]; repeated: Citation[] } {
  const [findings, repeated]: [CrossCheckFinding[], Citation[]] = [[], []];
  for (const row of table.rows) {
    for (const [column, period] of table.periods.entries()) {
      const [fact] = row.amounts.length > 0 ? findTags(table, row, column, tags) : [];
      if (!fact) continue;
      const cell = citeCell(table, row, column);
      const repeats = tags.alike(fact).filter(({ tag }) => tag?.line !== row.line);
      const differing = repeats.filter((each) => !isRepeated(fact, each));
      const isConfirmed = repeats.some((each) => each.step <= fact.step && isRepeated(fact, each));
      if (isConfirmed) repeated.push(cell);
      if (!differing[0]) continue;
      const isBorneOut = isSound(cell) || isConfirmed;
      // A rounded repeat is a sentence's, and one with the same digits has only been given the wrong scale.
      const isWeak = differing.every(
        ({ value, step }) =>
          step > fact.step || [1e-6, 1e-3, 1e3, 1e6].some((by) => multiply(value, by) === fact.value),
      );
      const status = isBorneOut || isWeak ? "open" : "discrepancy";
      // A row that a note tags wrongly is wrong in every column, and that is one question.
      if (status === "open" && findings.at(-1)?.citations[0]?.place === cell.place) continue;
      const text = `“${row.label}” ${describeWhen(period)} is ${describeAmount(fact.value)}, and the same fact is ${describeAmount(differing[0].value)} elsewhere in ${table.file}.${isBorneOut ? " A sum or another repeat bears out the first." : ""}`;
      const citations = [cell, ...[fact, ...differing.slice(0, 3)].map(cite)];
      findings.push({ company, kind: "mismatch", status, text, citations });
    }
  }
  return { findings, repeated };
}

/** With more columns than this, some choice of them would add up to anything. */
const MOST_COMPONENTS = 9;

/**
 * The statement of changes in equity has a column for each component, where the others have periods, so it is read
 * from its tags alone: each row ends in the total of its components. Some columns may be subtotals, or deductions.
 */
export function checkComponents(company: string, facts: readonly Fact[]): CrossCheckFinding[] {
  const inColumns = facts.filter(({ tag }) => tag?.isMoney && tag.line && !tag.isInNote);
  const rows = splitIntoGroups(inColumns, ({ file, tag }) => `${file}\n${tag?.line}`).flatMap((row) => {
    const [total, parts] = [row.at(-1), row.slice(0, -1).filter(({ value }) => value !== 0)];
    if (!total || total.tag?.isPart || parts.length === 0 || parts.length > MOST_COMPONENTS) return [];
    if (!parts.every(({ tag }) => tag?.isPart)) return [];
    if (parts.some(({ period }) => period.end !== total.period.end)) return [];
    const [values, slack] = [parts.map(({ value }) => value), (total.step * (parts.length + 1)) / 2];
    return [{ total, parts, holds: canCloseGap(total.value, values, slack, parts.length) }];
  });
  return splitIntoGroups(rows, ({ total }) => total.file).flatMap((own) => {
    const failing = own.filter(({ holds }) => !holds);
    // Where many rows fail, the last column is no total.
    return (failing.length > own.length / 5 ? [] : failing).map(({ total, parts }): CrossCheckFinding => {
      const text = `A row of the changes in equity ${describeWhen(total.period)} totals ${describeAmount(total.value)}, which its other columns do not come to.`;
      return { company, kind: "identity", status: "discrepancy", text, citations: [total, ...parts].map(cite) };
    });
  });
}
