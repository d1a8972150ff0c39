import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { coach, deleteRun } from "../../index.js";
import { modelServer } from "../../models/server.fixture.js";
import { writeFreeReply } from "../../protocols/conference/free.fixture.js";
import { serve } from "../../server/serve.js";
import { reportJob } from "../jobs.js";
import { listRuns } from "../records.js";
import { run } from "../run.js";
import { withStore } from "../store.js";

const folder = mkdtempSync(join(tmpdir(), "dissensus-"));
vi.stubEnv("DISSENSUS_HOME", folder);

const mock = await modelServer(({ prompt, body }) => {
  if (prompt.includes("You coach negotiators")) return JSON.stringify({ words: "" });
  const form = prompt.match(/a probability in place of each P:\n(.*)/)?.[1];
  return form?.replace(/: P\b/g, ": 0.5") ?? writeFreeReply({ messages: body.messages, schema: body.response_format });
});
afterAll(async () => {
  await mock.close();
  rmSync(folder, { recursive: true });
});

const TIMID = "64000 euros, three days at home, a start in March";

/** Opens low, and then takes whatever it may. */
function playTimidly(options: object) {
  const entries = [TIMID];
  async function ask(turn) {
    for (const entry of [...entries.splice(0), "yes", "no"]) {
      const read = await turn.read(entry);
      if (typeof read !== "string") return read[0];
    }
  }
  const watcher = { begin() {}, event() {}, text() {}, usage() {}, progress() {}, ask };
  return run("salary", { play: "Imke", ...options }, watcher);
}

test("with no model, better words are tested in forks that differ in one speech, and go with their run", async () => {
  const { id, debriefs } = await playTimidly({ model: "none" });
  const note = debriefs[0].coaching.mistakes.find(({ kind }) => kind === "weak-anchor");
  expect(note.test.pairs).toBe(3);
  const [better, original] = await withStore(async (store) =>
    Promise.all((await store.parts(id)).slice(0, 2).map((fork) => store.log(fork.id))),
  );
  const findSettings = (log) => log.findLast(({ type }) => type === "reconfigured").settings;
  expect(findSettings(better)).toEqual(findSettings(original));
  const findSaid = (log) => log.findLast(({ wording }) => wording === "person").text;
  const [first] = debriefs[0].coaching.mistakes;
  expect([findSaid(better), findSaid(original)]).toEqual([first.betterWords, first.quotation]);
  expect(await listRuns()).toHaveLength(1);
  await deleteRun(id);
  expect(await withStore((store) => store.forks())).toEqual(new Map());
});

test("on a free model, forks wait to be asked for and keep their budget, and a report needs no model", async () => {
  const { id, debriefs } = await playTimidly({ model: "openai-compatible:mock-70b", baseUrl: mock.url });
  expect(debriefs[0].coaching.wordsRead).toBe(true);
  expect(debriefs[0].coaching.mistakes[0].verdict).toContain("Not yet tested");
  const before = mock.requests.length;
  const stopped = await coach(id, { test: true, maxRequests: 5 });
  expect(mock.requests.length - before).toBeLessThanOrEqual(5);
  expect(stopped.summary.at(-1)).toContain("stopped early");
  const tested = await coach(id, { test: true });
  expect(tested.debriefs[0].coaching.mistakes[0].test.pairs).toBe(1);
  const after = mock.requests.length;
  expect((await reportJob(id, {})).debriefs).toEqual(tested.debriefs);
  expect(mock.requests).toHaveLength(after);
});

test("a seat tries again in one step, but learns nothing before its meeting is over and its debrief released", async () => {
  const server = await serve({ host: "127.0.0.1", port: 0, model: "none" });
  async function call(path: string, body?: object, token?: string) {
    const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
    const init = body ? { method: "POST", body: JSON.stringify(body) } : {};
    return (await fetch(server.url + path, { ...init, headers })).json();
  }
  async function playOut(token: string, entries: string[]) {
    for (;;) {
      const seat = await vi.waitFor(async () => {
        const now = await call("/seat", undefined, token);
        expect(now.cue !== null || (now.status === "finished" && !now.coachAtWork)).toBe(true);
        return now;
      }, 20_000);
      if (!seat.cue) return seat;
      expect(seat.debrief).toBeNull();
      for (const text of [...entries.splice(0, 1), "yes", "no"])
        if (!(await call("/seat/moves", { step: seat.cue.step, text }, token)).error) break;
    }
  }
  try {
    const { id } = await call("/runs", { scenario: "salary", people: ["Imke Dalgaard"] });
    const [{ token }] = (await call(`/runs/${id}/seats`)).seats;
    expect((await call(`/runs/${id}/coach`, {})).error.code).toBe("input.coach");
    const { step } = await vi.waitUntil(async () => (await call("/seat", undefined, token)).cue, 20_000);
    const plan = (aims: object) => call("/seat/plan", { step, ...aims }, token);
    expect(await plan({ target: "80000 euros" })).toEqual({ lines: ["Your target: 80,000 euros."] });
    expect((await plan({ limit: "plenty" })).error.code).toBe("input.plan");
    const hint = await call("/seat/hints", { step }, token);
    expect(hint.text).toContain("You have asked nothing yet");
    expect((await call("/seat/hints", { step: "past" }, token)).error.code).toBe("run.not-your-turn");
    expect((await playOut(token, [TIMID])).debrief).toBeNull();
    expect((await call("/seat/retries", {}, token)).error.code).toBe("input.retry");
    await call(`/runs/${id}/debriefs`, {});
    const { coaching: first, sections } = (await call("/seat", undefined, token)).debrief;
    expect([first.hints, JSON.stringify(sections)]).toEqual([1, expect.stringContaining("80000 euros")]);
    expect((await call("/seat/retries", { turn: "99" }, token)).error.code).toBe("input.turn");

    const again = await call("/seat/retries", { turn: first.turns[0] }, token);
    const bold = Array(5).fill("78000 euros, three days at home, a start in March");
    const second = (await playOut(again.token, bold)).debrief.coaching;
    expect(second.earlier).toEqual({ run: id, turn: first.turns[0], outcome: first.outcome });
    expect(second.outcome.worth).toBeGreaterThan(first.outcome.worth);
  } finally {
    await server.close();
  }
});
