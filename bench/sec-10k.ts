// Reads six annual reports from their text, checks them against XBRL, and looks for planted discrepancies.
// Then it does the same with two reports as they were filed. It needs no model.
//   npx tsx bench/sec-10k.ts DATA
import { seeded } from "../src/core/random.js";
import type { Company, CrossCheckFinding, Figure } from "../src/protocols/cross-check/accounts/schema.js";
import { readPapers } from "../src/protocols/cross-check/reading/executor.js";
import { review } from "../src/protocols/cross-check/rules/reviewer.js";
import { share } from "./resumable.js";
import { expected, figureOf, filings, folder, marks, play, withLine } from "./sec-10k/filings.js";
import { SLIPS } from "./sec-10k/plants.js";
import { measureWhole } from "./sec-10k/whole.js";

const isAlarm = ({ status }: CrossCheckFinding): boolean => status === "discrepancy" || status === "open";

async function tryFiling({ id, items, company }: (typeof filings)[number]) {
  const clean = await play(company);
  const lines = items.flatMap((item) => figureOf(clean.figures, item) ?? []);
  const cites = (
    finding: CrossCheckFinding,
    { file, place, printed }: Pick<Figure, "file" | "place" | "printed">,
  ): boolean =>
    finding.citations.some((each) => each.file === file && each.place === place && each.printed === printed);

  const planted: Record<string, string> = {};
  /** F is found; M is missed; in lower case, an alarm that does not cite the planted number was raised too. */
  async function plant(
    kind: string,
    changed: Company,
    isPlant: (finding: CrossCheckFinding) => boolean,
  ): Promise<void> {
    const { findings } = review(changed, await readPapers(changed.name, changed.papers));
    const alarms = findings.filter(isAlarm);
    const isStray = (each: CrossCheckFinding): boolean =>
      !isPlant(each) && !clean.findings.some(({ text }) => text === each.text);
    const mark = alarms.some((each) => isPlant(each) && !clean.findings.some(({ text }) => text === each.text))
      ? "F"
      : "M";
    planted[kind] = (planted[kind] ?? "") + (alarms.some(isStray) ? mark.toLowerCase() : mark);
  }
  async function plantIn(
    kind: string,
    base: Company,
    at: Pick<Figure, "file" | "place">,
    column: number,
    slip: string,
  ): Promise<void> {
    let printed = "";
    const changed = withLine(base, at, ([label = "", ...cells]) => {
      const bare = cells.map((cell) => cell.replace("$", "").trim());
      printed = SLIPS[slip]?.(bare[column] ?? "", bare, seeded(column, at.place)) ?? "";
      return [label, ...bare.with(column, printed)];
    });
    await plant(kind, changed, (finding) => cites(finding, { ...at, printed }));
  }
  for (const [at, figure] of lines.entries()) {
    const column =
      clean.tables
        .find((table) => table.file === figure.file)
        ?.periods.findIndex(({ end }) => end === figure.period.end) ?? -1;
    for (const slip of Object.keys(SLIPS)) await plantIn(`statement: ${slip}`, company, figure, column, slip);
    const alone = { ...company, facts: [], papers: company.papers.filter((paper) => paper.file.includes(`/${id}/`)) };
    await plantIn("no second source", alone, figure, column, Object.keys(SLIPS)[at % 5] ?? "");
    const value = Number(
      (
        figure.value + Math.max(figure.step, Math.round((0.01 * Math.abs(figure.value)) / figure.step) * figure.step)
      ).toPrecision(12),
    );
    const facts = company.facts.map((fact) =>
      fact.file.includes(`/${id}/`) && fact.value === figure.value && fact.period.end === figure.period.end
        ? { ...fact, value }
        : fact,
    );
    const shown = value.toLocaleString("en");
    await plant("XBRL: 1% more", { ...company, facts }, ({ citations }) =>
      citations.some(({ printed }) => printed === shown),
    );
  }
  for (const { file, rows, chosen } of clean.tables.filter((table) => table.file.includes(`/${id}/`))) {
    for (const [row, { place, amounts, shape }] of rows.entries()) {
      const column = row % amounts.length;
      if (shape === "shares" || !amounts[column]?.value || Object.values(chosen).some((each) => each.row === row))
        continue;
      await plantIn("other lines", company, { file, place }, column, "last digit");
    }
  }

  const statusesOf = (figure: Figure): string[] =>
    clean.findings.filter((each) => each.status !== "risk" && cites(each, figure)).map(({ status }) => status);
  return {
    ...{ read: marks(company, clean.read, items), planted },
    flagged: lines.flatMap((figure) =>
      statusesOf(figure).map((status) => `${figure.measure} ${figure.period.year}: ${status}`),
    ),
    otherAlarms: clean.findings.filter(
      (each) =>
        isAlarm(each) &&
        !lines.some((figure) => cites(each, figure)) &&
        each.citations[0]?.file.includes(`/${id}/`) !== false,
    ).length,
  };
}

const trials = await Promise.all(filings.map(tryFiling));

const all = (marksOf: (trial: (typeof trials)[number]) => string | undefined): string[] => [
  ...trials.map(marksOf).join(""),
];
const values = all(({ read }) => read);
share("Right before review, on the cited line", values, (mark) => mark === "R");
const flagged = trials.flatMap((trial) => trial.flagged);
console.log(`Unchanged values with a finding, of ${values.length}: ${flagged.join("; ")}`);
console.log(`Other alarms on unchanged filings: ${trials.reduce((sum, { otherAlarms }) => sum + otherAlarms, 0)}`);
for (const kind of Object.keys(trials[0]?.planted ?? {})) {
  const plants = all(({ planted }) => planted[kind]);
  share(`Found, ${kind}`, plants, (mark) => mark.toUpperCase() === "F");
  share("  with a stray alarm", plants, (mark) => mark === mark.toLowerCase());
}
await measureWhole(folder, expected);
