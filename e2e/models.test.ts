import { expect, test } from "vitest";
import type { Started } from "../src/core/event.js";
import { user } from "./cli.fixture.js";
import { mock, steady } from "./mock.fixture.js";

const SKETCH = `title: Lunch
situation: Two colleagues must choose where to eat.
rounds: 1
topics:
  - { id: place, question: Where do we eat?, options: { cafe: The cafe, park: The park } }
actors:
  - { name: Ada, stance: I want to sit indoors. }
  - { name: Bo, stance: I want fresh air. }
`;

const BROKEN = [
  ["rubbish", "}{ ;;; ]] 0x00 ## ~~ }{ ;;; ]]", /garbled|not the JSON/],
  ["nothing", "", /were empty/],
  [
    "one agreeable sentence",
    "I completely agree with everything that has been said.",
    /same words|not the (JSON|probabilities)/,
  ],
] as const;

for (const latitude of ["guided", "free"] as const) {
  test.each(BROKEN)(`a ${latitude} model that returns %s stops early, and says why`, async (_, reply, cause) => {
    const model = await mock(() => reply);
    const { cli } = user();
    const { status, stdout } = await cli("run", "supplier", ...model[latitude], "--out", "out");
    expect(status).toBe(3);
    expect(stdout).toContain("Do not rely on this run");
    expect(stdout).toMatch(cause);
    expect(model.requests.length).toBeLessThan(30);
  });
}

const FILTERED = { status: 400, body: { error: { code: "content_filter", message: "The prompt was filtered." } } };

test.each([
  ["a conference", ["run", "supplier"]],
  ["a deliberation", ["deliberate", "Should we sign?"]],
  ["a wargame", ["run", "strait"]],
  ["a study", ["study", "supplier", "--runs", "2"]],
])(
  "%s in which most requests are refused pauses, names the filter, and goes on once it is lifted",
  async (_, words) => {
    let isFiltering = true;
    const model = await mock((request) => (isFiltering ? FILTERED : steady(request)));
    const { cli } = user();
    const paused = await cli(...words, ...model.guided, "--json");
    expect(paused.status).toBe(3);
    const { id, pause } = paused.json();
    expect(pause).toMatchObject({ code: "model.refused", reason: expect.stringContaining("content_filter") });
    expect((await cli("resume", id)).status).toBe(3);
    isFiltering = false;
    expect((await cli("resume", id, "--json")).json().pause?.code).not.toBe("model.refused");
  },
);

test("a run that paused on a broken model can be finished without one", async () => {
  const { cli } = user();
  const { id, status } = (await cli("run", "supplier", ...(await mock(() => "")).guided, "--json")).json();
  expect([status, (await cli("resume", id, "--model", "none")).status]).toEqual(["paused", 0]);
});

test("a refusal is an event and a warning, is never spoken, and the run goes on", async () => {
  const refusals = [FILTERED, "I'm sorry, but I can't assist with that."];
  const model = await mock((request) => (request.body.stream && refusals.shift()) || steady(request));
  const { cli, read } = user();
  const { status, json, stderr } = await cli("run", "supplier", ...model.guided, "--out", "out", "--json");
  expect(status).toBe(0);
  expect(json().warnings).toEqual([expect.stringContaining("content_filter"), expect.stringContaining("model itself")]);
  expect(stderr).toContain("was refused by");
  expect((await cli("log", json().id)).stdout.match(/"model-refused"/g)).toHaveLength(2);
  expect(read("out/transcript.md") + stderr + JSON.stringify(model.requests)).not.toContain("assist with");
});

