// Two campers split food, water and firewood, with the priorities that real pairs had. Prints a Markdown table.
//   npx tsx bench/casino.ts DATA
// DATA holds casino/outcomes.csv (Chawla et al., NAACL 2021), or is that folder. People and runs are scored alike, here.
import { sum } from "../src/core/groups.js";
import { dataRows } from "./data.js";
import { playBaseline, share } from "./scorable-play.js";

type Row = Readonly<Record<string, string>>;
/** The packs of each item that the first camper gets; null without a deal. */
type Split = readonly number[] | null;

const ITEMS = ["food", "water", "firewood"];
const PACKS = 3;
const WALK_AWAY = 5;

const rows = await dataRows("casino", "outcomes.csv");

const priceOf = (row: Row, side: string, item: string): number => Number(row[`${side}_value_${item}`]);
const mean = (values: readonly number[]): string => (sum(values) / values.length).toFixed(1);
const SPLITS = ITEMS.reduce<number[][]>(
  (splits) => splits.flatMap((split) => Array.from({ length: PACKS + 1 }, (_, packs) => [...split, packs])),
  [[]],
);

function pointsOf(row: Row, split: Split): [number, number] {
  if (!split) return [WALK_AWAY, WALK_AWAY];
  const total = (side: string, packs: (got: number) => number): number =>
    ITEMS.reduce((sum, item, at) => sum + priceOf(row, side, item) * packs(split[at] ?? 0), 0);
  return [total("a", (got) => got), total("b", (got) => PACKS - got)];
}

function isPareto(row: Row, split: Split): boolean {
  const [a, b] = pointsOf(row, split);
  return !SPLITS.map((other) => pointsOf(row, other)).some(([x, y]) => x >= a && y >= b && x + y > a + b);
}

function scenarioOf(row: Row, chair: boolean): object {
  const camper = (name: string, side: string, best: number) => ({
    name,
    stance: "I need supplies for my trip.",
    walkAway: WALK_AWAY,
    scores: Object.fromEntries(
      ITEMS.map((item) => [item, { [best]: PACKS * priceOf(row, side, item), [PACKS - best]: 0 }]),
    ),
  });
  return {
    title: "The campsite",
    situation: "Two campers share out spare supplies.",
    agenda: "together",
    chair,
    topics: ITEMS.map((id) => ({
      id,
      question: `How much ${id} does the first camper get?`,
      range: { from: 0, to: PACKS, unit: `packs of ${id}` },
    })),
    actors: [camper("First camper", "a", PACKS), camper("Second camper", "b", 0)],
  };
}

function report(name: string, splits: readonly Split[]): void {
  const talks = rows.map((row, at) => ({ row, split: splits[at] ?? null }));
  const deals = talks.filter(({ split }) => split);
  const gaps = deals.map(({ row, split }) => pointsOf(row, split)).map(([a, b]) => Math.abs(a - b));
  const pareto = deals.filter(({ row, split }) => isPareto(row, split)).length;
  const points = mean(talks.flatMap(({ row, split }) => pointsOf(row, split)));
  console.log(
    `| ${name} | ${share(deals.length, talks.length)} | ${share(pareto, deals.length)} | ${points} | ${mean(gaps)} |`,
  );
}

console.log("| Who | Agreed | Pareto-optimal deals | Mean points | Gap between partners |\n|---|---|---|---|---|");
report(
  "People",
  rows.map((row) => (row.agreed === "1" ? ITEMS.map((item) => Number(row[`a_gets_${item}`])) : null)),
);
for (const chair of [false, true]) {
  const splits: Split[] = [];
  for (const [seed, row] of rows.entries()) {
    const { deal } = await playBaseline(scenarioOf(row, chair), seed);
    splits.push(deal && ITEMS.map((item) => Number(deal[item])));
  }
  report(chair ? "No model, with a chair" : "No model, direct talks", splits);
}
