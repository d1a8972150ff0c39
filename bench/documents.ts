// What a document of 30 and of 300 pages costs to read and to deliberate on, and how soon one past a limit is refused.
// Each trial is a process of its own, and the figures are the medians of three.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import type { Document } from "../src/core/document.js";

const WORDS = "tenant landlord rent berth repair notice quay ferry lease deposit insure roof drain term".split(" ");

/** Pages of ten paragraphs and 3,000 characters, no two alike. */
function makePages(count: number): string[][] {
  let seed = 1;
  function pickWord(): string {
    seed = (seed * 48271) % 2147483647;
    return `${WORDS[seed % WORDS.length]}${String.fromCharCode(97 + (seed % 23))}`;
  }
  const makeSentence = (): string => `The ${Array.from({ length: 14 }, pickWord).join(" ")}.`;
  return Array.from({ length: count }, () =>
    Array.from({ length: 10 }, () => [makeSentence(), makeSentence(), makeSentence()].join(" ")),
  );
}

async function makeFiles(pages: string[][]): Promise<Record<string, string | Buffer>> {
  const { pdfOf, wordOf, workbookFile } = await import("../src/documents/files.fixture.js");
  const paragraphs = pages.flat();
  return {
    pdf: await pdfOf(pages.map((page) => (pdf) => pdf.fontSize(9).text(page.join("\n\n")))),
    docx: await wordOf(paragraphs),
    xlsx: workbookFile(paragraphs.map((text, at) => [at, ...text.split(". ")])),
    rtf: `{\\rtf1 ${paragraphs.join("\\par\n")}}`,
    html: paragraphs.map((text) => `<p>${text}</p>`).join("\n"),
    txt: paragraphs.join("\n\n"),
  };
}

/** Three roles, on a scripted model that objects to something new in every portion. */
async function prepareRun(latitude: "free" | "guided"): Promise<(document: Document) => Promise<object>> {
  const { deliberate, NOTHING_FOUND, promptOf } = await import("../src/protocols/deliberation/seats.fixture.js");
  const { scriptedModel } = await import("../src/models/scripted.fixture.js");
  const model = scriptedModel({
    weigh: ({ choices }) => choices.map((_, at) => Number(at === 0)),
    say(request) {
      const sentences = promptOf(request).match(/The(?: [a-z]+){14}\./g) ?? [];
      const objections = sentences.slice(0, 2).map((text) => ({ quotation: text, objection: text, fix: text }));
      if (request.messages.at(-1)?.content.includes('"objections"')) return JSON.stringify({ objections });
      return request.schema ? NOTHING_FOUND : (sentences[0] ?? "Yes, sign it.");
    },
  });
  return async (document) => {
    const setup = { model, profile: { latitude, window: latitude === "free" ? 32_768 : 4096 } };
    const { run } = await deliberate(setup, { roles: ["Finance", "Legal", "Sales"] }, [document]);
    return { requests: run.usage.requests, tokens: run.usage.inputTokens };
  };
}

async function runTrial(file: string, latitude?: "free" | "guided"): Promise<void> {
  const { readDocument } = await import("../src/documents/read.js");
  const play = latitude && (await prepareRun(latitude));
  const document = play && (await readDocument(file));
  const before = process.cpuUsage();
  const counts = await (play && document ? play(document) : readDocument(file).then(() => ({}))).catch((error) => {
    if (error.code !== "input.document-too-large") throw error;
    return { refused: 1 };
  });
  const { user, system } = process.cpuUsage(before);
  console.log(
    JSON.stringify({ "CPU ms": (user + system) / 1000, "peak MB": process.resourceUsage().maxRSS / 1024, ...counts }),
  );
}

function runAgain(...args: string[]): string {
  return execFileSync(process.execPath, [...process.execArgv, process.argv[1] ?? "", ...args], { encoding: "utf8" });
}

function measure(...args: string[]): Record<string, number> {
  const trials = [0, 1, 2].map(() => JSON.parse(runAgain(...args)));
  const median = (key: string): number => Math.round(trials.map((trial) => trial[key]).sort((a, b) => a - b)[1]);
  return Object.fromEntries(Object.keys(trials[0]).map((key) => [key, median(key)]));
}

async function writeFiles(folder: string): Promise<void> {
  for (const count of [30, 300, 400]) {
    for (const [kind, contents] of Object.entries(await makeFiles(makePages(count)))) {
      writeFileSync(join(folder, `${count}.${kind}`), contents);
    }
  }
  const { officeFile } = await import("../src/documents/files.fixture.js");
  const padding = Buffer.alloc(200_000_000, " ");
  writeFileSync(join(folder, "bomb.docx"), officeFile("<document/>", { styles: padding }));
  writeFileSync(
    join(folder, "bomb.pdf"),
    Buffer.concat([Buffer.from("%PDF-1.4\n1 0 obj <<>> stream\n"), deflateSync(padding)]),
  );
}

function compare(folder: string): void {
  // A process inherits its parent's peak memory, so this one must stay small.
  runAgain("--write", folder);
  const kinds = readdirSync(folder).flatMap((name) => /^30\.(.+)/.exec(name)?.[1] ?? []);
  for (const [kind, ...latitude] of [...kinds.map((kind) => [kind]), ["txt", "free"], ["txt", "guided"]]) {
    const [short = {}, long = {}] = [30, 300].map((count) => measure(join(folder, `${count}.${kind}`), ...latitude));
    const ratios = Object.entries(long).map(
      ([key, value]) => `${key} ${short[key]} → ${value} (×${(value / (short[key] ?? 1)).toFixed(1)})`,
    );
    console.log(`${latitude.length > 0 ? `deliberate, ${latitude}` : `read ${kind}`}: ${ratios.join(", ")}`);
  }
  for (const file of ["400.pdf", "400.docx", "400.xlsx", "bomb.docx", "bomb.pdf"])
    console.log(file, measure(join(folder, file)));
}

const [first, second] = process.argv.slice(2);
if (first === "--write" && second) await writeFiles(second);
else if (first) await runTrial(first, second as "free" | "guided" | undefined);
else {
  const folder = mkdtempSync(join(tmpdir(), "documents-"));
  try {
    compare(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
