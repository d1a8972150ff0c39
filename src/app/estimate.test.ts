import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import type { Usage } from "../core/usage.js";
import { followUp, prepare } from "../index.js";
import { scenarioFile, studyInMemory } from "../lab/study/study.fixture.js";
import { completion, modelServer, type Received } from "../models/server.fixture.js";
import { writeFreeReply } from "../protocols/conference/free.fixture.js";
import { talker } from "../protocols/conference/scenario/check/talker.fixture.js";
import { newHome } from "../store/home.fixture.js";
import { checkPlayable } from "./check.js";
import { addEstimates, type RunEstimate } from "./estimate.js";
import { readPlan } from "./group.js";
import { estimatePreparation } from "./prepare/estimate.js";
import { readFinished, seatUser } from "./prepare/follow-up.js";
import type { PreparationPlan } from "./prepare/plan.js";
import { advise, SITUATION } from "./prepare/prepare.fixture.js";
import { takeSeat } from "./prepare/prepare.js";
import { withStore } from "./store.js";
import { estimateStudy } from "./study/estimate.js";
import { planStudy, type StudyOptions } from "./study/plan.js";

const GUIDED = { model: "ollama:scripted:1b", window: 4096 };
const FREE = { model: "ollama:scripted:70b", window: 64_000 };

/** The docs promise a factor of two. */
function expectNear(estimate: RunEstimate, used: Pick<Usage, "requests"> & Partial<Usage>, what: string): void {
  for (const measure of ["requests", "inputTokens"] as const) {
    if (used[measure] === undefined) continue;
    const told = `${what}: ${estimate[measure]} ${measure} estimated, and ${used[measure]} used`;
    if (process.env.SHOW_ESTIMATES) console.log(told);
    expect.soft(Math.abs(Math.log2(estimate[measure] / used[measure])), told).toBeLessThanOrEqual(1);
  }
}

const WELL = JSON.stringify({
  ...{ title: "The well", situation: "The well runs dry every August.", rounds: 1 },
  topics: [{ id: "bore", question: "Who pays?", options: { equal: "Equal shares", use: "Shares by use" } }],
  actors: [
    { name: "Orchard", stance: "One dry summer kills our trees.", scores: { bore: { equal: 100, use: 40 } } },
    { name: "Households", stance: "Those who use most should pay.", scores: { bore: { equal: 40, use: 100 } } },
  ].map((actor) => ({ ...actor, walkAway: 30, concerns: [] })),
});

describe("a study's estimate is within a factor of two of a scripted study", () => {
  test.each<[string, string, StudyOptions]>([
    ["silent and guided", "supplier", { ...GUIDED, runs: 10, silent: true }],
    ["of a wargame", "strait", { ...GUIDED, runs: 6, silent: true }],
    ["with controls", "salary", { ...GUIDED, runs: 3, silent: true, controls: ["plain", "masks", "alone", "none"] }],
    ["silent and free", "salary", { ...FREE, runs: 4, silent: true }],
    ["with a search for what flips it", WELL, { ...FREE, runs: 2, silent: true, sensitivity: true }],
  ])("%s", async (name, scenario, options) => {
    const file = scenario === WELL ? scenarioFile(WELL) : scenario;
    const { estimate, parts } = await estimateStudy((await planStudy(file, options)).plan);
    const { usage, status } = await studyInMemory(file, {
      ...options,
      script: talker(options.window === 4096 ? 30 : 70),
    });
    expect(status).toBe("finished");
    expectNear(estimate, usage, name);
    expect(addEstimates(parts.map((part) => part.estimate))).toEqual(estimate);
  });

  test("and is nothing with no model", async () => {
    const { plan } = await planStudy("supplier", { model: "none", sensitivity: true });
    expect(await estimateStudy(plan)).toMatchObject({ estimate: { requests: 0, cost: 0 }, parts: [] });
  });
});

/** The reply to a request of a meeting, which uses every round as an estimate assumes. */
async function talkAtLength({
  body: { messages, response_format: schema },
  prompt,
}: Received): Promise<string | undefined> {
  if (!writeFreeReply({ messages, schema })) return undefined;
  const request = {
    messages,
    schema: schema as Record<string, unknown>,
    seed: prompt.length,
    maxTokens: 1000,
    temperature: 0,
  };
  return (await talker(70).say(request, { signal: new AbortController().signal, reserve: async () => async () => {} }))
    .text;
}

describe("a preparation", () => {
  let home: string;
  beforeEach(() => {
    home = newHome();
    vi.stubEnv("DISSENSUS_HOME", home);
    return vi.unstubAllEnvs;
  });

  test("each step from it, and its seat with the coach, take what was estimated", async () => {
    const server = await modelServer(async (request) => {
      const text = (await talkAtLength(request)) ?? advise(request);
      return request.body.stream ? text : completion(text, { usage: null });
    });
    onTestFinished(() => server.close());
    const flags = { model: "openai-compatible:mock-70b", baseUrl: server.url, window: 64_000 };
    const lease = join(home, "lease.md");
    writeFileSync(lease, Array.from({ length: 60 }, (_, at) => `Clause ${at}: the rent is due monthly.`).join("\n\n"));

    async function compare(what: string, result: Promise<{ id: string; usage: Usage }>): Promise<string> {
      const { id, usage } = await result;
      const [plan, { settings }] = await withStore((store) =>
        Promise.all([readPlan<PreparationPlan>(store, id), readFinished(store, id)]),
      );
      expectNear(await estimatePreparation(plan, settings, 2), usage, what);
      return id;
    }
    const id = await compare("brief", prepare(SITUATION, { ...flags, as: "Marek", sharedDocuments: [lease], runs: 2 }));
    await compare("question", followUp(id, { ask: "Should I say so?" }));
    await compare(
      "proposal",
      followUp(id, {
        propose: `${(await withStore((store) => readFinished(store, id))).brief.findings.topics[0].id}=Low rent`,
      }),
    );

    const { estimate } = await checkPlayable(seatUser(await withStore((store) => readFinished(store, id))), flags);
    const before = server.requests.length;
    async function ask(turn: { read(entry: string): Promise<string | unknown[]> }) {
      for (const entry of ["yes", "Low rent and a long lease", "pass"]) {
        const read = await turn.read(entry);
        if (typeof read !== "string") return read[0];
      }
    }
    const seat = await takeSeat(id, {}, { begin() {}, event() {}, text() {}, usage() {}, progress() {}, ask } as never);
    expect(seat.status).toBe("finished");
    expectNear(estimate, { requests: server.requests.length - before }, "seat");
  });
});
