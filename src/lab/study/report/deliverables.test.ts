import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { armOf, studyOf } from "../../findings/arm.fixture.js";
import type { Verdict } from "../../verdict/verdict.js";
import type { StudyRecord } from "../record.js";
import { studyInMemory, variedModel } from "../study.fixture.js";
import { buildStudyFiles, summariseStudy } from "./report.js";

function filesOf(record: StudyRecord): { page: string; markdown: string } {
  const [, , page, markdown] = buildStudyFiles(record, { isOpenRoom: true });
  return { page: page?.content ?? "", markdown: markdown?.content ?? "" };
}

const judged = (name: Verdict["name"]): { verdict: Verdict } => ({
  verdict: { name, reasons: ["A reason."], next: "A step.", measures: [], disagreement: [], caveats: [] },
});
const variant = (endings: string) => armOf(endings, { id: "variant/storm", kind: "variant", name: "storm" });
const BROKEN = /\bNaN\b|undefined|Infinity|\[object|\bnull\b/;

test("a whole study has every section in order, with no secret, no broken figure and nothing to load", async () => {
  const controls = ["plain", "masks", "alone", "twins", "none"];
  const options = { runs: 2, variants: ["rival-bid"], controls, sensitivity: true, silent: true };
  const { page, markdown } = filesOf(await studyInMemory("supplier", { ...options, script: variedModel() }));
  const ids = [...page.matchAll(/<section id="(\w+)"/g)].map(([, id]) => id);
  expect(ids.join(" ")).toBe(
    "outcomes trust dissent actors positions variants sensitivity assumptions controls model method",
  );
  expect(markdown.match(/^## /gm)).toHaveLength(ids.length);
  for (const [, target] of page.matchAll(/href="([^"]*)"/g)) expect(ids.map((id) => `#${id}`)).toContain(target);
  expect(page).not.toMatch(/<script|src=|url\(|@import/);
  for (const text of [page, markdown]) {
    expect(text).not.toMatch(BROKEN);
    expect(text).not.toContain("fire test");
    expect(text).toMatch(/Validation.{1,20}None\./);
    for (const control of controls) expect(text).toContain(`Control “${control}”`);
  }
}, 60_000);

test.each([
  ["d".repeat(14) + "n".repeat(6), "A deal in 14 of 20 simulated runs."],
  ["dddnn", "No clear answer: a deal in 3 of 5 simulated runs, and no deal in 2."],
  ["nnnf", "No deal in all 3 simulated runs that finished."],
  ["ff", "Cannot tell: no run has finished."],
])("the answer to %s", (endings, headline) => {
  expect(summariseStudy(studyOf([armOf(endings, judged("sound"))]))[0]).toBe(headline);
});

test("the first screen has the holdout, the variant and the failed runs, and counts have intervals", () => {
  const { markdown } = filesOf(studyOf([armOf("dddddddnnf", judged("sound")), variant("nnnnnnnnnn")]));
  const [opening = ""] = markdown.split("\n## ");
  expect(opening).toContain("Ferry held out in 2 of 9 runs. Ferry most often wanted “Two years”.");
  expect(opening).toContain("With “storm”, a deal came in 0 of 9 runs instead of 7.");
  expect(opening).toContain("1 of 20 runs failed");
  expect(markdown).toContain("| A deal | 7 of 9 | 45–94% |");
  expect(markdown).toContain("| 1 run (run10) | The scenario: 1 of 10 | It was refused. (Retry.) |");
});

test.each(["collapsed", "rigid", "noisy"] as const)("a %s verdict keeps findings off the first screen", (name) => {
  const [opening] = filesOf(studyOf([armOf("dddddddn", judged(name)), variant("nnnnnnnn")])).markdown.split("\n## ");
  expect(opening).toContain("**Cannot tell: the simulation failed its checks.**");
  expect(opening).not.toMatch(/held out|storm/);
});

test("a holdout whose side was dealt by seed is not said to want it", () => {
  const arm = armOf("nnd", judged("unknown"));
  const runs = arm.runs.map((run) => ({
    ...run,
    tracks: run.tracks.map((track) => (run.seed === 1 ? { ...track, said: track.said.map(() => "other") } : track)),
  }));
  expect(summariseStudy(studyOf([{ ...arm, runs }]))).toContain(
    "Ferry held out in 2 of 3 runs. Opening positions varied by seed, so this may be the luck of the draw.",
  );
});

test("too few seeds are not reported as no change", () => {
  expect(filesOf(studyOf([armOf("ddd"), variant("nnn")])).markdown).toContain("too few runs to tell");
});

test("a result that was never steady is not said to have survived", () => {
  const finding = { result: "a deal", runs: 10, smallest: null, rederived: null };
  const findings = [
    { ...finding, of: "ending", count: 10 },
    { ...finding, of: "terms", count: 3 },
  ] as const;
  const { markdown } = filesOf(
    studyOf([armOf("dd")], { sensitivity: { findings, tried: 8, largest: 0.4, summary: [] } }),
  );
  expect(markdown).toContain("The ending survived 8 changes");
  expect(markdown).toContain("(In 3 of 10) | Not tested |");
});

test("each assumption has its origin, and a doubtful one is put first", () => {
  const assumptions = [
    { actor: "Port", part: "stance", text: "Rebuild.", origin: "authored" },
    { actor: "Port", part: "statement", text: "No delay.", origin: "cited", source: "Minutes" },
    { actor: "Ferry", part: "scores", text: "Rent first.", origin: "derived", doubtful: true },
  ] as const;
  const { markdown } = filesOf(studyOf([armOf("dd")], { assumptions }));
  expect(markdown).toContain("3 assumptions: 1 authored, 1 cited and 1 derived");
  expect(markdown).toContain("| Statement | No delay. (Minutes) | Cited |");
  expect(markdown).toContain("- A model was unsure of this. Ferry, scores: Rent first.");
});

test.each(["", "f", "d", "n"])(
  "an unfinished study with runs %j says so, and has no broken figure or link",
  (endings) => {
    const unbegun = { planned: 5, cast: null, runs: [] };
    const arms = [
      armOf(endings, { planned: 5 }),
      { ...variant(""), ...unbegun },
      armOf("", { ...unbegun, id: "control/none", kind: "control", name: "none" }),
    ];
    const { page, markdown } = filesOf(studyOf(arms, { status: "paused" }));
    expect(markdown).toContain(`The study is paused, after ${endings.length} of 15 runs.`);
    expect(page + markdown).not.toMatch(BROKEN);
    for (const [, id] of page.matchAll(/href="#(\w+)"/g)) expect(page).toContain(`<section id="${id}"`);
  },
);

test("names and words stay text in both files", () => {
  const hostile = "<img src=x> | *b* [l](u)\n# وزارة 4";
  const plain = studyOf([armOf("ddddddnf", judged("sound")), variant("nnnnnnnn")]);
  const words = /Port|Ferry|storm|Two years|Low rent|How long|The lease|It was refused|lease\.yaml/g;
  const record = JSON.parse(
    JSON.stringify(plain).replace(words, (word) => word + JSON.stringify(hostile).slice(1, -1)),
  );
  const tags = (html: string) => html.match(/<(?!\/?bdi)\/?\w+/g);
  const rendered = (each: StudyRecord) => new MarkdownIt({ html: true }).render(filesOf(each).markdown);
  expect(filesOf(record).page).toContain("Ferry&lt;img src=x&gt; | *b* [l](u)\n# <bdi>وزارة</bdi> 4 held out");
  expect(tags(filesOf(record).page)).toEqual(tags(filesOf(plain).page));
  expect(tags(rendered(record))).toEqual(tags(rendered(plain)));
});
