import { expect, test } from "vitest";
import { drawIntervals } from "./intervals.js";
import { drawLines } from "./lines.js";
import { getSource } from "./markup.js";

test("a fall is drawn leftwards from zero, with its interval", () => {
  const rows = [{ label: "storm", value: -0.5, low: -0.8, high: 0.2, figure: "−50", range: "" }];
  const ticks = [-1, 0, 1].map((at) => ({ at, label: String(at) }));
  const plot = getSource(drawIntervals({ ticks, groups: [{ title: "", rows }] }));
  expect(plot).toMatch(/<rect x="25%"[^>]* width="25%"/);
  expect(plot).toContain('class="whisker" x1="10%" x2="60%"');
});

test("lines that end together keep their letters apart", () => {
  const series = ["a", "b", "c"].map((label) => ({ label, values: [1, 0] }));
  const plot = getSource(drawLines({ description: "", steps: ["0", "1"], most: 2, series }));
  const heights = [...plot.matchAll(/class="letter"[^>]* y="([\d.]+)"/g)].map(([, y]) => Number(y));
  expect(heights.slice(1).map((y, at) => y - (heights[at] ?? 0))).toEqual([13, 13]);
});
