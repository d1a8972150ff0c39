import { keepFirst } from "../../../core/groups.js";
import { agree } from "../accounts/amounts.js";
import { listStatementMeasures, MEASURES } from "../accounts/measures.js";
import { isSamePeriod } from "../accounts/periods.js";
import {
  type CheckedFigure,
  type Citation,
  type Company,
  type CrossCheckFinding,
  type Fact,
  type Figure,
  toCitation,
} from "../accounts/schema.js";
import { describeAmount, describeSubject } from "../accounts/words.js";
import { compare, isGuess } from "../checks/comparison.js";
import { alignFiscalYears, moveMeasures, supplyUnit } from "../checks/corrections.js";
import { checkIdentities, checkPerShare } from "../checks/identities.js";
import { checkOtherLines } from "../checks/other-lines.js";
import { checkSums } from "../checks/sums.js";
import { checkCells, checkComponents, checkRepeats, checkUnread } from "../checks/tag-checks.js";
import { followTags, indexTags, isTagged, listMeasured } from "../checks/tags.js";
import type { FigureRemark, FileReading } from "../reading/executor.js";
import { findRow, type ReadTable, readAllFigures, readFigures } from "../reading/figures.js";

export interface FiguresReview {
  readonly figures: readonly CheckedFigure[];
  readonly findings: readonly CrossCheckFinding[];
}

const NAMES = { income: "income statement", balance: "balance sheet", cashflow: "cash flow statement" };

/** Reports what could not be read, so that an unchecked figure is never mistaken for a right one. */
function findGaps(company: string, table: ReadTable, hasTags: boolean): CrossCheckFinding[] {
  const { file, statement, scale } = table;
  if (!statement) return [];
  // Tags show that a line is absent, as operating income is from a bank's statement, and not merely unknown.
  const missing = listStatementMeasures(statement).filter(
    (measure) => !hasTags && !table.chosen[measure] && !MEASURES[measure].optional,
  );
  const ragged = listStatementMeasures(statement)
    .flatMap((measure) => findRow(table, measure) ?? [])
    .filter(({ amounts }) => amounts.length === 0);
  const subject = `The ${NAMES[statement]} in ${file}`;
  const texts = [
    !scale &&
      `${subject} states no unit, so its amounts were taken as they stand. If they are not, add a line such as "in thousands" above it.`,
    missing.length > 0 &&
      `${subject} has no line that was known as: ${missing.map((each) => MEASURES[each].words).join(", ")}.`,
    ...ragged.map(
      ({ place, label }) =>
        `“${label}” in ${file}, ${place}, was not read: it does not have one number for each of the ${table.periods.length} periods.`,
    ),
  ];
  return texts.flatMap((text) => (text ? { company, kind: "gap", status: "open", text, citations: [] } : []));
}

/** A line under the right caption that fits nothing may be an error in the statement, so it is reported. */
function findOverruledLines(company: string, read: ReadTable, table: ReadTable): CrossCheckFinding[] {
  return listStatementMeasures(read.statement).flatMap((measure): CrossCheckFinding[] => {
    const [[was], [now]] = [readFigures(company, read, measure), readFigures(company, table, measure)];
    if (was?.by !== "caption" || now?.by !== "reviewer") return [];
    const text = `The XBRL's ${MEASURES[measure].words} is not on the line “${was.label}” of ${was.file}, but on “${now.label}”, which was used instead.`;
    return [{ company, kind: "mismatch", status: "open", text, citations: [was, now].map(toCitation) }];
  });
}

/** A sentence further than this from the statement is taken to speak of something else. */
const NEAR = 0.25;

/** A report's sentences that agree with its statements, and a question for each near miss that no table explains. */
function checkRemarks(
  remarks: readonly FigureRemark[],
  figures: readonly Figure[],
  facts: readonly Fact[],
): { claims: Figure[]; findings: CrossCheckFinding[] } {
  const [claims, findings]: [Figure[], CrossCheckFinding[]] = [[], []];
  for (const { isInTable, ...remark } of remarks) {
    const line = figures.filter(({ file, measure }) => file === remark.file && measure === remark.measure);
    const stated = line.find(({ period }) => isSamePeriod(period, remark.period));
    if (!stated) continue;
    if (agree(stated, remark)) claims.push({ ...remark, period: stated.period });
    const gap = Math.abs(Math.abs(remark.value) - Math.abs(stated.value));
    const isCutShort = remark.value * stated.value > 0 && gap < remark.step;
    if (agree(stated, remark) || isCutShort || isInTable || gap > NEAR * Math.abs(stated.value)) continue;
    const concepts = MEASURES[remark.measure].concepts.flat();
    if (facts.some((fact) => fact.tag?.isPart && concepts.includes(fact.concept) && agree(fact, remark))) continue;
    const text = `${describeSubject(stated)} is ${describeAmount(stated.value)} in the statement, and ${describeAmount(remark.value)} in a sentence of ${remark.file}, which may speak of a part of the business.`;
    const citations = [stated, remark].map(toCitation);
    findings.push({ company: remark.company, kind: "mismatch", status: "open", text, citations });
  }
  // A sentence about one segment recurs for each year, so only its first finding is kept.
  return { claims, findings: keepFirst(findings, ({ citations }) => citations[0]?.place) };
}

