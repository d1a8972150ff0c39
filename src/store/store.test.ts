import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Kysely, sql } from "kysely";
import { describe, expect, test } from "vitest";
import type { Message } from "../core/model.js";
import { sample, seeded } from "../core/random.js";
import { playInMemory } from "../engine/play.fixture.js";
import { play } from "../engine/play.js";
import { asking, once, SCENARIO, toy, toyModel } from "../engine/toy.fixture.js";
import { newHome, newRun, tamper } from "./home.fixture.js";
import { DATABASE_FILE, openMemoryStore, openStore } from "./open.js";
import { migrate, type Tables } from "./schema.js";
import { createSqliteDialect } from "./sqlite.js";
import { createStore } from "./store.js";

const CHECKPOINT = "pragma wal_checkpoint(truncate)";

test("any text comes back as it was, after reopening", async () => {
  const odd = "nul \0, half \ud800, '); drop table runs; -- 和 🙂";
  const home = newHome();
  const store = await openStore(home);
  const { run, log, calls } = await playInMemory(toy, { actors: [odd], rounds: 1 }, { model: toyModel(), store });
  const titled = await newRun(store, odd);
  await store.close();

  const reopened = await openStore(home);
  expect((await reopened.run(titled)).title).toBe(odd);
  expect(log[1]).toMatchObject({ text: `secret of ${odd}` });
  expect(calls[0]?.actor).toBe(odd);
  expect([await reopened.run(run.id), await reopened.calls(run.id, `1/${odd}`)]).toEqual([run, calls]);
});

test("a log can be read from the middle of a batch", async () => {
  const { store, run, log } = await playInMemory(toy, SCENARIO);
  for (const from of [1, 2, 4, log.length]) expect(await store.log(run.id, from)).toEqual(log.slice(from));
});

test("runs are listed newest first, and one that never started is not running", async () => {
  const home = newHome();
  const store = await openStore(home);
  const [old, recent] = [await newRun(store), await newRun(store)];
  tamper(home, `update runs set created_at = '2020-01-01T00:00:00.000Z' where id = '${old}'`);
  expect((await store.runs()).map(({ id }) => id)).toEqual([recent, old]);
  expect(await store.runs(1)).toMatchObject([
    { id: recent, status: "paused", pause: { code: "run.waiting" }, outcome: null },
  ]);
});

test("a run is found by a unique prefix, and any other says what to do", async () => {
  const store = await openMemoryStore();
  // More runs than there are characters, so two begin alike.
  const ids = await Promise.all(Array.from({ length: 30 }, () => newRun(store)));
  const shared = ids.find((id) => ids.some((other) => other !== id && other[0] === id[0])) ?? "";
  expect((await store.run(` ${shared.slice(0, 7).toUpperCase()}\n`)).id).toBe(shared);
  await expect(store.run(shared.slice(0, 1))).rejects.toMatchObject({
    code: "input.run-ambiguous",
    message: expect.stringMatching(/: \w{8}, \w{8}/),
  });
  for (const typed of ["", "%", "_", "zz", `${shared}b`]) {
    await expect(store.run(typed)).rejects.toMatchObject({ code: "input.run-unknown" });
  }
});

test("a turn of five calls of 2 to 6 kB stores under 20 kB", async () => {
  const home = newHome();
  const store = await openStore(home);
  // Words drawn at random from 2,000 compress worse than prose does.
  const random = seeded(1);
  const word = () =>
    Array.from({ length: 2 + random() * 7 }, () => sample(random, [..."etaoinshrdlucmfwypgb"])).join("");
  const words = Array.from({ length: 2000 }, word);
  const prompt = (bytes: number) =>
    Array.from({ length: bytes / 4 }, () => words[Math.floor(random() * 2000)])
      .join(" ")
      .slice(0, bytes);
  const protocol = once(async ({ voice }) => {
    for (const bytes of [2000, 3000, 4000, 5000, 6000]) await voice?.say(asking(prompt(bytes)));
    return prompt(1000);
  });
  const actors = Array.from({ length: 40 }, (_, index) => `Actor ${index}`);
  const measure = () => {
    tamper(home, CHECKPOINT);
    return statSync(join(home, DATABASE_FILE)).size;
  };
  const empty = measure();
  const { calls } = await playInMemory(protocol, { actors, rounds: 1 }, { model: toyModel(), store });
  expect(calls).toHaveLength(200);
  expect((measure() - empty) / actors.length).toBeLessThan(20_000);
});

