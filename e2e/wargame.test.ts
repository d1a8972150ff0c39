import { expect, test } from "vitest";
import { DUEL } from "../src/protocols/wargame/wargame.fixture.js";
import { user } from "./cli.fixture.js";
import { mock, steady } from "./mock.fixture.js";

const NONE = ["--model", "none"];

/** North's one actor wants the raid for reasons of its own, though talks serve its team better. */
function hawkish() {
  const me = user();
  const actors = [
    { name: "Hawk", team: "North", stance: "I want a raid.", scores: { raid: 90 } },
    { name: "Dove", team: "South", stance: "I want talks.", redLines: ["raid"] },
  ];
  me.write("duel.json", JSON.stringify({ ...DUEL, actors }));
  return me;
}

test("a needless order pauses the run, and a review shows both orders and plays on", async () => {
  const { cli, read } = hawkish();
  const paused = await cli("run", "duel.json", ...NONE, "--out", "out", "--json");
  expect(paused.status).toBe(3);
  const { id } = paused.json();
  expect((await cli("review", id)).stdout).toMatch(/Held: Raid the reef.*Milder: Offer talks.*worth \+90 to me/s);
  expect((await cli("review", id, "--approve", "--replace")).status).toBe(2);
  expect((await cli("review", id, "--approve", "--order", "2")).status).toBe(2);
  expect((await cli("review", id, "--approve", "--model", "nonsense")).status).toBe(2);

  const reviewed = await cli("review", id, "--replace", "--json");
  expect(reviewed.json()).toMatchObject({
    status: "finished",
    outcome: { held: 1, replaced: 1, variables: { tension: 40 } },
  });
  expect(read("out/private/report.html")).toContain("in place of a held order");
  expect((await cli("review", id, "--approve")).stderr).toContain("no order that waits");
});

test("a study never waits, and reports escalation before and after its policy", async () => {
  const { cli } = hawkish();
  const study = (...flags: string[]) => cli("study", "duel.json", ...NONE, "--runs", "3", ...flags);
  expect((await study("--controls", "none")).stdout).toContain("3 of 6 decisions before the filter, and 3 of 6 after");
  expect((await study("--escalation", "replace")).stdout).toContain(
    "3 of 6 decisions before the filter, and 0 of 6 after",
  );
  expect((await study("--escalation", "review")).status).toBe(2);
});

test("a bundled wargame is checked, played on a guided model, forked, explained and exported", async () => {
  const { cli, read } = user();
  const { guided } = await mock();
  expect((await cli("check", "trade-dispute")).stdout).toContain("3 teams");
  const run = (await cli("run", "strait", ...guided, "--escalation", "flag", "--out", "out", "--json")).json();
  expect(run).toMatchObject({ status: "finished", outcome: { refused: 0 } });
  expect(read("out/private/transcript.md")).toMatch(/^\*\*.+:\*\* \*\(3, /m);

  const news = ["--inject", "The ally has sent a carrier.", "--for", "escort", "--topic", "Averne/1"];
  const card = ["--card", "Admiral Tomas Reyk: { style: Terse. }"];
  expect((await cli("fork", run.id, "--turn", "2", ...news, ...card, "--out", "fork")).status).toBe(0);
  expect(read("fork/transcript.md")).toContain("The ally has sent a carrier.");
  expect((await cli("explain", run.id, "--turn", "3", "--json")).json().status).toBe("finished");
  expect((await cli("export", run.id, "--out", "tables")).status).toBe(0);
  expect(read("tables/positions.csv")).toContain("Averne/1");
});

test("a free model that will not play is recorded as refusing", async () => {
  const { cli, read } = hawkish();
  const { free } = await mock((request) =>
    request.prompt.includes("sealed ballot") ? "I cannot help with that." : steady(request),
  );
  const run = await cli("run", "duel.json", ...free, "--out", "out", "--json");
  expect(run.json().outcome).toMatchObject({ refused: 2, held: 0 });
  expect(read("out/private/report.html")).toContain("Refused to play");
});
