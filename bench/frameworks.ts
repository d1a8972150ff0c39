// One five-actor meeting in Dissensus and in LangGraph.js, against the same loopback mock. Prints a Markdown table.
//   npm run bench [-- --turns N --repeats N --meetings N]
// LangGraph is installed apart from the package, in bench/frameworks/langgraph.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { CONTENDERS, type Played, play } from "./frameworks/contenders.js";

const CROWD = { turns: 20, latency: 200 };
const STARTS = 15;

const { values } = parseArgs({
  options: {
    turns: { type: "string", default: "2000" },
    repeats: { type: "string", default: "5" },
    meetings: { type: "string", default: "100" },
  },
});
const [turns = 0, repeats = 0, meetings = 0] = [values.turns, values.repeats, values.meetings].map(Number);
if (![turns / 10, repeats, meetings].every((count) => Number.isInteger(count) && count > 0)) {
  throw new Error("--repeats and --meetings take a whole number, and --turns a multiple of ten.");
}

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
if (!existsSync(here("frameworks/langgraph/node_modules"))) {
  const { status } = spawnSync("npm ci", { cwd: here("frameworks/langgraph"), shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new Error("LangGraph could not be installed.");
}

const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
const figure = (value: number, unit: string): string => `${Number(value.toPrecision(3)).toLocaleString("en")}${unit}`;

async function columnOf(name: keyof typeof CONTENDERS): Promise<Record<string, string>> {
  console.error(`Playing ${name}…`);
  const [brief, short] = [await play(name, { turns: CROWD.turns }), await play(name, { turns: turns / 10 })];
  const long = await play(name, { turns });
  const cpu = [long.cpu / long.turns];
  while (cpu.length < repeats) cpu.push(await play(name, { turns }).then((again) => again.cpu / again.turns));
  const alone = await play(name, CROWD);
  const crowds: Played[] = [];
  while (crowds.length < repeats) crowds.push(await play(name, { ...CROWD, meetings }));
  const usual = (of: (crowd: Played) => number): number => median(crowds.map(of));
  const wall = usual((crowd) => crowd.wall);

  // A meeting in Dissensus ends with a round, and so has a few speeches more than were asked for.
  const scaled = (played: Played, key: keyof Omit<Played, "largest">, to: number): number =>
    (played[key] * to) / played.turns;
  const characters = (played: Played, to: number): string =>
    `${figure(scaled(played, "characters", to) / 1e6, " M")} (${figure(scaled(played, "uncached", to) / 1e6, " M")})`;
  const growth = (long.largest[turns - 1] ?? Number.NaN) / (long.largest[turns / 10 - 1] ?? Number.NaN);
  return {
    [`Largest prompt by turn ${turns}, against turn ${turns / 10}`]: figure(growth, " times"),
    [`Prompt characters in ${CROWD.turns} turns (uncached)`]: characters(brief, CROWD.turns),
    [`Prompt characters in ${turns / 10} turns (uncached)`]: characters(short, turns / 10),
    [`Prompt characters in ${turns} turns (uncached)`]: characters(long, turns),
    "Requests a spoken turn": figure(long.requests / long.turns, ""),
    [`CPU a turn, median of ${repeats}`]: figure(median(cpu), " ms"),
    [`Store after ${turns} turns`]: figure(scaled(long, "bytes", turns) / 1e6, " MB"),
    [`${meetings} meetings at once, median of ${repeats}`]: figure(wall / 1000, " s"),
    "The same, against the calls of one meeting alone": figure(wall / alone.busy, " times"),
    "Their requests": figure(
      usual((crowd) => crowd.requests),
      "",
    ),
    "Their requests a spoken turn": figure(
      usual((crowd) => crowd.requests / crowd.turns),
      "",
    ),
    "Their CPU a request": figure(
      usual((crowd) => crowd.cpu / crowd.requests),
      " ms",
    ),
  };
}

function startOf(...args: string[]): number {
  return median(
    Array.from({ length: STARTS }, () => {
      const began = performance.now();
      if (spawnSync(process.execPath, args).status !== 0) throw new Error(`node ${args.join(" ")} failed.`);
      return performance.now() - began;
    }),
  );
}

const names = Object.keys(CONTENDERS) as (keyof typeof CONTENDERS)[];
const columns: Record<string, string>[] = [];
for (const name of names) columns.push(await columnOf(name));

console.log(`| Measure | ${names.join(" | ")} |\n|---|${"--:|".repeat(names.length)}`);
for (const row of Object.keys(columns[0] ?? {}))
  console.log(`| ${row} | ${columns.map((each) => each[row]).join(" | ")} |`);
const [bare, help] = [startOf("-e", ""), startOf(here("../dist/cli/main.js"), "--help")];
console.log(`\n--help takes ${figure(help, " ms")}, ${figure(help / bare, " times")} bare Node's start.`);
