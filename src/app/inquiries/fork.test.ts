import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { resume } from "../../index.js";
import { modelServer, type Received } from "../../models/server.fixture.js";
import { writeFreeReply } from "../../protocols/conference/free.fixture.js";
import { readScenario } from "../../protocols/scenario.fixture.js";
import { changeScenario } from "../../scenario/change.js";
import { bundledScenarios } from "../../scenario/read.js";
import { SCENARIO_FORMATS } from "../descriptors.js";
import { listRuns, readCalls, readLog } from "../records.js";
import { run } from "../run.js";
import { listTurns } from "./explain.js";
import { fork } from "./fork.js";

const folder = mkdtempSync(join(tmpdir(), "dissensus-"));
vi.stubEnv("DISSENSUS_HOME", folder);

/** No two speeches are alike, so a reply that shows up twice was reused. */
let served = 0;
const server = await modelServer(({ prompt, body }: Received) => {
  const form = prompt.match(/a probability in place of each P:\n(.*)/)?.[1];
  served += 1;
  const speech = `I say ${Array.from({ length: 12 }, (_, at) => `w${served}x${at}`).join(" ")}.`;
  const free = writeFreeReply({ messages: body.messages, schema: body.response_format });
  return free ? JSON.stringify({ ...JSON.parse(free), speech }) : (form?.replace(/: P\b/g, ": 0.5") ?? speech);
});
afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

