import { expect, test } from "vitest";
import { user } from "./cli.fixture.js";
import { mock } from "./mock.fixture.js";
import { negotiator } from "./negotiator.fixture.js";

/** The scripted negotiator begins every note with these words. */
const NOTE = "I still want";

test("a free conference is explained, questioned, forked and exported, on its notes", async () => {
  const [{ cli, read }, model] = [user(), await mock(negotiator)];
  const { id } = (await cli("run", "supplier", ...model.free, "--json")).json();

  const explained = await cli("explain", id, "--turn", "2");
  expect(explained.stdout).toContain(`Its stated reason: ${NOTE}`);
  expect(explained.stdout).toContain("the mean of 3 askings");

  const log = (await cli("log", id)).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const { actor } = log.find(({ type }) => type === "spoke");
  expect((await cli("interview", id, "Why?", "--actor", actor)).status).toBe(0);
  expect(model.requests.at(-1).prompt).toContain(NOTE);

  const asked = model.requests.length;
  expect((await cli("fork", id, "--turn", "2", "--inject", "The depot has flooded.", "--json")).json().status).toBe(
    "finished",
  );
  expect(
    model.requests.slice(asked).some(({ prompt }) => prompt.includes(NOTE) && prompt.includes("has flooded")),
  ).toBe(true);

  await cli("export", id, "--out", "data");
  expect(read("data/training.jsonl")).toContain(`${actor}: `);
  expect(read("data/training.jsonl")).not.toContain(NOTE);
});

test("a silent study of free actors who never move plays their own turns, and finds them rigid", async () => {
  const [{ cli }, model] = [user(), await mock(negotiator)];
  const study = (await cli("study", "cartons", "--runs", "2", "--silent", ...model.free, "--json")).json();
  expect(study).toMatchObject({ status: "finished", verdict: "rigid" });
  expect(model.requests.filter(({ prompt }) => prompt.includes("For your goal, the remark"))).toEqual([]);
});
