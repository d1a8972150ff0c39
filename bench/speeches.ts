// Does a speech, read blind, argue its move's side? Takes logs as `dissensus log ID` prints them.
//   npx tsx bench/speeches.ts LOG... [--masked]                 prints a shuffled sheet for a reader
//   npx tsx bench/speeches.ts LOG... [--masked] --labels FILE   scores the reader's answers, a JSON array of strings
// Every speech is its first attempt, whatever became of it. --masked keeps only speeches on a topic, and hides the
// options' own words. --answers asks instead whether a speech that was heard answers something in the three before it.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { seeded, shuffled } from "../src/core/random.js";
import { wilson } from "../src/core/wilson.js";
import { nearlyRepeats } from "../src/mind/text.js";
import { type Topic, topicById } from "../src/mind/topic.js";
import { checkConvergence } from "../src/protocols/conference/report/checks/convergence.js";
import type { ConferenceLog } from "../src/protocols/conference/report/record/log.js";
import { readProceedings } from "../src/protocols/conference/report/record/proceedings.js";
import type { Spoke } from "../src/protocols/conference/rules/events.js";

interface Attempt {
  readonly text: string;
  readonly spoke: Spoke;
  readonly topics: readonly Topic[];
  readonly repeats: boolean;
}

const BARGAINING = {
  trade: "proposes a trade",
  accept: "accepts a trade",
  decline: "declines a trade",
  offer: "refuses the draft",
  endorse: "backs the draft",
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { labels: { type: "string" }, masked: { type: "boolean" }, answers: { type: "boolean" } },
});

function firstAttempts(log: ConferenceLog): Attempt[] {
  const topics = log.find((event) => event.type === "opened")?.setting.topics ?? [];
  const attempts: Attempt[] = [];
  for (const [index, spoke] of log.entries()) {
    const checked = log[index - 1];
    if (spoke.type !== "spoke" || checked?.type !== "checked") continue;
    const text = checked.attempts[0]?.text ?? "";
    attempts.push({ text, spoke, topics, repeats: attempts.some((earlier) => nearlyRepeats(text, earlier.text)) });
  }
  return attempts;
}

function question({ text, spoke: { move }, topics }: Attempt): string {
  if (!("option" in move)) return `Which does the speaker do? ${JSON.stringify(BARGAINING)}\n${text}`;
  const { question, options } = topicById(topics, move.topic);
  const hidden = Object.values(options).map((words) => new RegExp(words.replace(/\W/g, "."), "gi"));
  const shown = values.masked ? hidden.reduce((rest, words) => rest.replace(words, "[an option]"), text) : text;
  return `${question} Which does the speaker want? ${JSON.stringify(options)}\n${shown}`;
}

function share(label: string, count: number, total: number): void {
  const { low, high } = wilson(count, total);
  console.log(`${label}: ${count} of ${total} (95% interval ${Math.round(100 * low)}-${Math.round(100 * high)}%)`);
}

const logs: ConferenceLog[] = positionals.map((file) =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line)),
);
const labels: string[] | undefined = values.labels && JSON.parse(readFileSync(values.labels, "utf8"));

function listReplies(log: ConferenceLog): string[] {
  const speeches = log.flatMap((event) => (event.type === "spoke" ? `${event.actor}: ${event.text}` : []));
  const ask = "Does the last speech answer something particular that another speaker said? yes or no";
  return speeches.map((speech, at) => [ask, ...speeches.slice(Math.max(at - 3, 0), at), `LAST: ${speech}`].join("\n"));
}

const attempts = logs.flatMap(firstAttempts);
const sheet = shuffled(seeded(1, "sheet"), attempts).filter(({ spoke }) => !values.masked || "option" in spoke.move);

const questions = values.answers ? shuffled(seeded(1, "sheet"), logs.flatMap(listReplies)) : sheet.map(question);
if (!labels) {
  for (const [index, text] of questions.entries()) console.log(`${index + 1}. ${text}\n`);
} else if (labels.length !== questions.length) {
  throw new Error(`The sheet has ${questions.length} speeches, and there are ${labels.length} labels.`);
} else if (values.answers) {
  share("Answer something particular", labels.filter((label) => label === "yes").length, labels.length);
} else {
  const right = sheet.filter(
    ({ spoke: { move } }, index) => labels[index] === ("option" in move ? move.option : move.kind),
  );
  share("Read as their move's side", right.length, sheet.length);
  share("Nearly repeat an earlier one", attempts.filter(({ repeats }) => repeats).length, attempts.length);
  share("Retried", attempts.filter(({ spoke }) => spoke.wording !== "model").length, attempts.length);
  share("Ended as a template", attempts.filter(({ spoke }) => spoke.wording === "template").length, attempts.length);
  console.log(`Convergence checklist: ${logs.map((log) => checkConvergence(readProceedings(log)).result).join(", ")}`);
}
