import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { readDocument } from "../../documents/read.js";
import { check, deleteRun, followUp, type PrepareResult, prepare, resume } from "../../index.js";
import { modelServer } from "../../models/server.fixture.js";
import { listRuns, readCalls } from "../records.js";
import { withStore } from "../store.js";
import { advise, replyAsSmallModel, SITUATION } from "./prepare.fixture.js";
import { takeSeat } from "./prepare.js";

let folder: string;
beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), "dissensus-prepare-"));
  vi.stubEnv("DISSENSUS_HOME", join(folder, "home"));
  return () => rm(folder, { recursive: true }).finally(vi.unstubAllEnvs);
});

async function serveModel() {
  const server = await modelServer(advise);
  onTestFinished(() => server.close());
  return { server, flags: { model: "openai-compatible:mock-70b", baseUrl: server.url, window: 64_000 } };
}

test("prose becomes a brief in three formats, and what is private reaches no other actor", async () => {
  const { flags } = await serveModel();
  const [out, notes] = [join(folder, "out"), join(folder, "notes.md")];
  await writeFile(notes, "The unit at ZQDOC is free from May.");
  const answer = async () => "I would move to ZQANSWER.";
  const { outcome, files } = await prepare(SITUATION, {
    ...flags,
    as: "Marek",
    documents: [notes],
    runs: 1,
    answer,
    out,
  });

  expect(files.map((file) => basename(file))).toEqual([
    "brief.md",
    "brief.html",
    "brief.docx",
    "evidence.md",
    "scenario.yaml",
  ]);
  expect(await readFile(join(out, "brief.md"), "utf8")).toMatch(/Trade years for rent\. \[1\]\(evidence.md#source-1\)/);
  expect(JSON.stringify(await readDocument(join(out, "brief.docx")))).toMatch(/Trade years for rent.*Long lease/);
  expect(await readFile(join(out, "evidence.md"), "utf8")).toContain('id="source-1"');
  expect(await readFile(join(out, "scenario.yaml"), "utf8")).toContain("- ../notes.md");
  expect((await check(join(out, "scenario.yaml"), flags)).dealPossible).toBe(true);

  const calls = await readCalls(outcome?.rehearsals[0]?.id ?? "");
  const listMarkers = (isUser: boolean) => {
    const own = calls.filter(({ actor }) => (actor === "Marek") === isUser);
    expect(own).not.toEqual([]);
    return [...new Set(JSON.stringify(own).match(/ZQ[A-Z]+/g))].sort();
  };
  expect(listMarkers(true)).toEqual(["ZQANSWER", "ZQDOC"]);
  expect(listMarkers(false)).toEqual([]);

  await prepare("", { scenario: join(out, "scenario.yaml"), model: "none", runs: 0, out });
  expect(await readFile(join(out, "scenario.yaml"), "utf8")).toContain("Marek");
});

test("it pauses at its budget, resumes without asking anything twice, and is deleted whole", async () => {
  const { server, flags } = await serveModel();
  const answer = vi.fn(async () => "I would move.");
  const paused = await prepare(SITUATION, { ...flags, as: "Marek", runs: 1, answer, maxRequests: 5 });
  expect(paused).toMatchObject({ status: "paused", outcome: null, files: [] });
  const finished = await resume<PrepareResult>(paused.id, { maxRequests: Infinity });
  expect(finished.outcome?.answers[0]?.answer).toBe("I would move.");
  expect(answer).toHaveBeenCalledTimes(finished.outcome?.answers.length ?? 0);
  expect(server.requests.filter(({ prompt }) => prompt.includes("The party is"))).toHaveLength(2);
  expect(await listRuns()).toMatchObject([{ id: paused.id, protocol: "preparation", status: "finished" }]);
  await deleteRun(paused.id);
  await expect(readCalls(finished.outcome?.rehearsals[0]?.id ?? "")).rejects.toThrow();
});

test("a question keeps the advice, a seat is deleted alone, and a correction reaches a new draft", async () => {
  const { server, flags } = await serveModel();
  const { id } = await prepare(SITUATION, { ...flags, as: "Marek", runs: 0 });
  const before = server.requests.length;
  const asked = await followUp(id, { ask: "Should I say so?" });
  expect(asked.outcome?.claims.map(({ text }) => text)).toEqual(["Yes, tell Dunn.", "Trade years for rent."]);
  expect(server.requests).toHaveLength(before + 1);
  await deleteRun((await takeSeat(id, {})).id);
  expect((await withStore((store) => store.parts(id))).map(({ protocol }) => protocol)).toContain("draft");
  await followUp(asked.id, { correct: "Dunn has another tenant.", runs: 0 });
  expect(server.requests.findLast(({ prompt }) => prompt.includes("The party is Dunn"))?.prompt).toContain(
    "another tenant",
  );
});

test("with no model it briefs on a scenario, tests a proposal, and seats the user", async () => {
  const { id, outcome } = await prepare("", { scenario: "supplier", as: "Noor", model: "none", runs: 1 });
  expect(outcome).toMatchObject({ writer: "code", settle: { passes: 300 } });
  const proposed = await followUp(id, { propose: "price=freeze; term=quarterly" });
  expect(proposed.outcome?.proposal?.weighed).toMatchObject({ passes: 0, refusals: [{ actor: "Matteo Quillfeld" }] });
  expect(proposed.outcome?.rehearsals[1]?.opening).toEqual({ price: "freeze", term: "quarterly" });
  await expect(followUp(id, { propose: "price=frieze" })).rejects.toMatchObject({
    remedy: expect.stringContaining("freeze"),
  });
  expect((await takeSeat(id, {})).pause?.reason).toContain("Noor");
});

test("a correction keeps the answers as private as they were", async () => {
  const { server, flags } = await serveModel();
  const { id } = await prepare(SITUATION, { ...flags, as: "Marek", runs: 0, answer: async () => "Go to ZQANSWER." });
  const { outcome } = await followUp(id, { correct: "Dunn has another tenant.", runs: 0 });
  expect(outcome?.answers).toMatchObject([{ answer: "Go to ZQANSWER." }]);
  const told = server.requests.filter(({ prompt }) => prompt.includes("ZQANSWER"));
  expect(told.filter(({ prompt }) => prompt.includes("The party is Marek"))).toHaveLength(2);
  expect(told.filter(({ prompt }) => /The party is Dunn|Outline the negotiation/.test(prompt))).toEqual([]);
});

test("a deletion names every step that has a copy of the material, and can take them too", async () => {
  const { flags } = await serveModel();
  const { id } = await prepare(SITUATION, { ...flags, as: "Marek", runs: 0 });
  const [asked, played] = [await followUp(id, { ask: "Should I say so?" }), await takeSeat(id, {})];
  expect((await deleteRun(asked.id, { dryRun: true })).dependents).toEqual([]);
  const { dependents } = await deleteRun(id, { dryRun: true });
  expect(dependents.map((each) => each.id).sort()).toEqual([asked.id, played.id].sort());
  await deleteRun(id, { forks: true });
  expect(await listRuns()).toEqual([]);
});

test("a small model that gives no usable card still ends in a brief, which says so", async () => {
  const party = (name: string) => ({ name, wants: "I want a fair rent.", why: "" });
  const topics = [{ question: "What rent?", options: ["Low rent", "Middle rent", "High rent"] }];
  const outline = { writer: party("Marek"), parties: [party("Dunn")], topics, situation: "" };
  const server = await modelServer((request) => {
    if (request.prompt.includes("Outline the negotiation")) return JSON.stringify(outline);
    return request.prompt.includes("The party is Dunn") ? "Hm." : replyAsSmallModel(request);
  });
  onTestFinished(() => server.close());
  const flags = { model: "openai-compatible:mock-3b", baseUrl: server.url, window: 4096 };
  const { failure, pause, outcome } = await prepare(SITUATION, { ...flags, as: "Marek" });
  expect([failure, pause].filter(Boolean)).toEqual([]);
  expect(outcome).toMatchObject({ writer: "code", rehearsals: [{}, {}] });
  expect(outcome?.notes?.join()).toContain("no usable scores for Dunn");
});
