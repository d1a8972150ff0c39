import { expect, test } from "vitest";
import { user } from "./cli.fixture.js";
import { mock } from "./mock.fixture.js";
import { readOrder } from "./negotiator.fixture.js";
import { clientOf, HAWKISH, served, TWO_HAWKS } from "./server.fixture.js";

const NONE = ["--model", "none"];

test("an order keeps its number, and a second verdict on it reaches no other", async () => {
  const { cli, write } = user();
  write("duel.json", JSON.stringify({ ...TWO_HAWKS, rounds: 2 }));
  const { id } = (await cli("run", "duel.json", ...NONE, "--json")).json();
  const waiting = async () => (await cli("review", id, "--json")).json().held.map(({ number, team }) => [number, team]);
  await cli("review", id, "--order", "1", "--replace");
  const stale = await cli("review", id, "--order", "1", "--approve");
  expect([stale.status, stale.stderr]).toEqual([2, expect.stringContaining("by North, has already been replaced")]);
  expect(await waiting()).toEqual([[2, "South"]]);
  await cli("review", id, "--order", "2", "--approve");
  expect(await waiting()).toEqual([
    [3, "North"],
    [4, "South"],
  ]);
});

test("a stale verdict on a conference's move is refused over HTTP", async () => {
  const { post, get, when } = await served(NONE);
  const scenario = {
    title: "The border",
    situation: "Two ministers meet.",
    topics: [{ id: "reply", question: "What now?", options: { talk: "Talks", raid: "A raid" }, severity: { raid: 9 } }],
    actors: ["Ada", "Bo"].map((name) => ({
      name,
      stance: "Be firm.",
      positions: { reply: "raid" },
      scores: { reply: { talk: 50, raid: 50 } },
    })),
  };
  const { id } = (await post("/runs", { scenario })).body;
  const numbers = async () => (await get(`/runs/${id}/reviews`)).body.map(({ number }) => number);
  await when(`/runs/${id}`, { status: "paused" });
  await post(`/runs/${id}/reviews`, { verdict: "approve", order: 1 });
  await expect.poll(numbers, { timeout: 60_000 }).toEqual([2]);
  const { status, body } = await post(`/runs/${id}/reviews`, { verdict: "approve", order: 1 });
  expect([status, body.error.code, await numbers()]).toEqual([409, "input.review-stale", [2]]);
});

test("over HTTP a guess has no default, and a confirmation must be of what was shown", async () => {
  const { url, post, get, when } = await served((await mock(readOrder)).free);
  const { id } = (await post("/runs", { scenario: HAWKISH, people: ["Hawk"] })).body;
  await when(`/runs/${id}`, { status: "paused" });
  const seat = clientOf(url, (await get(`/runs/${id}/seats`)).body.seats[0].token);
  const entry = { step: (await seat.get("/seat")).body.cue.step, text: "Do not raid the reef." };
  const [words] = (await seat.post("/seat/readings", entry)).body;
  expect(words).toContain("Do not raid the reef (for the umpire");
  expect((await seat.post("/seat/moves", entry)).body.error.message).toContain("none is the default");
  expect((await seat.post("/seat/moves", { ...entry, text: "raid", words })).body.error.code).toBe("run.stale-reading");
  expect((await seat.post("/seat/moves", { ...entry, words })).status).toBe(202);
});
