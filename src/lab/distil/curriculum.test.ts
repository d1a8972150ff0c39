import { expect, test } from "vitest";
import type { Lens } from "../../core/lens.js";
import { sample, seeded } from "../../core/random.js";
import { settingsFor } from "../../engine/play.fixture.js";
import { deliberationLens } from "../../protocols/deliberation/lens.js";
import { deliberate, saying, seats, synthesiser, VIEWS } from "../../protocols/deliberation/seats.fixture.js";
import type { Membership } from "../export/source.js";
import { type Candidate, readCandidate } from "./candidates.js";
import { buildCurriculum } from "./curriculum.js";
import { writeDataFiles } from "./data-files.js";
import { measureWork } from "./work.js";

const lens = deliberationLens as Lens;

async function read(played: ReturnType<typeof deliberate>, study?: Partial<Membership>) {
  const { run, log, calls } = await played;
  const membership = study ? { study: "s", arm: "scenario", control: false, verdict: null, ...study } : null;
  const source = { run, log, calls, observation: lens.observe(log), privateDocuments: [], membership };
  const candidate = readCandidate(source, lens, () => false);
  return typeof candidate === "string" ? candidate : candidate.borneOut;
}

test("a debate is borne out by its known answer, else its study's verdict, else its ledger", async () => {
  const settled = deliberate({ models: seats() });
  const unanswered = () => ({ models: { ...seats(), Synthesiser: synthesiser([]) } });
  expect(await read(settled)).toBe(true);
  expect(await read(settled, { verdict: "collapsed" })).toBe(false);
  expect(await read(settled, { control: true })).toBe("control");
  expect(await read(deliberate(unanswered()))).toBe(false);
  expect(await read(deliberate(unanswered()), { verdict: "sound" })).toBe(true);
  expect(await read(deliberate(unanswered(), { answer: "yes" }))).toBe(true);
  expect(await read(deliberate({ models: seats() }, { answer: "no" }))).toBe(false);
});

test("a debate that gives away one role's brief, or rests on documents, is left out whole", async () => {
  const briefed = (focus: string, view: string) =>
    deliberate(
      { models: { ...seats(), Legal: saying(view) } },
      { roles: Object.keys(VIEWS).map((name) => (name === "Legal" ? { name, focus } : name)) },
    );
  const focus = "Liability. The landlord secretly accepts 7,450 a month. File ZEBRA.";
  for (const leak of ["No, the landlord secretly accepts less a month.", "Offer 7,450 first.", "See ZEBRA on this."])
    expect(await read(briefed(focus, leak)), leak).toBe("private");
  expect(await read(briefed(focus, "No, our liability would grow."))).toBe(true);
  for (const short of ["Margin is 12%.", "Project Falcon."]) {
    expect(await read(briefed(short, `No. ${short}`)), short).toBe("private");
    expect(await read(briefed(short, "No, our liability would grow.")), short).toBe(true);
  }
  const lease = { name: "lease.md", passages: [{ text: "The rent doubles." }] };
  const { Clerk } = seats();
  const readers = Object.fromEntries(Object.keys(VIEWS).map((role) => [role, Clerk]));
  expect(await read(deliberate({ models: { ...seats(), ...readers } }, {}, [lease]))).toBe("documents");
});

const WORDS = "van oven roof lease shop farm mill boat hall road mine bank yard well barn pier".split(" ");
const PREAMBLE = "We are a family firm of forty people in the north, and our board meets on Monday to decide this:";

function invent(label: string): string {
  const random = seeded(1, label);
  return Array.from({ length: 14 }, () => sample(random, WORDS)).join(" ");
}

function candidate(run: string, question: string, more: Partial<Candidate> = {}): Candidate {
  const lesson = { question, prompt: [{ role: "user", content: question }], reply: invent(`${run}!`) } as const;
  const known = { settled: true, private: [], borneOut: true, settings: settingsFor({}), work: measureWork([]) };
  return { run, conclusion: "It leaks.", ...lesson, ...known, ...more };
}

test("no held-out question is trained on, even reworded, though every question has the same preamble", () => {
  const all = Array.from({ length: 20 }, (_, at) => `${PREAMBLE} ${invent(`${at}`)}`).flatMap((question, at) => [
    candidate(`${at}`, question),
    candidate(`${at} again`, `${question.toUpperCase()}?`),
    candidate(`${at} reworded`, `${question}, or not`),
  ]);
  const { train, test: held, omitted } = buildCurriculum(all, new Set());
  const listSubjects = (some: readonly Candidate[]) => new Set(some.map(({ run }) => Number.parseInt(run, 10)));
  expect(held).toHaveLength(8);
  expect([...listSubjects(train)].filter((subject) => listSubjects(held).has(subject))).toEqual([]);
  expect(train).toHaveLength(3 * (20 - listSubjects(held).size));
  expect(omitted).toEqual({ "near-test": 60 - train.length - held.length });
  expect(buildCurriculum(all.toReversed(), new Set()).train).toEqual(train);
  expect(buildCurriculum(all, new Set(["3"])).test.map(({ run }) => run)).toEqual(["3"]);
});

test("a named question is tested on its best debate, and not at all if that was refuted", () => {
  const [open, wrong] = [{ borneOut: false }, { borneOut: false, refuted: true }];
  const all = [
    ...["a", "b", "c"].map((run) => candidate(run, "Move?", open)),
    candidate("best", "Move?"),
    candidate("open", "Sell the old van?", open),
    candidate("wrong", "Mend the roof?", wrong),
  ];
  const { test: held } = buildCurriculum(all, new Set(all.map(({ run }) => run)));
  expect(held.map(({ run }) => run).sort()).toEqual(["best", "open"]);
});

test("a question keeps up to four different debates, each paired with one that was not borne out", () => {
  const failed = candidate("failed", "Move?", { borneOut: false });
  const different = ["a", "b", "c", "d", "e"].map((run) => candidate(run, "Move?"));
  const once = candidate("once", "Sell the old van?", { uncorrected: "Sell it." });
  const curriculum = buildCurriculum([...different, failed, once, { ...once, run: "twice" }, "unfinished"], new Set());
  expect(curriculum.omitted).toEqual({ unfinished: 1, unproven: 1, plenty: 1, repeat: 1 });
  expect(curriculum.pairs.map(({ worse }) => worse).sort()).toEqual(
    ["Sell it.", ...Array(4).fill(failed.reply)].sort(),
  );

  const [train, , pairs] = writeDataFiles(curriculum).map(({ content }) => content.split("\n").filter(Boolean));
  const reply = (content: string) => [{ role: "assistant", content }];
  expect(train?.map((line) => JSON.parse(line))).toContainEqual({ messages: [...once.prompt, ...reply(once.reply)] });
  expect(pairs?.map((line) => JSON.parse(line))).toContainEqual({
    input: { messages: once.prompt },
    preferred_output: reply(once.reply),
    non_preferred_output: reply("Sell it."),
  });
});
