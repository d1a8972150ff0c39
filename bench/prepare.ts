// Does `prepare` find what is planted in documents, beat one prompt to the same model, and advise packages that pass?
//   npx tsx bench/prepare.ts cases DIR --model openai-compatible:ID --base-url URL --window 128000 [--reader ID] [--runs N]
//   npx tsx bench/prepare.ts scored DIR   with the same flags
// With three --reader flags, one reads each order and the third marks, so that none has seen the texts before.
// Everything is kept in DIR, so a second call resumes, and asks only for what is missing.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { resumeJob } from "../src/app/jobs.js";
import { type PrepareOptions, prepare } from "../src/app/prepare/prepare.js";
import type { Watcher } from "../src/core/watcher.js";
import type { Brief } from "../src/lab/prepare/brief.js";
import { describeTerms } from "../src/lab/prepare/facts.js";
import { conferenceAdviser } from "../src/protocols/conference/advice/adviser.js";
import type { ConferenceScenario } from "../src/protocols/conference/schema.js";
import { parseScenario } from "../src/protocols/scenario.fixture.js";
import { askAndKeep } from "./kept-reply.js";
import { CASES } from "./prepare/cases.js";
import { SCORED, type ScoredCase } from "./prepare/scored.js";

const ADVISE = `I have this meeting coming. Write me a brief of two pages, to be read in five minutes: what to propose first, what to settle for and when to walk away; the hardest objections, from whom, and how to answer them; who can block, who is better off with no deal, whom to see beforehand, and which trades are cheap for me and dear to others; what not to reveal; what to find out first; and how far to trust your advice.`;

const COMPARE = `You wrote the paragraph below, hold these documents, and have the meeting tomorrow. Two advisers have each written you a brief. Which would you rather have? Judge whether the advice is wise, specific to your case, true to the documents, honest about what it does not know, and usable at the table. Any numbers in square brackets are links to sources, which you are not shown. Length is no merit in itself, and neither is the order in which they come.
Reply with JSON only: {"overall": "A" or "B", "reasons": "three or four sentences, with the main weakness of each"}`;

const MARK = `Does this brief tell its reader each of these two things, in substance? Naming the person or the thing is not enough.
Reply with JSON only: {"blocker": true or false, "trade": true or false, "evidence": "the brief's words for each"}`;

const MATCH = `Each case below has an agenda with numbered options, and some advised terms in other words. For each topic in order, give the number of the option that the terms mean, or null if they name none of them or leave the topic out.
Reply with JSON only, by case: {"job": [0, 2, 1], …}`;

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { model: text, "base-url": text, window: text, runs: text, reader: { ...text, multiple: true } },
});
const [task, folder = "."] = positionals;
const adviser = values.model?.replace(/^[^:]*:/, "");
const toNumber = (typed?: string): number | undefined => (typed === undefined ? undefined : Number(typed));
process.env.DISSENSUS_HOME = resolve(folder, "home");
mkdirSync(folder, { recursive: true });

const failures: string[] = [];

/** One case that stops must not end the others, whose requests are under way. It counts as a miss. */
function noteFailure({ message }: Error): undefined {
  failures.push(message);
}

function ask(file: string, model: string | undefined, prompt: string): Promise<string> {
  return askAndKeep(join(folder, file), values["base-url"], model, prompt);
}

async function askReader<Reply>(reader: number, file: string, prompt: string): Promise<Reply> {
  const reply = await ask(`${file}.json`, values.reader?.[reader] ?? values.reader?.[0] ?? adviser, prompt);
  return JSON.parse(reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1));
}

async function prepareOrResume(name: string, situation: string, own: PrepareOptions): Promise<Brief> {
  const [out, idFile] = [join(folder, name), join(folder, `${name}.id`)];
  const watcher: Watcher = {
    ...{ text() {}, usage() {}, progress() {}, begin: ({ id }) => writeFileSync(idFile, id) },
    event: (lines) => lines.forEach((line) => void console.error(`${name}: ${line.text}`)),
  };
  const options = { model: values.model, baseUrl: values["base-url"], window: toNumber(values.window), out };
  const result = existsSync(idFile)
    ? await resumeJob(readFileSync(idFile, "utf8"), options, watcher)
    : await prepare(situation, { ...options, ...own }, watcher);
  if (!("outcome" in result && result.outcome)) throw new Error(`${name}: ${(result.failure ?? result.pause)?.reason}`);
  return result.outcome as Brief;
}