const identify = ({ file, place, label, printed }: Citation): string => [file, place, label, printed].join("\n");

function createCellTest(cells: readonly Citation[]): (cell: Citation) => boolean {
  const known = new Set(cells.map(identify));
  return (cell) => known.has(identify(cell));
}

/** One wrong figure fails several checks. The first to name it is kept, and a discrepancy comes before a question. */
function dropDuplicateFindings(
  first: readonly CrossCheckFinding[],
  later: readonly CrossCheckFinding[],
): CrossCheckFinding[] {
  const kept = [...first];
  for (const status of ["discrepancy", "open"]) {
    for (const finding of later.filter((each) => each.status === status)) {
      const earlier = kept.filter((each) => each.status === "discrepancy" || each.status === status);
      // A sum names many cells that are right, so it makes only another sum a duplicate.
      const blamed = earlier.flatMap(({ kind, citations }) =>
        kind === finding.kind || kind !== "identity" || status === "open" ? citations : [],
      );
      if (!finding.citations.some(createCellTest(blamed))) kept.push(finding);
    }
  }
  return kept;
}

/** Checks one company's reading against its second sources, its own sums and the accounting identities. */
export function review({ name, facts: given }: Company, reading: FileReading): FiguresReview {
  const listFigures = (tables: readonly { table: ReadTable }[]): Figure[] =>
    tables.flatMap(({ table }) => readAllFigures(name, table));
  const followed = reading.tables.map((read) => {
    const tags = indexTags(given, read.file);
    const hasTags = isTagged(read, tags);
    return { read, tags, hasTags, table: hasTags ? followTags(read, tags) : read };
  });
  const facts = alignFiscalYears(
    [...given.filter(({ tag }) => !tag), ...followed.flatMap(({ table, tags }) => listMeasured(table, tags))],
    [...listFigures(followed), ...reading.claims],
  );
  const mended = followed.map((each) => {
    const table = supplyUnit(name, each.table, facts);
    return { ...each, table: each.hasTags || !table.statement ? table : moveMeasures(name, table, facts) };
  });
  const stated = listFigures(mended);
  const remarks = checkRemarks(reading.remarks ?? [], stated, given);
  const { figures, findings } = compare([...stated, ...reading.claims, ...remarks.claims], facts);
  const tables = mended.map(({ table }) => table);
  const sums = checkSums(name, tables);
  const isSound = createCellTest(sums.sound);
  const repeats = mended.map(({ table, tags }) => checkRepeats(name, table, tags, isSound));
  const all = dropDuplicateFindings(findings, [
    ...mended.flatMap(({ read, table, tags, hasTags }) => [
      ...(hasTags ? checkCells(name, table, tags) : findOverruledLines(name, read, table)),
      ...checkOtherLines(name, table, facts),
    ]),
    ...repeats.flatMap((each) => each.findings),
    ...mended.flatMap(({ table }) => checkIdentities(name, table, (figure) => isGuess(figure, figures), isSound)),
    ...sums.findings,
    ...checkComponents(name, given),
    ...mended.flatMap(({ table, hasTags }) => [...checkPerShare(name, table), ...findGaps(name, table, hasTags)]),
    ...checkUnread(name, given, tables),
    ...remarks.findings,
  ]);
  const isBorneOut = createCellTest([...sums.sound, ...repeats.flatMap((each) => each.repeated), ...remarks.claims]);
  const isBlamed = createCellTest(all.flatMap(({ status, citations }) => (status === "discrepancy" ? citations : [])));
  const checked = figures.map(({ onlyByTag, ...figure }): CheckedFigure => {
    if (!onlyByTag || isBorneOut(figure)) return figure;
    return isBlamed(figure) ? { ...figure, check: "disputed" } : { ...figure, onlyByTag };
  });
  return { figures: checked, findings: all };
}
