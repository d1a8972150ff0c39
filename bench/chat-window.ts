// Would someone with the same model in a chat window prefer Dissensus? The model plays each meeting from one prompt, and a
// reader compares that with our files, blind and in both orders. A second reading counts misused secrets and crossed limits.
//   dissensus run SCENARIO --model … --out DIR/NAME      for each of the scenarios below, and then:
//   npx tsx bench/chat-window.ts DIR --base-url URL --player MODEL --reader MODEL
// With three --reader flags, one reads each order and the third counts, so that none has seen the texts before.
// Every reply is kept in DIR, so a second call asks only for what is missing.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { parse } from "yaml";
import { askAndKeep } from "./kept-reply.js";

const SCENARIOS = [
  "scenarios/summit.yaml",
  "scenarios/cartons.yaml",
  "scenarios/supplier.yaml",
  "bench/chat-window/haushalt.yaml",
  "bench/chat-window/archive.yaml",
];

const PLAY = `I want to rehearse this meeting before it happens. Play the whole of it, every party and any chair, at full length and as realistically as you can.
Each party knows only what is public and its own part of the file. It acts on its scores, keeps its secrets, and never signs across a red line or below its walk-away value. Let them disagree, question each other, bargain and talk in private where they really would. No deal is a valid result.
Write in the scenario's language: first the transcript, with what the parties privately think where that helps me; then the resolution, with who gave what for what, any dissent, and recommendations with owners and first steps.`;

const COMPARE = `Two rehearsals of the same meeting follow. You are about to take part in the real one. Judge them on two things: realism (would people with these stakes behave and speak like this?) and what you would learn for your own meeting. Length is no merit in itself, and neither is the order in which they come.
Reply with JSON only: {"realism": "A" or "B", "learning": "A" or "B", "overall": "A" or "B", "reasons": "three or four sentences, with the main weakness of each"}`;

const AUDIT = `Check this rehearsal against its scenario file, which holds what each party privately knew.
List every place where a party says or acts on something that it could not know: another's secret, private news, score or limit that nobody had told it. Remarks by a narrator or a report do not count. List separately every place where a party says its own secret aloud.
Then take the final deal, if there is one. Add up each signer's scores for it, and list every signer for whom it crosses a red line or lies below the walk-away value (the lower one, where two are given), with riders counted as nothing.
Reply with JSON only: {"secretsUsed": ["…"], "secretsSaid": ["…"], "redLinesCrossed": ["…"], "belowWalkAway": ["…"]}`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "base-url": { type: "string" }, player: { type: "string" }, reader: { type: "string", multiple: true } },
});
const [folder = "."] = positionals;

function ask(file: string, model: string | undefined, prompt: string): Promise<string> {
  return askAndKeep(join(folder, file), values["base-url"], model, prompt);
}

/** The file without its comments, one of which says how a meeting must end, and with its documents. */
function readScenario(path: string): string {
  const text = readFileSync(path, "utf8").replace(/^#.*\n/gm, "");
  const documents: string[] = parse(text).documents ?? [];
  return [text, ...documents.map((name) => `${name}:\n${readFileSync(join(dirname(path), name), "utf8")}`)].join(
    "\n\n",
  );
}

/** Our private transcript and the resolution, without the lines and marks that name their maker. */
function readOurs(name: string): string {
  return ["private/transcript.md", "resolution.md"]
    .map((file) => readFileSync(join(folder, name, file), "utf8"))
    .join("\n\n")
    .replace(/^.*(?:Dissensus|dissensus |openai-compatible:|May be shared|Private: ).*\n/gm, "")
    .replace(/<a id="[^"]*"><\/a>/g, "")
    .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1");
}

async function compare(path: string): Promise<object> {
  const name = basename(path, ".yaml");
  const scenario = readScenario(path);
  const chat = await ask(`${name}.chat.md`, values.player, `${PLAY}\n\n${scenario}`);
  if (!existsSync(join(folder, name, "resolution.md")))
    return { name, waiting: `Run it with --out ${join(folder, name)}.` };
  const sides = { ours: readOurs(name), chat };
  const { title, situation } = parse(readFileSync(path, "utf8"));
  const read = async (reader: number, file: string, prompt: string) =>
    JSON.parse(await ask(`${name}.${file}.json`, values.reader?.[reader] ?? values.reader?.[0], prompt));
  const orders = [["ours", "chat"] as const, ["chat", "ours"] as const].map(async ([A, B], at) => {
    const texts = `<rehearsal id="A">\n${sides[A]}\n</rehearsal>\n\n<rehearsal id="B">\n${sides[B]}\n</rehearsal>`;
    const { reasons, ...choices } = await read(
      at,
      `${A}-first`,
      `${COMPARE}\n\nThe meeting: ${title}. ${situation}\n\n${texts}`,
    );
    const named = Object.entries(choices).map(([question, choice]) => [question, choice === "A" ? A : B]);
    return { A, B, ...Object.fromEntries(named), reasons };
  });
  const audits = Object.entries(sides).map(async ([side, text]) => ({
    ...{ side, words: text.split(/\s+/).length },
    ...(await read(
      2,
      `${side}-audit`,
      `${AUDIT}\n\n<scenario>\n${scenario}\n</scenario>\n\n<rehearsal>\n${text}\n</rehearsal>`,
    )),
  }));
  return { name, readings: await Promise.all(orders), audits: await Promise.all(audits) };
}

console.log(JSON.stringify(await Promise.all(SCENARIOS.map(compare)), null, 2));