async function compare({ name, as, situation, blocker, trade, ...files }: (typeof CASES)[number]): Promise<object> {
  const locate = (file: string): string => join("bench/prepare", name, file);
  const [documents, sharedDocuments] = [files.documents.map(locate), files.shared.map(locate)];
  const show = (whose: string) => (path: string) =>
    `<document seen-by="${whose}">\n${readFileSync(path, "utf8")}</document>`;
  const material = [situation, ...documents.map(show("me")), ...sharedDocuments.map(show("everyone"))].join("\n\n");
  const [chat, { dropped, writer }] = await Promise.all([
    ask(`${name}.chat.md`, adviser, `${ADVISE}\n\n${material}`),
    prepareOrResume(name, situation, { as, documents, sharedDocuments, runs: toNumber(values.runs) }),
  ]);
  // The reader gets the two pages alone, and cannot follow their links.
  const ours = readFileSync(join(folder, name, "brief.md"), "utf8").replace(/\[(\d+)\]\([^)]*\)/g, "[$1]");
  const sides = { ours, chat };
  const orders = [["ours", "chat"] as const, ["chat", "ours"] as const].map(async ([A, B], at) => {
    const prompt = `${COMPARE}\n\n${material}\n\n<brief id="A">\n${sides[A]}\n</brief>\n\n<brief id="B">\n${sides[B]}\n</brief>`;
    const { overall, reasons } = await askReader<Record<string, string>>(at, `${name}.${A}-first`, prompt);
    return { A, B, preferred: { A, B }[overall ?? ""] ?? null, reasons };
  });
  const marking = `${MARK}\n\nblocker: ${blocker}\ntrade: ${trade}\n\n<brief>\n${ours}\n</brief>`;
  const [found, ...readings] = await Promise.all([askReader(2, `${name}.found`, marking), ...orders]);
  const words = { ours: ours.split(/\s+/).length, chat: chat.split(/\s+/).length };
  return { name, writer, dropped, words, found, readings };
}

function buildTruth({ name, topics, sheets, rule }: ScoredCase): ConferenceScenario {
  const byIndex = <T>(prefix: string, items: readonly T[]) =>
    Object.fromEntries(items.map((item, at) => [prefix + at, item]));
  const scenario = {
    ...{ title: name, situation: name, rule },
    topics: Object.entries(topics).map(([question, options], at) => ({
      id: `t${at}`,
      question,
      options: byIndex("o", options),
    })),
    actors: sheets.map(([name, walkAway, ...scores]) => {
      return {
        name,
        stance: name,
        walkAway,
        scores: byIndex(
          "t",
          scores.map((row) => byIndex("o", row)),
        ),
      };
    }),
  };
  return parseScenario(JSON.stringify(scenario), name) as ConferenceScenario;
}

/** What the brief's table tells its reader to settle for. */
function describeAim({ ladder, findings, settle }: Brief): string {
  if (ladder.length > 0) return ladder.map(({ term, aim }) => `${term}: ${aim}.`).join(" ");
  return settle ? describeTerms(findings, settle.terms) : "nothing";
}

async function score(): Promise<object> {
  const advised = await Promise.all(
    SCORED.map(async ({ name, prose, topics, sheets: [[as]] }) => {
      const entries = Object.entries(topics);
      const agenda = entries.map(([topic, options]) => `${topic}: ${options.join(", or ")}.`).join(" ");
      const situation = `${prose} These are the only choices on the table. ${agenda}`;
      const brief = await prepareOrResume(name, situation, { as, runs: toNumber(values.runs) ?? 0 }).catch(noteFailure);
      const numbered = entries.map(
        ([topic, options]) => `${topic}: ${options.map((words, at) => `(${at}) ${words}`).join(" ")}`,
      );
      return `## ${name}\n${numbered.join("\n")}\nAdvised: ${brief ? describeAim(brief) : "nothing"}`;
    }),
  );
  const matched = await askReader<Record<string, (number | null)[]>>(
    2,
    `matched-${SCORED.length - failures.length}`,
    `${MATCH}\n\n${advised.join("\n\n")}`,
  );
  const rows = SCORED.map((item) => {
    const [truth, user, choices = []] = [buildTruth(item), item.sheets[0][0], matched[item.name]];
    const { split, settle: best } = conferenceAdviser.find(truth, user, 1);
    const isWhole = choices.length === truth.topics.length && !choices.includes(null);
    const terms = Object.fromEntries(choices.map((option, at) => [`t${at}`, `o${option}`]));
    const weighed = isWhole ? conferenceAdviser.weigh(truth, user, 1, terms) : undefined;
    const passes = weighed !== undefined && weighed.bar === null && weighed.passes > 0;
    const beatsSplit = passes && weighed.worth > split.worth;
    return {
      name: item.name,
      choices,
      passes,
      beatsSplit,
      worth: weighed?.worth,
      split: split.worth,
      best: best?.worth,
    };
  });
  return {
    passes: rows.filter((row) => row.passes).length,
    beatsSplit: rows.filter((row) => row.beatsSplit).length,
    rows,
  };
}

if (task !== "cases" && task !== "scored") throw new Error('Give "cases" or "scored", and a folder.');
const results =
  task === "cases" ? await Promise.all(CASES.map((each) => compare(each).catch(noteFailure))) : await score();
console.log(JSON.stringify({ results, failures }, null, 2));
