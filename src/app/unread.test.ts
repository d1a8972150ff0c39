import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, it } from "vitest";
import { parseDocument } from "../documents/read.js";
import { playInMemory } from "../engine/play.fixture.js";
import { scenarioFile, studyInMemory } from "../lab/study/study.fixture.js";
import { scriptedModel } from "../models/scripted.fixture.js";
import { conferenceDescriptor } from "../protocols/conference/index.js";
import { conferenceSchema } from "../protocols/conference/schema.js";
import { deliberate, judge } from "../protocols/deliberation/seats.fixture.js";
import { newHome } from "../store/home.fixture.js";
import { buildStudyResult } from "./study/result.js";

const read = (name: string) => parseDocument(name, `<p>The rent is 900.</p><img alt="Plan of ${name}">`);
const named = (name: string) => `Not read in ${name}: a picture “Plan of ${name}” (paragraph 1).`;

it("names what was not read in a conference's result, and an actor's own documents only in private", async () => {
  const authored = conferenceSchema.parse({
    title: "Lease",
    situation: "The lease ends in June.",
    documents: ["lease.html"],
    topics: [{ id: "term", question: "How long?", options: { short: "Two years", long: "Ten years" } }],
    actors: [
      { name: "Port", stance: "Rebuild.", positions: { term: "long" } },
      { name: "Ferry", stance: "Stay free.", positions: { term: "short" }, documents: ["exit.html"] },
    ],
  });
  const { scenario } = await conferenceDescriptor.prepare(authored, read);
  const { log, run, calls } = await playInMemory(conferenceDescriptor.protocol, scenario as typeof authored, {});

  expect(conferenceDescriptor.unread?.(scenario as typeof authored, "private")).toEqual([
    named("lease.html"),
    named("exit.html"),
  ]);
  const files = conferenceDescriptor.deliverables({ log, run, calls });
  const telling = files.filter(({ content }) => content.includes("exit.html")).map(({ name }) => name);
  expect(telling).toContain("private/report.html");
  expect(telling.filter((name) => !name.startsWith("private/"))).toEqual([]);
});

it("names it in a deliberation's outcome and memo", async () => {
  const { outcome, memo } = await deliberate(
    { model: scriptedModel({ say: () => "Yes, sign it.", weigh: judge }) },
    {},
    [await read("lease.html")],
  );
  expect(outcome.problems).toContain(named("lease.html"));
  expect(memo).toContain("Not read in lease.html: a picture");
});

it("names it in a study's result and private report, and only mentions it in the shareable one", async () => {
  const file = scenarioFile(`
title: Lease
situation: The lease ends in June.
topics: [{ id: term, question: How long?, options: { short: Two years, long: Ten years } }]
actors:
  - { name: Port, stance: Rebuild., positions: { term: long } }
  - { name: Ferry, stance: Stay free., positions: { term: short }, documents: [exit.html] }
`);
  writeFileSync(join(dirname(file), "exit.html"), '<p>The rent is 900.</p><img alt="Plan of exit.html">');
  const { store, id } = await studyInMemory(file, { runs: 2 });
  const folder = newHome();
  const { warnings, summary, files } = await buildStudyResult(store, await store.run(id), folder);

  expect(warnings).toEqual([named("exit.html")]);
  expect(summary).toContain(named("exit.html"));
  const findFiles = (text: string) =>
    files.filter((path) => readFileSync(path, "utf8").includes(text)).map((path) => relative(folder, path));
  expect(findFiles("Not read in exit.html")).toEqual([join("private", "study.html"), join("private", "study.md")]);
  expect(findFiles("Part of the documents could not be read.")).toEqual(["study.html", "study.md"]);
});