test("a long chat takes under 20 kB a turn, and every prompt is read back whole", async () => {
  const home = newHome();
  const store = await openStore(home);
  const random = seeded(3);
  const write = () => Array.from({ length: 2000 }, () => sample(random, [..."abcdefghijklmnopqrstuvwxyz"])).join("");
  const chat: Message[] = [{ role: "system", content: write(), opensChat: true }];
  const sent: Message[][] = [];
  const protocol = once(async ({ voice }) => {
    for (let turn = 0; turn < 80; turn++) {
      // A summary replaces the middle of the chat.
      if (turn === 70) chat.splice(1, 100);
      chat.push({ role: "user", content: write() });
      sent.push([...chat]);
      await voice?.say({ ...asking(""), purpose: turn % 3 ? "turn" : "vote", messages: [...chat] });
      chat.push({ role: "assistant", content: "No." });
    }
  });
  const { calls } = await playInMemory(protocol, { actors: ["Ann"], rounds: 1 }, { model: toyModel(), store });
  tamper(home, CHECKPOINT);
  expect(calls.map((call) => call.kind === "say" && call.request.messages)).toEqual(sent);
  expect(statSync(join(home, DATABASE_FILE)).size / sent.length).toBeLessThan(20_000);
});

test("what a prompt repeats is stored once, and any step's calls can still be read alone", async () => {
  const home = newHome();
  const store = await openStore(home);
  const random = seeded(2);
  const card = Array.from({ length: 20_000 }, () => sample(random, [..."abcdefghijklmnopqrstuvwxyz"])).join("");
  const protocol = once(async ({ voice }) => {
    for (let turn = 0; turn < 50; turn++) await voice?.say(asking(`${card} ${turn}`));
    return "done";
  });
  const scenario = { actors: ["Ann", "Bo"], rounds: 1 };
  const { run, calls } = await playInMemory(protocol, scenario, { model: toyModel(), store });
  tamper(home, CHECKPOINT);
  // Compressed singly, the hundred calls would take 1.2 MB.
  expect(statSync(join(home, DATABASE_FILE)).size).toBeLessThan(250_000);
  expect(calls.filter((call) => JSON.stringify(call.request).includes(card))).toHaveLength(100);
  const step = calls.at(-1)?.step;
  expect(await store.calls(run.id, step)).toEqual(calls.filter((call) => call.step === step));

  tamper(home, "delete from calls where base is null");
  await expect(store.calls(run.id)).rejects.toMatchObject({ code: "store.damaged" });
});

describe("trouble is explained", () => {
  test("a log of a newer format is listed, but not read or resumed", async () => {
    const home = newHome();
    const store = await openStore(home);
    const id = await newRun(store);
    tamper(home, "update runs set format = 99");
    const refusal = { code: "input.log-format", message: expect.stringContaining("format 99") };
    await expect(store.log(id)).rejects.toMatchObject(refusal);
    await expect(play({ store, id, protocol: toy, models: async () => toyModel() })).rejects.toMatchObject(refusal);
    expect(await store.runs()).toMatchObject([{ id, status: "paused" }]);
  });

  test("a database from a newer version", async () => {
    const home = newHome();
    await openStore(home);
    tamper(home, "insert into migrations select max(version) + 1 from migrations");
    await expect(openStore(home)).rejects.toMatchObject({ code: "store.newer" });
  });

  test.each([
    ["is not a database", (bytes: Buffer) => bytes.fill("rubbish")],
    ["is cut short", (bytes: Buffer) => bytes.subarray(0, 9000)],
    ["has pages overwritten", (bytes: Buffer) => bytes.fill(0xff, 8192)],
  ])("a file that %s", async (_, damage) => {
    const [source, home] = [newHome(), newHome()];
    await newRun(await openStore(source));
    tamper(source, CHECKPOINT);
    writeFileSync(join(home, DATABASE_FILE), damage(readFileSync(join(source, DATABASE_FILE))));
    await expect(openStore(home).then((store) => store.runs())).rejects.toMatchObject({
      code: "store.damaged",
      message: expect.stringContaining(home),
    });
  });

  test("a damaged row", async () => {
    const home = newHome();
    const store = await openStore(home);
    const { run } = await playInMemory(toy, SCENARIO, { model: toyModel(), store });
    tamper(home, "update batches set events = '[{'; update calls set body = x'ff'");
    await expect(store.log(run.id)).rejects.toMatchObject({ code: "store.damaged" });
    await expect(store.calls(run.id)).rejects.toMatchObject({ code: "store.damaged" });
  });

  test("a home that is a file", async () => {
    const file = join(newHome(), "file");
    writeFileSync(file, "");
    await expect(openStore(file)).rejects.toMatchObject({ code: "store.unwritable" });
  });

  test("a full disk, after which the run resumes", async () => {
    const db = new Kysely<Tables>({ dialect: createSqliteDialect(":memory:") });
    await migrate(db);
    const store = createStore(db);
    const scenario = { ...SCENARIO, rounds: 200 };
    await sql`pragma max_page_count = 20`.execute(db);
    const { run, resume } = await playInMemory(toy, scenario, { store });
    expect(run).toMatchObject({ status: "failed", failure: { code: "store.full" } });
    await expect(newRun(store, "long".repeat(9999))).rejects.toMatchObject({ code: "store.full" });
    await sql`pragma max_page_count = 100000`.execute(db);
    expect((await resume()).log).toEqual((await playInMemory(toy, scenario)).log);
  });
});
