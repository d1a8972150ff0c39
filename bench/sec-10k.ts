// Reads six annual reports from their text, checks them against XBRL, and looks for planted discrepancies.
//   npx tsx bench/sec-10k.ts DATA [--model NAME] [--most N]
// Then it does the same with two reports as they were filed. Resumable, a filing at a time. Only counts are kept, and none of the data.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { readFolder } from "../src/app/cross-check/folder.js";
import { seeded } from "../src/core/random.js";
import { playInMemory, type Setup } from "../src/engine/play.fixture.js";
import { readPapers } from "../src/protocols/cross-check/executor.js";
import { allFiguresOf } from "../src/protocols/cross-check/figures.js";
import { crossCheck } from "../src/protocols/cross-check/protocol.js";
import { review } from "../src/protocols/cross-check/reviewer.js";
import type { Company, Figure, Finding } from "../src/protocols/cross-check/schema.js";
import { dataFile } from "./data.js";
import { measure, share } from "./resumable.js";
import { REWORDINGS, SLIPS } from "./sec-10k/plants.js";
import { measureWhole } from "./sec-10k/whole.js";

interface Expected {
  readonly filing: string;
  readonly metric: string;
  readonly end: string;
  readonly value: number;
  readonly printed: string;
  readonly statement: string;
}

const file = dataFile("sec-10k", "expected.json");
const expected: Expected[] = JSON.parse(readFileSync(file, "utf8"));
const companies = (await readFolder(dirname(file))).companies
  .map((company) => ({ ...company, papers: company.papers.filter((paper) => /^filings\/.*\.txt$/.test(paper.file)) }))
  .filter(({ papers }) => papers.length > 0);

const fileOf = ({ filing, statement }: Expected): string => `filings/${filing}/${statement}.txt`;
const lineOf = ({ place }: Pick<Figure, "place">): number => Number(/\d+/.exec(place)) - 1;
const isAlarm = ({ status }: Finding): boolean => status === "discrepancy" || status === "open";

function figureOf(figures: readonly Figure[], item: Expected): Figure | undefined {
  return figures.find(
    (each) => each.file === fileOf(item) && each.measure === item.metric && each.period.end === item.end,
  );
}

function withLine(
  company: Company,
  at: Pick<Figure, "file" | "place">,
  change: (cells: string[]) => string[],
): Company {
  const papers = company.papers.map(({ file, text }) => {
    const lines = text
      .split("\n")
      .map((line, index) => (file === at.file && index === lineOf(at) ? change(line.split(" | ")).join(" | ") : line));
    return { file, text: lines.join("\n") };
  });
  return { ...company, papers };
}

async function play(company: Company, setup: Setup) {
  const { run, state, calls } = await playInMemory(crossCheck, { title: "", companies: [company], unread: [] }, setup);
  if (!run.outcome) throw new Error(run.failure?.reason ?? run.pause?.reason);
  const tables = state.readings.get(company.name)?.tables ?? [];
  return {
    ...run.outcome,
    tables,
    read: tables.flatMap((table) => allFiguresOf(company.name, table)),
    calls: calls.length,
  };
}

/** R is right, with the printed number on the cited line; W is wrong; a dash is not read. */
function marks(company: Company, figures: readonly Figure[], items: readonly Expected[]): string {
  const markOf = (item: Expected): string => {
    const figure = figureOf(figures, item);
    if (!figure) return "-";
    const line = company.papers.find((paper) => paper.file === figure.file)?.text.split("\n")[lineOf(figure)];
    return figure.value === item.value && line?.includes(item.printed) ? "R" : "W";
  };
  return items.map(markOf).join("");
}

const filings = [...new Set(expected.map(({ filing }) => filing))].map((id) => ({ id }));
const trials = await measure("sec-10k", filings, async ({ id }, setup) => {
  const items = expected.filter(({ filing }) => filing === id);
  const company = companies.find(({ papers }) => papers.some((paper) => paper.file.includes(`/${id}/`)));
  if (!company) throw new Error(`${id} has no statements.`);
  const clean = await play(company, setup);
  const lines = items.flatMap((item) => figureOf(clean.figures, item) ?? []);
  const cites = (finding: Finding, { file, place, printed }: Pick<Figure, "file" | "place" | "printed">): boolean =>
    finding.citations.some((each) => each.file === file && each.place === place && each.printed === printed);

  const planted: Record<string, string> = {};
  /** F is found; M is missed; in lower case, an alarm that does not cite the planted number was raised too. */
  async function plant(kind: string, changed: Company, isPlant: (finding: Finding) => boolean): Promise<void> {
    // A plant changes no caption, so a model that was asked nothing before would be asked nothing now.
    const { findings } =
      clean.calls > 0
        ? await play(changed, setup)
        : review(changed, await readPapers(changed.name, changed.papers, null));
    const alarms = findings.filter(isAlarm);
    const isStray = (each: Finding): boolean =>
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

  const reworded = { rules: "", model: "", reviewed: "" };
  const changeable = items.filter(({ metric }) => metric in REWORDINGS);
  for (const set of [0, 1, 2]) {
    const own = { ...company, papers: company.papers.filter((paper) => paper.file.includes(`/${id}/`)) };
    const changed = lines.reduce<Company>(
      (each, at) => withLine(each, at, (cells) => cells.with(0, REWORDINGS[at.measure]?.[set] ?? cells[0] ?? "")),
      own,
    );
    const [rules, model] = [await play(changed, {}), await play(changed, setup)];
    reworded.rules += marks(changed, rules.read, changeable);
    reworded.model += marks(changed, model.read, changeable);
    reworded.reviewed += marks(changed, model.figures, changeable);
  }

  const statusesOf = (figure: Figure): string[] =>
    clean.findings.filter((each) => each.status !== "risk" && cites(each, figure)).map(({ status }) => status);
  return {
    ...{ calls: clean.calls, read: marks(company, clean.read, items), planted, reworded },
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
});

const all = (marksOf: (trial: (typeof trials)[number]) => string | undefined): string[] => [
  ...trials.map(marksOf).join(""),
];
const values = all(({ read }) => read);
share("Right before review, on the cited line", values, (mark) => mark === "R");
console.log(`Requests to the model for them: ${trials.reduce((sum, { calls }) => sum + calls, 0)}`);
const flagged = trials.flatMap((trial) => trial.flagged);
console.log(`Unchanged values with a finding, of ${values.length}: ${flagged.join("; ")}`);
console.log(`Other alarms on unchanged filings: ${trials.reduce((sum, { otherAlarms }) => sum + otherAlarms, 0)}`);
for (const kind of Object.keys(trials[0]?.planted ?? {})) {
  const plants = all(({ planted }) => planted[kind]);
  share(`Found, ${kind}`, plants, (mark) => mark.toUpperCase() === "F");
  share("  with a stray alarm", plants, (mark) => mark === mark.toLowerCase());
}
for (const arm of ["rules", "model", "reviewed"] as const) {
  share(
    `Reworded captions, ${arm}: right`,
    all(({ reworded }) => reworded[arm]),
    (mark) => mark === "R",
  );
  share(
    "  wrong",
    all(({ reworded }) => reworded[arm]),
    (mark) => mark === "W",
  );
}

await measureWhole(dirname(file), expected);
