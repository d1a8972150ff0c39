import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { user } from "./cli.fixture.js";

const BARE = `title: Lunch
situation: Two colleagues must choose.
topics:
  - { id: place, question: Where?, options: { cafe: The cafe, park: The park } }
actors:
  - { name: Ada, stance: I want to sit indoors. }
  - { name: Bo, stance: I want fresh air. }
`;

const UNPRICED = ["--model", "openai-compatible:mock", "--base-url", "http://127.0.0.1:1/v1"];

test.each([
  [["run", "typo.yaml", "--model", "none"], /typo\.yaml:7: .*"stanse".*"stance"/],
  [["check", "typo.yaml"], /typo\.yaml:7: .*"stanse".*"stance"/],
  [["run", "bare.yaml", "--model", "none"], /"Ada", "Bo" have no "positions"/],
  [["check", "seat.yaml"], /seat\.yaml:7: "opnai:x" is not a model name\. Did you mean "openai:x"/],
  [["run", "sumit"], /Did you mean "summit"/],
  [["run", "summit", "--play", "Nobody"], /"Nobody" is not an actor/],
  [["run", "summit", "--model", "none", "--seed", "1.5"], /--seed must be a whole number/],
  [["run", "summit", "--model", "none", "--max-requests", "many"], /--max-requests must be/],
  [["run", "summit", "--model", "none", "--out", "bare.yaml"], /a file is in the way/],
  [["run", "summit", "--model", "none", "--out", "taken"], /report\.html is a folder/],
  [["run", "summit", ...UNPRICED, "--max-cost", "1"], /price of openai-compatible:mock is unknown/],
  [["run", "summit", "--modle", "none"], /Did you mean --model/],
  [["run"], /Missing required argument/],
])("%j is refused, with nothing stored", async (args, complaint) => {
  const { cli, write, folder, home } = user();
  write("bare.yaml", BARE);
  write("typo.yaml", BARE.replace("Bo, stance", "Bo, stanse"));
  write("seat.yaml", BARE.replace("Bo, stance", "Bo, model: 'opnai:x', stance"));
  mkdirSync(join(folder, "taken/report.html"), { recursive: true });
  const { status, stderr, json } = await cli(...args, "--json");

  expect(status).toBe(2);
  expect(stderr).toMatch(complaint);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(json().error).toMatchObject({ code: expect.stringMatching(/^input\./), remedy: expect.any(String) });
  expect(existsSync(home)).toBe(false);
});

test("an unknown run is bad input, and help is not", async () => {
  const { cli } = user();
  expect(await cli("resume", "nope")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("no run"),
  });
  expect(await cli("--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("resume"), stderr: "" });
});
