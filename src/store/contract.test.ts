import { setTimeout } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import type { Call, Store } from "../core/store.js";
import { NO_USAGE } from "../core/usage.js";
import { openSharedLedger } from "../engine/budget.js";
import { createRun } from "../engine/create.js";
import { playInMemory, settingsFor } from "../engine/play.fixture.js";
import { SCENARIO, toy, toyModel } from "../engine/toy.fixture.js";
import { Failure } from "../models/hosted/failure.js";
import { type RequestQueue, sendInTurn } from "../models/hosted/request-queue.js";
import { newHome, newRun, tamper } from "./home.fixture.js";
import { openMemoryStore, openPostgresStore, openStore } from "./open.js";
import { NO_POSTGRES, type Postgres, startPostgres } from "./servers.fixture.js";

const ODD = "nul \0, half \ud800, '); drop table runs; -- 和 🙂 $1";
const NEVER = new AbortController().signal;

let postgres: Postgres;
beforeAll(async () => {
  if (!NO_POSTGRES) postgres = await startPostgres();
});
afterAll(() => postgres?.close());

/** Two stores on one empty database, as two processes would have, and a way to change it behind their backs. */
type Pair = { a: Store; b: Store; behind(sql: string): unknown; reopen(): Promise<Store> };

async function pairOf(open: () => Promise<Store>, behind: Pair["behind"]): Promise<Pair> {
  async function reopen(): Promise<Store> {
    const store = await open();
    onTestFinished(() => store.close());
    return store;
  }
  const [a, b] = await Promise.all([reopen(), reopen()]);
  return { a, b, behind, reopen };
}

function onSqlite(home = newHome()): Promise<Pair> {
  return pairOf(
    () => openStore(home),
    (sql) => tamper(home, sql),
  );
}

async function onPostgres(): Promise<Pair> {
  const url = await postgres.database();
  return pairOf(
    () => openPostgresStore(url),
    (sql) => postgres.query(url, `set search_path = dissensus; ${sql}`),
  );
}

async function* each(lines: readonly string[]): AsyncGenerator<string> {
  yield* lines;
}

async function packed(store: Store, id: string): Promise<string[]> {
  const lines = [];
  for await (const line of store.pack([id])) lines.push(line);
  return lines;
}

const partOf = (store: Store, of: string, name: string): Promise<string> =>
  createRun(store, { protocol: toy, scenario: SCENARIO, settings: settingsFor({}), title: "", part: { of, name } });

