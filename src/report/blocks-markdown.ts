import type { LineChart } from "../drawings/lines.js";
import type { Block, Cell, StudyReport } from "./blocks.js";
import { escapeMarkdown, sharingLine } from "./markdown.js";

const MOST_STEPS = 8;

function toCell(cell: Cell): string {
  if (typeof cell === "string") return escapeMarkdown(cell);
  return "note" in cell && cell.note !== ""
    ? `${escapeMarkdown(cell.text)} (${escapeMarkdown(cell.note)})`
    : escapeMarkdown(cell.text);
}

function table(columns: readonly string[], rows: readonly (readonly Cell[])[], figures = false): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const rule = columns.map((_, at) => (figures && at > 0 ? "---:" : "---"));
  return [line(columns.map(toCell)), line(rule), ...rows.map((row) => line(row.map(toCell)))].join("\n");
}

/** A long debate is shown at evenly spaced rounds, the first and last among them. */
function linesTable({ steps, series }: LineChart): string {
  const stride = Math.ceil(steps.length / MOST_STEPS);
  const shown = <T>(items: readonly T[]): T[] => items.filter((_, at) => at % stride === 0 || at === items.length - 1);
  const rows = series.map(({ label, values, dashed }) => {
    const cells = values.map((value, at) => {
      const [said, held] = [value.toFixed(1), dashed?.[at]?.toFixed(1)];
      return held === undefined || held === said ? said : { text: said, note: `held ${held}` };
    });
    return [label, ...shown(cells)];
  });
  return table(["Option", ...shown(steps)], rows, true);
}

/** Each plot becomes the table of its figures, unless it has a file of its own. */
function written(block: Block): string[] {
  switch (block.kind) {
    case "text":
    case "aside":
      return [escapeMarkdown(block.text)];
    case "heading":
      return [`### ${escapeMarkdown(block.text)}`];
    case "list":
      return [block.items.map((item) => `- ${escapeMarkdown(item)}`).join("\n")];
    case "commands":
      return [block.lines.map((line) => `    ${line}`).join("\n")];
    case "table":
      return [table(block.columns, block.rows, block.figures)];
    case "intervals":
      return block.plot.groups.map(({ title, rows }) =>
        table(
          [title, block.column, "95% interval"],
          rows.map(({ label, figure, range }) => [label, figure, range]),
          true,
        ),
      );
    case "panels":
      return [`![${escapeMarkdown(block.plot.description)}](${block.file})`];
    case "heat": {
      const { corner, columns, rows } = block.plot;
      const cells = rows.map(({ label, cells }) => [
        label,
        ...cells.map(({ figure, mark }) => (mark ? { text: figure, note: mark } : figure)),
      ]);
      return [table([corner, ...columns], cells, true)];
    }
    case "lines":
      return block.plots.flatMap((plot) => [`### ${escapeMarkdown(plot.title)}`, linesTable(plot)]);
    case "folded":
      return [`### ${escapeMarkdown(block.summary)}`, ...block.blocks.flatMap(written)];
  }
}

export function studyMarkdown({ sharing, opening, brief, sections }: StudyReport): string {
  const paragraphs = [
    `# ${escapeMarkdown(opening.title)}`,
    sharing ? sharingLine(sharing) : "",
    escapeMarkdown(`${opening.kicker}.`),
    escapeMarkdown(opening.situation),
    `**${escapeMarkdown(opening.headline)}.** ${escapeMarkdown(opening.detail)}`,
    escapeMarkdown(opening.trust.text),
    brief.map(({ label, text }) => `- **${label}:** ${escapeMarkdown(text)}`).join("\n"),
    ...sections.flatMap(({ kicker, heading, blocks }) => [
      `## ${escapeMarkdown(`${kicker} · ${heading}`)}`,
      ...blocks.flatMap(written),
    ]),
  ];
  return `${paragraphs.filter((paragraph) => paragraph !== "").join("\n\n")}\n`;
}