function file(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const LEASE = file(
  "lease.yaml",
  `title: The lease
situation: In this fiction, a lease ends.
rounds: 2
minRounds: 2
topics: [{ id: term, question: How long?, options: { short: Two years, long: Ten years } }]
actors:
  - { name: Port, stance: Long., scores: { term: { long: 10 } }, walkAway: 5, concerns: [] }
  - { name: Ferry, stance: Short., scores: { term: { short: 10 } }, walkAway: 5, concerns: [], traits: { openness: 1 } }
injects: [{ round: 1, text: It rains. }]
`,
);
const hosted = (id: string) => ({ model: `openai-compatible:${id}`, baseUrl: server.url });
const baseline = await run(LEASE, { model: "none" });
const parents = { guided: await run(LEASE, hosted("mock-1b")), free: await run(LEASE, hosted("mock-70b")) };

test.each(Object.entries(parents))(
  "an unchanged fork of a %s run is its parent, with no request",
  async (_, parent) => {
    const [log, requests] = [await readLog(parent.id), server.requests.length];
    expect(parent.usage.requests).toBeGreaterThan(3);
    const child = await fork(parent.id);
    const grandchild = await fork(child.id, { turn: 2 });
    for (const again of [child, grandchild, await fork(grandchild.id, { turn: 1 })]) {
      expect((await readLog(again.id)).slice(1)).toEqual(log.slice(1));
      expect(again).toMatchObject({ usage: { requests: 0 }, fork: { differences: { identical: true } } });
    }
    expect(server.requests).toHaveLength(requests);
  },
);

test("a fork can start at every turn, a vote in the middle of its batch too", async () => {
  for (const { turn } of await listTurns(baseline.id)) {
    expect((await fork(baseline.id, { turn })).fork?.differences.identical).toBe(true);
  }
});

test.each([
  ["news", { inject: "The bridge is cancelled.", for: "long" }, "bridge is cancelled"],
  ["card", { card: ["ferry: { style: Speaks like a pirate }"] }, "pirate"],
  ["seed", { seed: 2 }, '"seed"'],
  ["model", { model: "openai-compatible:other-70b" }, "other-70b"],
])("a fork with a changed %s reuses a reply only for the very same request", async (_, change, sign) => {
  const parent = parents.free;
  const before = await readLog(parent.id);
  const child = await fork(parent.id, { turn: 2, ...change });
  const says = async (id: string) => (await readCalls(id)).filter((call) => call.kind === "say");
  const [old, made] = [await says(parent.id), await says(child.id)];
  for (const { reply, request, model, usage } of made) {
    const source = old.find((call) => call.reply?.text === reply?.text);
    if (source) expect([model, request]).toEqual([source.model, source.request]);
    expect(usage.requests === 0).toBe(source !== undefined);
  }
  // The change did meet steps for which the parent has a reply.
  const clashes = made.filter((call) => old.some(({ step }) => step === call.step) && call.usage.requests > 0);
  expect(JSON.stringify(clashes)).toContain(sign);
  const { seq, changes } = child.fork.parent;
  expect(changes).toHaveLength(1);
  expect((await readLog(child.id)).slice(1, seq)).toEqual(before.slice(1, seq));
  expect(await readLog(parent.id)).toEqual(before);
});

test("a changed card changes the outcome, and the fork says so", async () => {
  const { fork: lineage, summary } = await fork(baseline.id, { turn: 3, card: ["Ferry: { walkAway: 0 }"] });
  expect(lineage.parent.changes).toEqual(["On Ferry's card, walkAway is 0, not 5."]);
  expect(lineage.differences.outcome).toMatchObject({ parent: { label: "no deal" }, fork: { label: "a deal" } });
  expect(summary.join("\n")).not.toContain("A model filled in");
});

test("private news reaches only those named, and moves them", async () => {
  const child = await fork(baseline.id, { inject: "The bridge is cancelled.", to: ["FERRY"], for: "ten years" });
  const news = (await readLog(child.id)).find(({ step }) => step === "@forked");
  expect(news).toMatchObject({ audience: ["Ferry"], point: { topic: "term", option: "long", side: "for" } });
  expect(child.fork.differences.positions).toContainEqual(
    expect.objectContaining({ actor: "Ferry", fork: "Ten years" }),
  );
});

test("news that is still to come can be changed, and from the start anything can", async () => {
  const later = file("later.yaml", "injects: [{ round: 1, text: It rains. }, { round: 2, text: It snows. }]");
  const injected = async (id: string) =>
    (await readLog(id)).flatMap((event) => (event.type === "injected" ? event.point.text : []));
  expect(await injected((await fork(baseline.id, { turn: 1, change: later })).id)).toEqual(["It rains.", "It snows."]);
  const dry = await fork(baseline.id, { change: file("dry.yaml", "injects: []\nrule: 1") });
  expect(await injected(dry.id)).toEqual([]);
  expect(dry.outcome.deal).not.toBeNull();
});

test("a fork says when it leaves out a change that its parent had later", async () => {
  const child = await fork(baseline.id, { turn: 3, seed: 5 });
  expect((await fork(child.id, { turn: 2 })).fork.parent.changes).toEqual([expect.stringContaining("left out")]);
  expect((await fork(child.id, { turn: 3 })).fork.differences.identical).toBe(true);
});

test("a fork pauses at its own budget, and is compared once it has been resumed", async () => {
  const paused = await fork(baseline.id, { turn: 2, ...hosted("mock-1b"), maxRequests: 1 });
  expect(paused).toMatchObject({ status: "paused", fork: { differences: { outcome: { fork: null } } } });
  expect((await resume(paused.id, { maxRequests: Infinity })).fork.differences.outcome.fork).not.toBeNull();
});

test.each([
  [{ turn: 99 }, /no turn "99"/],
  [{ inject: " " }, /empty/],
  [{ to: ["Ferry"] }, /none was given/],
  [{ inject: "x", to: ["Fery"] }, /"Fery" is not an actor/],
  [{ inject: "x", for: "lng" }, /not an option/],
  [{ inject: "x", turn: 0 }, /nobody is there/],
  [{ card: ["Fery: { walkAway: 1 }"] }, /Did you mean "Ferry"/],
  [{ card: ["Ferry: { walkAwy: 1 }"] }, /walkAway/],
  [{ card: ["Ferry"] }, /does not say what changes/],
  [{ card: ["Ferry: { veto: true }"], turn: 2 }, /vetoes/],
  [{ change: join(folder, "missing.yaml") }, /cannot be read/],
  [{ change: file("rule.yaml", "rule: 1"), turn: 2 }, /"rule" cannot change/],
  [{ change: file("none.yaml", "injects: []"), turn: 2 }, /already arrived/],
])("bad input stores nothing: %j", async (options, message) => {
  const runs = (await listRuns()).length;
  const error = { code: expect.stringMatching(/^input\./), message: expect.stringMatching(message) };
  await expect(fork(baseline.id, options)).rejects.toMatchObject(error);
  expect(await listRuns()).toHaveLength(runs);
});

test("an empty change leaves every bundled scenario as it was", async () => {
  for (const name of await bundledScenarios()) {
    const scenario = await readScenario(name);
    const format = await SCENARIO_FORMATS.load(scenario.protocol);
    expect(changeScenario(format, scenario, { source: "empty", text: "{}" })).toEqual(scenario);
  }
});