test("an overflow teaches the run its window, and --window and --effort are stored with it", async () => {
  const error = "Trying to keep the first 9000 tokens. The model is loaded with context length of only 4096 tokens";
  const model = await mock((request) =>
    request.prompt.length > 12_000 ? { status: 400, body: { error } } : steady(request),
  );
  const { cli, write, stored } = user();
  write(
    "plan.md",
    Array.from({ length: 900 }, (_, at) => `Clause ${at} binds the tenant to pay for the quay.`).join("\n\n"),
  );
  const flags = ["--model", "openai-compatible:gpt-oss-120b", "--base-url", model.url, "--doc", "plan.md", "--json"];
  const asked = await cli(
    "deliberate",
    "Sign?",
    ...flags,
    "--window",
    "64000",
    "--effort",
    "high",
    "--max-requests",
    "12",
  );
  expect(asked.json().pause?.code ?? asked.json().status).toBe("budget.spent");
  const log = await stored((store) => store.log<Started>(asked.json().id));
  const settings = log.flatMap((event) => event.settings ?? []);
  expect(settings.map(({ profiles }) => Object.values(profiles)[0]?.window)).toEqual([64_000, 4096]);
  expect(new Set(model.requests.map(({ body }) => body.reasoning_effort))).toEqual(new Set(["high"]));
  expect((await cli("run", "supplier", "--window", "8k")).stderr).toContain("--window must be a whole number");
});

test("each purpose has its effort, and check counts the reasoning", async () => {
  const model = await mock();
  const { cli } = user();
  await cli("deliberate", "Sign?", "--model", "openai-compatible:gpt-oss-120b", "--base-url", model.url);
  expect(new Set(model.requests.map(({ body }) => body.reasoning_effort))).toEqual(new Set(["low", "medium"]));
  const output = async (...flags: string[]) =>
    (await cli("check", "supplier", "--json", "--model", ...flags)).json().estimate.outputTokens;
  const low = await output("openai:gpt-5");
  expect(low).toBeGreaterThan(await output("openai:gpt-4o"));
  expect(low).toBeLessThan(await output("openai:gpt-5", "--effort", "high"));
});

test("a derived scenario is saved beside the deliverables, never over its source, and can be played", async () => {
  const model = await mock();
  const { cli, read, write } = user();
  write("scenario.yaml", SKETCH);
  const { status, stdout } = await cli("run", "scenario.yaml", ...model.guided, "--out", ".");
  expect(status).toBe(0);
  expect(stdout).toMatch(/doubtful parts first:\n {2}- Ada: /);
  expect(read("scenario.yaml")).toBe(SKETCH);
  for (const saved of ["scenario-2.yaml", "private/scenario.yaml"])
    expect((await cli("run", saved, "--model", "none")).status).toBe(0);
  expect(stdout).toMatch(/may be shared:\n.*scenario-2.yaml\n\nPrivate files.*private.scenario.yaml/s);
});

test("an actor and the chair may each have a model of their own", async () => {
  const model = await mock();
  const { cli, write, stored } = user();
  const seated = SKETCH.replace("name: Ada,", "name: Ada, model: 'openai-compatible:hers-1b',");
  write("seats.yaml", `${seated}chair: { name: Cy, model: none }\n`);
  const { id } = (await cli("run", "seats.yaml", ...model.free, "--json")).json();
  const calls = await stored((store) => store.calls(id));
  expect(new Set(calls.map(({ actor, model }) => `${actor} ${model}`))).toEqual(
    new Set(["Ada openai-compatible:hers-1b", "Bo openai-compatible:mock-70b"]),
  );
});

test("--base-url serves one kind of model, so another provider's key never goes there", async () => {
  const [own, provider] = [await mock(), await mock(() => ({ status: 401, body: { error: { message: "No." } } }))];
  const { cli, write } = user({ OPENAI_API_KEY: "made-up-test-key", OPENAI_BASE_URL: provider.url });
  write("seats.yaml", SKETCH.replace("name: Ada,", "name: Ada, model: 'openai:gpt-4o-mini',"));
  const { stdout, stderr } = await cli("run", "seats.yaml", ...own.guided);
  expect(provider.requests[0].headers.authorization).toContain("made-up-test-key");
  expect(JSON.stringify(own.requests) + stdout + stderr).not.toContain("made-up-test-key");
});

test("neither a model nor a scenario can send the terminal a control sequence", async () => {
  const model = await mock((request) => steady(request).replace("We weigh", "We \u001b[2J\u009b1m weigh"));
  const { cli, write } = user();
  write("loud.yaml", SKETCH.replace("title: Lunch", 'title: "Lunch\\e]0;x\\a\\u202e time"'));
  const outputs = [await cli("run", "loud.yaml", ...model.guided), await cli("runs"), await cli("runs", "--json")];
  for (const { stdout, stderr } of outputs) {
    expect(stdout + stderr).toContain("Lunch");
    expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}]/u);
  }
});