function contract(pair: () => Promise<Pair>): void {
  test("a run is played as in memory, and any text comes back as it was", async () => {
    const { a, b } = await pair();
    const scenario = { actors: [ODD, "Bo"], rounds: 2 };
    const { run, log, calls } = await playInMemory(toy, scenario, { model: toyModel(), store: a });
    const wanted = await playInMemory(toy, scenario, { model: toyModel() });
    expect(JSON.stringify(await b.log(run.id))).toBe(JSON.stringify(wanted.log));
    expect(await b.run(run.id)).toMatchObject({
      status: "finished",
      outcome: wanted.run.outcome,
      usage: wanted.run.usage,
    });
    expect(await b.calls(run.id, `1/${ODD}`)).toEqual(calls.filter(({ step }) => step === `1/${ODD}`));
    expect(await b.log(run.id, 2)).toEqual(log.slice(2));
    expect(await b.log(run.id, Number.MAX_SAFE_INTEGER)).toEqual([]);
    expect((await b.run(await newRun(a, ODD))).title).toBe(ODD);
    await expect(b.post(run.id, [{ type: "late" }])).rejects.toMatchObject({ code: "input.run-finished" });
    expect(await b.lease(run.id)).toBeNull();
  });

  test("a scenario keeps a version for each sitting, takes one of two saves at once, and goes whole", async () => {
    const { a, b } = await pair();
    const first = { text: ODD, documents: [], revision: 0, sitting: "one", title: ODD };
    const race = async (save: typeof first) =>
      (await Promise.all([a, b].map(({ scenarios }) => scenarios.save("well", save)))).filter(Boolean);
    expect(await race(first)).toHaveLength(1);
    expect(await race({ ...first, revision: 1, text: "typed on" })).toHaveLength(1);
    const [document, documents] = [{ name: ODD, passages: [{ text: ODD }] }, [{ id: "lease", name: ODD }]];
    await Promise.all([a, b].map(({ scenarios }) => scenarios.attach("well", "lease", document)));
    expect(await a.scenarios.save("well", { text: ODD, documents, revision: 2, sitting: ODD })).toBe(true);
    await a.scenarios.rename("well", `${ODD}!`);

    const latest = { id: "well", title: ODD, name: `${ODD}!`, text: ODD, documents, revision: 3, sitting: ODD };
    expect(await b.scenarios.all()).toMatchObject([latest]);
    expect(await b.scenarios.versions("well")).toMatchObject([{ number: 2 }, { number: 1 }]);
    expect(await b.scenarios.version("well", 1)).toEqual({ text: "typed on", documents: [] });
    expect(await b.scenarios.document("lease")).toEqual(document);

    await b.scenarios.remove("well");
    expect(await a.scenarios.save("well", { ...first, revision: 3 })).toBe(false);
    const left = [a.scenarios.find("well"), a.scenarios.versions("well"), a.scenarios.document("lease")];
    expect(await Promise.all(left)).toEqual([undefined, [], undefined]);
  });

  test("a database from before the library keeps its runs, which can then be renamed and bundled", async () => {
    const { a, behind, reopen } = await pair();
    const id = await newRun(a, "Old");
    await behind(`drop table scenario_documents; drop table scenario_versions; drop table scenarios;
      alter table runs drop column name; delete from migrations where version > 5`);
    const upgraded = await reopen();
    expect(await upgraded.run(id)).not.toHaveProperty("name");
    expect(await upgraded.scenarios.save("well", { text: "", documents: [], revision: 0, sitting: "" })).toBe(true);
    await upgraded.rename(id, ODD);
    const elsewhere = await openMemoryStore();
    await elsewhere.unpack(upgraded.pack([id]));
    expect(await elsewhere.runs()).toMatchObject([{ id, title: "Old", name: ODD }]);
  });

  test("a run is found by a prefix, and a part is made once and listed only under its whole", async () => {
    const { a, b } = await pair();
    const study = await newRun(a);
    const ids = await Promise.all([a, b, a, b].map((store) => partOf(store, study, ODD)));
    expect(new Set(ids).size).toBe(1);
    expect(await b.parts(study)).toMatchObject([{ id: ids[0], part: { of: study, name: ODD } }]);
    expect(await b.runs()).toMatchObject([{ id: study, pause: { code: "run.waiting" } }]);
    expect((await b.run(study.slice(0, 7).toUpperCase())).id).toBe(study);
    for (const typed of ["", "%", "\0", "zz"])
      await expect(b.run(typed)).rejects.toMatchObject({ code: "input.run-unknown" });
  });

  test("one writer has a run at a time, and one that has lost it can write nothing", async () => {
    const { a, b, behind } = await pair();
    const id = await newRun(a);
    const tries = await Promise.allSettled([a.lease(id), b.lease(id)]);
    expect(tries.filter(({ status }) => status === "rejected")).toMatchObject([{ reason: { code: "run.busy" } }]);
    const [old] = tries.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
    await Promise.all([a, b, a].map((store, at) => store.post(id, [{ type: `post ${at}` }])));
    await behind(`update runs set lease_holder = '{"host":"elsewhere"}', lease_expires_at = '2020-01-01T00:00:00Z'`);
    const current = await b.lease(id);
    const [events, posts] = [[{ type: "noted", seq: 1, step: "a" }], (await current?.inbox()) ?? []];
    for (const write of [
      () => old?.append(events),
      () => old?.append(events, posts[0]),
      () => old?.record({ step: "a" } as Call),
      () => old?.update({ usage: NO_USAGE }),
      () => old?.end({ status: "finished", outcome: null }),
    ]) {
      await expect(write()).rejects.toMatchObject({ code: "run.lease-lost" });
    }
    expect([(await a.log(id)).length, posts.length]).toEqual([1, 3]);
    // A write is sent again when its answer is lost.
    for (const _ of [1, 2]) await current?.append(events, posts[0]);
    expect([(await a.log(id)).length, await current?.inbox()]).toEqual([2, posts.slice(1)]);
    await current?.end({ status: "finished", outcome: null });
  });

  test("a writer finds a step's calls, from its own sitting and from earlier ones", async () => {
    const { a, b } = await pair();
    const [id, call] = [await newRun(a), { step: ODD, purpose: "speech" } as Call];
    const first = await a.lease(id);
    expect(await first?.calls(ODD)).toEqual([]);
    await first?.record(call);
    expect([await first?.calls(ODD), await first?.calls("other")]).toEqual([[call], []]);
    await first?.end({ status: "paused", pause: { code: "run.interrupted", reason: "", remedy: "" } });
    const second = await b.lease(id);
    expect(await second?.calls(ODD)).toEqual([call]);
    await second?.end({ status: "finished", outcome: null });
  });

  test("the first answer to a question stays, and a note is removed only as it was read", async () => {
    const { a, b } = await pair();
    await a.cacheAnswers(new Map([["q", [0.1, 0.9]]]));
    await b.cacheAnswers(new Map([["q", [1, 0]]]));
    expect(await b.cachedAnswers(["q", "other"])).toEqual(new Map([["q", [0.1, 0.9]]]));
    expect([await a.notes.add("k", "n", "1"), await b.notes.add("k", "n", "2")]).toEqual([true, false]);
    await b.notes.remove("k", "n", "2");
    expect([await b.notes.get("k", "n"), await b.notes.names("k")]).toEqual(["1", ["n"]]);
  });

  test("two processes draw on one budget to its last request, and no further", async () => {
    const { a, b } = await pair();
    const budget = { maxRequests: 25 };
    const id = await createRun(a, { protocol: toy, scenario: SCENARIO, settings: settingsFor({}), title: "", budget });
    const one = { ...NO_USAGE, requests: 1 };
    const results = await Promise.allSettled(
      Array.from({ length: 40 }, async (_, at) => {
        const settle = await openSharedLedger((at % 2 ? a : b).account(id), NEVER).reserve({ ...one, requests: 2 });
        await settle(one);
      }),
    );
    // The twenty-fifth would fit, but it reserves two.
    expect(results.filter(({ status }) => status === "fulfilled")).toHaveLength(24);
    expect((await a.run(id)).usage).toEqual({ ...NO_USAGE, requests: 24 });
  });

  test("two processes keep to one cap, one rate and one cooldown", async () => {
    const { a, b } = await pair();
    const terms = { perMinute: Infinity, cap: () => 3, coolUntil: () => 0 };
    const send = (store: Store, own: object, request = async (): Promise<void> => {}) =>
      sendInTurn(store.state<RequestQueue>("line"), { ...terms, ...own }, request, NEVER, 1000);
    let [inFlight, peak] = [0, 0];
    async function request(): Promise<void> {
      peak = Math.max(peak, ++inFlight);
      await setTimeout(40);
      inFlight -= 1;
    }
    await Promise.all(Array.from({ length: 12 }, (_, at) => send(at % 2 ? a : b, {}, request)));
    expect(peak).toBe(3);

    const began = Date.now();
    await Promise.all([a, b, a, b].map((store) => send(store, { perMinute: 600 })));
    expect(Date.now() - began).toBeGreaterThanOrEqual(300);

    await send(a, { coolUntil: () => Date.now() + 60_000 });
    await expect(send(b, {})).rejects.toBeInstanceOf(Failure);
  });

  test("a bundle brings a run whole, brings it up to date, and is stored entirely or not at all", async () => {
    const { a } = await pair();
    const scenario = { actors: [ODD, "Bo"], rounds: 3 };
    const paused = await playInMemory(toy, scenario, { model: toyModel(), budget: { maxRequests: 3 } });
    const { store, run } = paused;
    const part = await partOf(store, run.id, "one");
    await store.post(part, [{ type: "noted" }]);
    const early = await packed(store, part);
    for (const damaged of [early.slice(0, -1), early.toSpliced(3, 1), early.with(-2, "{}"), ['{"bundle":2}'], []])
      await expect(a.unpack(each(damaged))).rejects.toMatchObject({ code: "input.bundle" });
    expect(await a.runs()).toEqual([]);

    const results = async (lines: string[]) => (await a.unpack(each(lines))).map(({ result }) => result);
    expect(await results(early)).toEqual(["added", "added"]);
    await paused.resume({ maxRequests: Infinity });
    const late = await packed(store, run.id);
    expect([await results(late), await results(early)]).toEqual([
      ["updated", "kept"],
      ["kept", "kept"],
    ]);
    expect([await packed(a, run.id), await a.run(run.id)]).toEqual([late, await store.run(run.id)]);

    const strayed = await openMemoryStore();
    await strayed.unpack(each(early));
    const lease = await strayed.lease(run.id);
    await lease?.append([{ type: "other", seq: paused.log.length, step: "x" }]);
    await lease?.end({ status: "finished", outcome: null });
    await expect(results(await packed(strayed, run.id))).rejects.toThrow("has gone another way");
  });
}

