import { expect, test } from "vitest";
import { user } from "./cli.fixture.js";
import { mock } from "./mock.fixture.js";

const NEWS = "Lithium is forecast to double.";
const MATTEO = "Matteo Quillfeld";

test("news in a fork changes a move, and explain traces that move to the news", async () => {
  const { cli, read } = user();
  const { id } = (await cli("run", "supplier", "--model", "none", "--json")).json();
  const forked = await cli("fork", id, "--inject", NEWS, "--to", MATTEO, "--for", "index", "--out", "out", "--json");
  const child = forked.json();
  expect(child).toMatchObject({ status: "finished", fork: { parent: { id, turn: "1" } } });
  expect(read("out/private/report.html")).toContain(`Private news, seen only by ${MATTEO}`);
  for (const file of ["transcript.md", "report.html"]) expect(read(`out/${file}`)).not.toContain(NEWS);

  const turns = (await cli("explain", child.id, "--list", "--actor", MATTEO, "--json")).json();
  const { turn } = turns.find(({ move }) => /gave up .* tracks lithium/.test(move));
  const { stdout, status } = await cli("explain", child.id, "--turn", turn);
  expect(status).toBe(0);
  expect(stdout).toMatch(/cause +News: “Lithium is forecast/);
  expect(stdout).toContain("It started with that news.");
  expect((await cli("runs", "--json")).json()).toHaveLength(2);
});

test("an interview keeps to its budget, goes on where it stopped, and changes nothing in the run", async () => {
  const { cli, stored } = user();
  const server = await mock(() => "My \u001b[31mcosts have jumped.");
  const { id } = (await cli("run", "supplier", "--model", "none", "--json")).json();
  const record = () => stored(async (store) => [await store.run(id), await store.log(id), await store.calls(id)]);
  const before = await record();
  const asking = ["interview", id, "Why?", "Really?", "--actor", MATTEO, "--turn", "2"];
  expect(await cli(...asking)).toMatchObject({ status: 2, stderr: expect.stringContaining("no model") });

  const paused = await cli(...asking, ...server.free, "--max-requests", "1", "--json");
  expect([paused.status, paused.json().exchanges.length]).toEqual([3, 1]);
  const { status, stdout } = await cli(...asking, ...server.free);
  expect([status, server.requests.length]).toEqual([0, 2]);
  expect(stdout).toContain(`You: Really?\n${MATTEO}: My costs have jumped.`);
  expect(server.requests[0]?.prompt).toContain("cut his cost per pack");
  expect(server.requests[0]?.prompt).not.toContain("fire test");
  expect(await record()).toEqual(before);
  expect((await cli("log", paused.json().id, "--calls")).stdout).toContain('"purpose":"interview"');
});
