// Does a deliberation find flaws that each need two distant parts of a long document, and none in a clean copy?
//   npx tsx bench/distant-flaws.ts [--model NAME] [--base-url URL] [--window TOKENS] [--memos FOLDER]
// It plays the clerk's check, from which every contradiction in a memo comes. With --memos it plays the whole
// deliberation, and writes the memos there. Replies are kept under --home, so a run that was cut short goes on.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { modelsFolder } from "../src/app/folders.js";
import type { Model } from "../src/core/model.js";
import { parseDocument } from "../src/documents/read.js";
import { playInMemory } from "../src/engine/play.fixture.js";
import { openModel, resolveModel } from "../src/models/open.js";
import { deliberation, needsModel } from "../src/protocols/deliberation/protocol.js";
import { writeMemo } from "../src/protocols/deliberation/report/memo.js";
import { type Finding, listQuotations } from "../src/protocols/deliberation/rules/events.js";
import { buildScenario, deliberationSchema } from "../src/protocols/deliberation/scenario.js";
import { writeDocument } from "./distant-flaws/document.js";
import { FLAWS, type FlawName } from "./distant-flaws/flaws.js";

const COPIES: Record<string, readonly FlawName[]> = {
  first: ["ovens", "training", "nuts", "arch", "records"],
  second: ["jobs", "notice", "capacity", "curfew", "leases"],
  clean: [],
};

const { values } = parseArgs({
  options: {
    model: { type: "string", default: "local" },
    "base-url": { type: "string" },
    window: { type: "string" },
    memos: { type: "string" },
    home: { type: "string", default: join(tmpdir(), "dissensus-bench") },
  },
});
if (values.window && !/^\d+$/.test(values.window)) throw new Error("--window takes a whole number of tokens.");
const baseUrl = values["base-url"];
const { name, profile: usual } = await resolveModel(values.model, { baseUrl });
if (!usual) throw needsModel();
const profile = { ...usual, window: Number(values.window ?? usual.window) };
const opened = await openModel(name, { profile, baseUrl, folder: modelsFolder() });

async function remember<T>(request: unknown, ask: () => Promise<T>): Promise<T> {
  const key = createHash("sha256").update(JSON.stringify([name, request]));
  const file = join(values.home, `distant-flaws-${key.digest("hex")}.json`);
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(await ask()));
  return JSON.parse(readFileSync(file, "utf8"));
}

const model: Model = {
  say: (request, context) => remember(request, () => opened.say(request, context)),
  weigh: (questions, context) => remember(questions, () => opened.weigh(questions, context)),
  close: () => opened.close(),
};

const checkOnly: typeof deliberation = {
  ...deliberation,
  next(state) {
    if (state.question === "") return deliberation.next(state);
    return state.comparison ? [] : [{ id: "compare", actor: "Clerk", act: "compare" }];
  },
};

function quotesBothEnds(finding: Finding, flaw: FlawName): boolean {
  const quoted = listQuotations(finding).map(({ text }) => text);
  return [FLAWS[flaw].anchor, FLAWS[flaw].flawed].every((sentence) => quoted.some((text) => text.includes(sentence)));
}

async function playCopy([copy, planted]: [string, readonly FlawName[]]) {
  const text = writeDocument(planted);
  const authored = { question: "Should Cabinet approve this scheme?", roles: ["Finance", "Operations", "Legal"] };
  const scenario = buildScenario(deliberationSchema.parse(authored), [await parseDocument("meals.md", text)]);
  const { run, state } = await playInMemory(values.memos ? deliberation : checkOnly, scenario, { model, profile });
  if (!run.outcome || !state.comparison) throw new Error((run.failure ?? run.pause)?.reason);
  const { findings, refused, portions } = state.comparison;
  if (values.memos) {
    const method = { title: scenario.title, models: [name], seed: 1, guided: profile.latitude === "guided", portions };
    writeFileSync(join(values.memos, `${copy}.md`), writeMemo(run.outcome, method));
  }
  const missed = planted.filter((flaw) => !findings.some((finding) => quotesBothEnds(finding, flaw)));
  const others = findings.filter((finding) => !planted.some((flaw) => quotesBothEnds(finding, flaw)));
  console.log(
    `${copy}: ${text.split(/\s+/).length} words in ${portions} portions; found ${planted.length - missed.length} of ${planted.length}; ` +
      `missed: ${missed.join(", ") || "none"}; ${others.length} not planted; ${refused.length} quotations refused`,
  );
  for (const line of [...others.map((finding) => JSON.stringify(finding)), ...state.problems]) console.log(`  ${line}`);
  return { found: planted.length - missed.length, falseAlarms: planted.length === 0 ? others.length : 0 };
}

for (const folder of [values.home, values.memos]) if (folder) mkdirSync(folder, { recursive: true });
const results = await Promise.all(Object.entries(COPIES).map(playCopy));
await model.close();
const total = (key: "found" | "falseAlarms"): number => results.reduce((sum, result) => sum + result[key], 0);
console.log(
  `${name}, window ${profile.window}: ${total("found")} of ${Object.keys(FLAWS).length} flaws found; ` +
    `${total("falseAlarms")} false contradictions in the clean copy`,
);