describe("on SQLite", () => contract(onSqlite));

describe.skipIf(NO_POSTGRES)("with PostgreSQL installed", () => {
  contract(onPostgres);

  test("a run goes on through a crash of the server, and repeats no call", async () => {
    const { a } = await onPostgres();
    let [sent, back] = [0, Promise.resolve()];
    const model = toyModel(() => {
      if (++sent === 3) back = postgres.crash().then(postgres.start);
    });
    const scenario = { ...SCENARIO, rounds: 6 };
    const { log, calls } = await playInMemory(toy, scenario, { model, store: a });
    await back;
    expect([log, sent]).toEqual([(await playInMemory(toy, scenario, { model: toyModel() })).log, calls.length]);
  });

  test("a database that is missing, or cannot hold every language, is explained without the password", async () => {
    const latin = (await postgres.database("encoding 'LATIN1' template template0")).replace("test@", "test:hunter2@");
    for (const [url, cause] of [
      [latin, /LATIN1/],
      [`${latin}x`, /does not exist/],
    ] as const) {
      const error = await openPostgresStore(url).catch((thrown) => thrown);
      expect(error).toMatchObject({ code: "store.refused", message: expect.stringMatching(cause) });
      expect(error.message + error.remedy).not.toContain("hunter2");
    }
  });
});
