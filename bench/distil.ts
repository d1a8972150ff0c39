// Does a small model that is trained on a team's debates find the flaw planted in a plan that it has not seen?
//   npx tsx bench/distil.ts --model TEACHER [--base-url URL] [--window N] [--home DIR] [--steps N] [--max-requests N]
// It can be stopped at any moment, and the same command goes on. Without --model it prints the results of an earlier run.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { distil } from "../src/app/distil/distil.js";
import { REPLIES_FILE, readStudent } from "../src/app/distil/student-folder.js";
import { openDisplay } from "../src/cli/display.js";
import { playDebates } from "./distil/debates.js";
import { HELD_OUT_PLANS, TAUGHT_QUESTIONS } from "./distil/plans.js";
import { printResults, type Results } from "./distil/results.js";

const { values } = parseArgs({
  options: {
    model: { type: "string" },
    "base-url": { type: "string" },
    window: { type: "string" },
    home: { type: "string" },
    steps: { type: "string" },
    "max-requests": { type: "string" },
    results: { type: "string", default: "bench/results/distil.json" },
  },
});

const toNumber = (text?: string): number | undefined => (text === undefined ? undefined : Number(text));

async function measure(model: string): Promise<Results> {
  // Debates are found by their question, so each teacher has a home of its own.
  const home = values.home ?? join(tmpdir(), "dissensus-bench", "distil", model.replace(/\W/g, "-"));
  process.env.DISSENSUS_HOME = join(home, "home");
  const stopping = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => stopping.abort());
  const teacher = { model, baseUrl: values["base-url"], window: toNumber(values.window), signal: stopping.signal };
  const taught = await playDebates(TAUGHT_QUESTIONS, teacher);
  const holdOut = await playDebates(
    HELD_OUT_PLANS.map(({ question }) => question),
    teacher,
  );
  const out = join(home, `student-${values.steps ?? "default"}`);
  const options = {
    ...teacher,
    out,
    holdOut,
    steps: toNumber(values.steps),
    maxRequests: toNumber(values["max-requests"]),
  };
  const display = openDisplay(process.stderr);
  const { examples, omitted, scores, pause, failure } = await distil(taught, options, display).finally(display.close);
  const student = await readStudent(out);
  if (!scores || !student) {
    console.error(`${(failure ?? pause)?.reason} ${(failure ?? pause)?.remedy}`);
    process.exit(failure ? 1 : 3);
  }
  const lines = readFileSync(join(out, REPLIES_FILE), "utf8").trim().split("\n");
  return { student, examples, omitted, scores, questions: lines.map((line) => JSON.parse(line)) };
}

if (values.model) writeFileSync(values.results, `${JSON.stringify(await measure(values.model), null, 2)}\n`);
if (!existsSync(values.results)) throw new Error(`There is no ${values.results} yet. Name a teacher with --model.`);
printResults(JSON.parse(readFileSync(values.results, "utf8")));
