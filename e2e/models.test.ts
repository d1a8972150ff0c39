import { expect, test } from "vitest";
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
  ["rubbish", "}{ ;;; ]] 0x00 ## ~~ }{ ;;; ]]", /garbled/],
  ["nothing", "", /came back empty/],
  ["one agreeable sentence", "I completely agree with everything that has been said.", /same thing|repeated/],
] as const;

for (const latitude of ["guided", "free"] as const) {
  test.each(BROKEN)(
    `a ${latitude} model that returns %s still ends, and the report says so`,
    async (_, reply, cause) => {
      const model = await mock(() => reply);
      const { cli, read } = user();
      const { status, stdout } = await cli("run", "supplier", ...model[latitude], "--out", "out");
      expect(status).toBe(0);
      expect(stdout).toContain("Do not rely on this run");
      expect(read("out/report.html")).toContain("Do not rely on this run");
      expect(read("out/report.html")).toMatch(cause);
    },
  );
}

test("a derived scenario is saved beside the deliverables, never over its source, and can be played", async () => {
  const model = await mock();
  const { cli, read, write } = user();
  write("scenario.yaml", SKETCH);
  const { status, stdout } = await cli("run", "scenario.yaml", ...model.guided, "--out", ".");
  expect(status).toBe(0);
  expect(stdout).toMatch(/doubtful parts first:\n {2}- Ada: /);
  expect(read("scenario.yaml")).toBe(SKETCH);
  expect((await cli("run", "scenario-2.yaml", "--model", "none")).status).toBe(0);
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
