import type { LineChart } from "../drawings/lines.js";
import { type Block, bullets, type Cell, heading, splitItem, type Table, toSpans } from "./blocks.js";

const MOST_STEPS = 8;

function buildTable(columns: Table["columns"], rows: Table["rows"]): Table {
  return { kind: "table", columns, rows, figures: true };
}

/** A long debate is shown at evenly spaced rounds, the first and last among them. */
function tabulateLines({ steps, series }: LineChart): Table {
  const stride = Math.ceil(steps.length / MOST_STEPS);
  const shown = <T>(items: readonly T[]): T[] => items.filter((_, at) => at % stride === 0 || at === items.length - 1);
  const rows = series.map(({ label, values, dashed }) => {
    const cells = values.map((value, at) => {
      const [said, held] = [value.toFixed(1), dashed?.[at]?.toFixed(1)];
      return held === undefined || held === said ? said : { text: said, note: `held ${held}` };
    });
    return [label, ...shown(cells)];
  });
  return buildTable(["Option", ...shown(steps)], rows);
}

type PageOnlyBlock = Extract<
  Block,
  { kind: "intervals" | "heat" | "lines" | "strips" | "folded" | "facts" | "tiles" | "check" }
>;

/** What only a page can draw, as the tables, headings and lists that Markdown and a terminal can show. */
export function simplifyBlock(block: PageOnlyBlock): readonly Block[] {
  switch (block.kind) {
    case "intervals":
      return block.plot.groups.map(({ title, rows }) =>
        buildTable(
          [title, block.column, "95% interval"],
          rows.map(({ label, figure, range }) => [label, figure, range]),
        ),
      );
    case "heat": {
      const { corner, columns, rows } = block.plot;
      const cells = rows.map(({ label, cells }): Cell[] => [
        label,
        ...cells.map(({ figure, mark }) => (mark ? { text: figure, note: mark } : figure)),
      ]);
      return [buildTable([corner, ...columns], cells)];
    }
    case "lines":
      return block.plots.flatMap((plot) => [heading(plot.title), tabulateLines(plot)]);
    case "strips": {
      const { corner, columns, rows } = block.plot;
      const cells = rows.map(({ label, cells }) => [
        label,
        ...cells.map(({ text, inset }) => ({ text, note: inset?.text ?? "" })),
      ]);
      return [{ kind: "table", columns: [corner, ...columns], rows: cells }];
    }
    case "tiles":
      return [bullets(block.tiles)];
    case "check":
      return [
        { kind: "text", text: [{ strong: `${block.result.text}:` }, ` ${block.claim}`] },
        bullets(block.evidence),
      ];
    case "folded":
      return [heading(block.summary), ...block.blocks];
    case "facts":
      return [
        bullets(
          block.facts.map(({ label, items }) => {
            if (items.length > 1) return { text: [{ strong: `${label}:` }], blocks: [bullets(items)] };
            const { text, blocks } = splitItem(items[0] ?? "");
            return { text: [{ strong: `${label}:` }, " ", ...toSpans(text)], blocks };
          }),
        ),
      ];
  }
}
