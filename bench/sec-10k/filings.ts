// The statements of six annual reports as text, with the values that they should give.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { playInMemory, type Setup } from "../../src/engine/play.fixture.js";
import type { Company, Figure } from "../../src/protocols/cross-check/accounts/schema.js";
import { crossCheck } from "../../src/protocols/cross-check/protocol.js";
import { readAllFigures } from "../../src/protocols/cross-check/reading/figures.js";
import { readFolder } from "../../src/protocols/cross-check/scenario/folder.js";
import { dataFile } from "../data.js";

export interface Expected {
  readonly filing: string;
  readonly metric: string;
  readonly end: string;
  readonly value: number;
  readonly printed: string;
  readonly statement: string;
}

const file = dataFile("sec-10k", "expected.json");
export const folder = dirname(file);
export const expected: Expected[] = JSON.parse(readFileSync(file, "utf8"));
const companies = (await readFolder(folder)).companies
  .map((company) => ({ ...company, papers: company.papers.filter((paper) => /^filings\/.*\.txt$/.test(paper.file)) }))
  .filter(({ papers }) => papers.length > 0);

const fileOf = ({ filing, statement }: Expected): string => `filings/${filing}/${statement}.txt`;
const lineOf = ({ place }: Pick<Figure, "place">): number => Number(/\d+/.exec(place)) - 1;

export function figureOf(figures: readonly Figure[], item: Expected): Figure | undefined {
  return figures.find(
    (each) => each.file === fileOf(item) && each.measure === item.metric && each.period.end === item.end,
  );
}

export function withLine(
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

export async function play(company: Company, setup: Setup = {}) {
  const { run, state } = await playInMemory(crossCheck, { title: "", companies: [company], unread: [] }, setup);
  if (!run.outcome) throw new Error(run.failure?.reason ?? run.pause?.reason);
  const tables = state.readings.get(company.name)?.tables ?? [];
  return {
    ...run.outcome,
    tables,
    read: tables.flatMap((table) => readAllFigures(company.name, table)),
  };
}

/** R is right, with the printed number on the cited line; W is wrong; a dash is not read. */
export function marks(company: Company, figures: readonly Figure[], items: readonly Expected[]): string {
  const markOf = (item: Expected): string => {
    const figure = figureOf(figures, item);
    if (!figure) return "-";
    const line = company.papers.find((paper) => paper.file === figure.file)?.text.split("\n")[lineOf(figure)];
    return figure.value === item.value && line?.includes(item.printed) ? "R" : "W";
  };
  return items.map(markOf).join("");
}

export const filings = [...new Set(expected.map(({ filing }) => filing))].map((id) => {
  const items = expected.filter(({ filing }) => filing === id);
  const company = companies.find(({ papers }) => papers.some((paper) => paper.file.includes(`/${id}/`)));
  if (!company) throw new Error(`${id} has no statements.`);
  return { id, items, company };
});
