// One five-actor meeting in Dissensus and in LangGraph.js, against the same loopback mock. Prints a Markdown table.
//   npm run bench [-- --turns 20,200,2000 --repeats N --meetings N --only NAME]
// An empty --turns, or --meetings 0, leaves that part out. LangGraph is installed apart, in bench/frameworks/langgraph.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { CONTENDERS, type Meetings, type Played, play } from "./frameworks/contenders.js";

type Name = keyof typeof CONTENDERS;
type Column = Record<string, string>;

const CROWD = { turns: 20, latency: 200 };
const STARTS = 15;

/** What a cached character costs, against a new one. */
const CACHED_PRICE = 0.1;

const { values } = parseArgs({
  options: {
    turns: { type: "string", default: "20,200,2000" },
    repeats: { type: "string", default: "5" },
    meetings: { type: "string", default: "100" },
    only: { type: "string", multiple: true, default: Object.keys(CONTENDERS) },
  },
});
const lengths = values.turns.split(",").filter(Boolean).map(Number);
const [repeats, meetings] = [Number(values.repeats), Number(values.meetings)];
if (![...lengths, repeats, meetings + 1].every((count) => Number.isInteger(count) && count > 0)) {
  throw new Error("--repeats and --meetings take a whole number, and --turns several, with commas between them.");
}
if (!values.only.every((name) => Object.hasOwn(CONTENDERS, name))) {
  throw new Error(`--only takes one of: ${Object.keys(CONTENDERS).join("; ")}.`);
}
const names = values.only as Name[];

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
if (!existsSync(here("frameworks/langgraph/node_modules"))) {
  const { status } = spawnSync("npm ci", { cwd: here("frameworks/langgraph"), shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new Error("LangGraph could not be installed.");
}

const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
const figure = (value: number, unit = ""): string => `${Number(value.toPrecision(3)).toLocaleString("en")}${unit}`;

/** Plays the same thing several times, and gives the median of any measure of it. */
async function repeat(name: Name, job: Meetings): Promise<(measure: (played: Played) => number) => number> {
  const all: Played[] = [];
  while (all.length < repeats) all.push(await play(name, job));
  return (measure) => median(all.map(measure));
}

async function measureLength(name: Name, turns: number): Promise<Column> {
  const usual = await repeat(name, { turns });
  const perTurn = (measure: (played: Played) => number): number => usual((each) => measure(each) / each.turns);
  const findLargest = (turn: number): string =>
    usual(({ largest }) => largest[turn - 1] ?? Number.NaN).toLocaleString("en");
  const rows = {
    "requests a spoken turn": figure(perTurn(({ requests }) => requests)),
    "characters a turn": figure(perTurn(({ characters }) => characters)),
    "priced characters a turn": figure(
      perTurn((each) => each.uncached + CACHED_PRICE * (each.characters - each.uncached)),
    ),
    "largest prompt by halfway, and by the end": `${findLargest(Math.ceil(turns / 2))}; ${findLargest(turns)}`,
    "CPU a turn": figure(
      perTurn(({ cpu }) => cpu),
      " ms",
    ),
    "stored a turn": figure(
      perTurn(({ bytes }) => bytes / 1000),
      " kB",
    ),
  };
  return Object.fromEntries(Object.entries(rows).map(([row, cell]) => [`${turns} turns: ${row}`, cell]));
}

async function measureCrowd(name: Name): Promise<Column> {
  const alone = await play(name, CROWD);
  const usual = await repeat(name, { ...CROWD, meetings });
  const wall = usual((crowd) => crowd.wall);
  return {
    [`${meetings} meetings at once`]: figure(wall / 1000, " s"),
    "The calls of one meeting alone": figure(alone.busy / 1000, " s"),
    "The first, against the second": figure(wall / alone.busy, " times"),
    "Their requests": figure(usual((crowd) => crowd.requests)),
    "Their CPU a request": figure(
      usual((crowd) => crowd.cpu / crowd.requests),
      " ms",
    ),
  };
}

function timeStart(...args: string[]): number {
  return median(
    Array.from({ length: STARTS }, () => {
      const began = performance.now();
      if (spawnSync(process.execPath, args).status !== 0) throw new Error(`node ${args.join(" ")} failed.`);
      return performance.now() - began;
    }),
  );
}

const columns: Column[] = [];
for (const name of names) {
  console.error(`Playing ${name}…`);
  const column: Column = {};
  for (const turns of lengths) Object.assign(column, await measureLength(name, turns));
  columns.push(meetings > 0 ? { ...column, ...(await measureCrowd(name)) } : column);
}

console.log(`| Measure, median of ${repeats} | ${names.join(" | ")} |\n|---|${"--:|".repeat(names.length)}`);
for (const row of Object.keys(columns[0] ?? {}))
  console.log(`| ${row} | ${columns.map((each) => each[row]).join(" | ")} |`);
const [bare, help] = [timeStart("-e", ""), timeStart(here("../dist/cli/main.js"), "--help")];
console.log(`\n--help takes ${figure(help, " ms")}, ${figure(help / bare, " times")} bare Node's start.`);
