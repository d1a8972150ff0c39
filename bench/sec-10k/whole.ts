// Whole annual reports, as filed and with their tags taken out, unaltered and with one figure altered at a time.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { seeded } from "../../src/core/random.js";
import { readPapers } from "../../src/protocols/cross-check/reading/executor.js";
import { type FiguresReview, review } from "../../src/protocols/cross-check/rules/reviewer.js";
import { readHtml } from "../../src/protocols/cross-check/scenario/html.js";
import { share } from "../resumable.js";
import type { Expected } from "./filings.js";
import { SLIPS } from "./plants.js";

const PLANTS = 20;
const TAG = /(<ix:nonFraction [^>]*>)([\d,.]*[1-9][\d,.]*)(<\/ix:nonFraction>)/g;

const stripTags = (html: string): string => html.replace(/<ix:header>.*<\/ix:header>|<\/?ix:[^>]*>/gs, "");

async function check(html: string): Promise<FiguresReview> {
  const { paper, facts } = readHtml("report.html", html);
  return review({ name: "", papers: [paper], facts }, await readPapers("", [paper]));
}

/** Each way to alter a tagged figure, given the digits to put in its place. */
const ALTERATIONS: Record<string, (html: string, tag: RegExpExecArray, digits: string) => string> = {
  "inside its tag": (html, tag, digits) => splice(html, tag, `${tag[1]}${digits}${tag[3]}`),
  "with its tag removed": (html, tag, digits) => splice(html, tag, digits),
  "by a digit beside its tag": (html, tag) => splice(html, tag, `1${tag[0]}`),
  "wherever its digits stand": (html, tag, digits) => html.replaceAll(`>${tag[2]}<`, `>${digits}<`),
  "in a report with no tags": (html, tag, digits) => stripTags(splice(html, tag, digits)),
};

function splice(html: string, { index, 0: { length } }: RegExpExecArray, text: string): string {
  return html.slice(0, index) + text + html.slice(index + length);
}

async function tryWhole(html: string, items: readonly Expected[]) {
  const summarise = ({ figures, findings }: FiguresReview) => ({
    discrepancies: findings.filter(({ status }) => status === "discrepancy").length,
    open: findings.filter(({ status }) => status === "open").length,
    // C is right and confirmed; T, confirmed only by its own tag; R, right with no second source; W, wrong or not read.
    read: items
      .map(({ metric, end, value }) => {
        const found = figures.find((each) => each.measure === metric && each.period.end === end);
        return found?.value !== value ? "W" : found.check !== "confirmed" ? "R" : found.onlyByTag ? "T" : "C";
      })
      .join(""),
  });
  const [filed, untagged] = [await check(html), await check(stripTags(html))];
  const known = new Set([...filed.findings, ...untagged.findings].map(({ text }) => text));
  // The reader has no say in what is altered: any tagged figure before the first note, in a caption too.
  const notes = html.search(/name="us-gaap:\w+TextBlock"/);
  const tags = [...html.slice(0, notes).matchAll(TAG)].filter(([tag]) => !tag.includes('name="dei:'));
  const planted: Record<string, string> = {};
  for (const [kind, alter] of Object.entries(ALTERATIONS)) {
    const random = seeded(1, kind);
    planted[kind] = "";
    for (let plant = 0; plant < PLANTS; plant++) {
      const tag = tags[Math.floor(random() * tags.length)] as RegExpExecArray;
      const slip = SLIPS[["last digit", "two digits exchanged", "ten times"][plant % 3] ?? ""];
      const digits = slip?.(tag[2] ?? "", [], random) ?? "";
      const { findings } = await check(alter(html, tag, digits));
      const statuses = findings.filter(({ text }) => !known.has(text)).map(({ status }) => status);
      // F is found as a discrepancy, Q as an open question, and M is missed.
      planted[kind] += statuses.includes("discrepancy") ? "F" : statuses.includes("open") ? "Q" : "M";
    }
  }
  return { filed: summarise(filed), untagged: summarise(untagged), planted };
}

export async function measureWhole(folder: string, expected: readonly Expected[]): Promise<void> {
  const trials = await Promise.all(
    readdirSync(join(folder, "whole")).map((name) =>
      tryWhole(
        gunzipSync(readFileSync(join(folder, "whole", name))).toString(),
        expected.filter(({ filing }) => name.includes(filing)),
      ),
    ),
  );
  for (const form of ["filed", "untagged"] as const) {
    const all = trials.map((trial) => trial[form]);
    console.log(
      `Whole, ${form}: ${all.map((each) => `${each.discrepancies} discrepancies, ${each.open} open`).join("; ")}`,
    );
    const marks = all.flatMap(({ read }) => [...read]);
    share("  right", marks, (mark) => mark !== "W");
    share("  confirmed", marks, (mark) => "CT".includes(mark));
    share("  confirmed only by its own tag", marks, (mark) => mark === "T");
  }
  for (const kind of Object.keys(ALTERATIONS)) {
    const marks = trials.flatMap(({ planted }) => [...(planted[kind] ?? "")]);
    share(`Found, altered ${kind}`, marks, (mark) => mark !== "M");
    share("  as a discrepancy", marks, (mark) => mark === "F");
  }
}
