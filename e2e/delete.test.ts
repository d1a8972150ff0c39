import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Database from "libsql";
import { describe, expect, onTestFinished, test } from "vitest";
import { NO_POSTGRES, NO_S3, startPostgres, startS3, until } from "../src/store/servers.fixture.js";
import { findTraces } from "../src/store/traces.fixture.js";
import { user } from "./cli.fixture.js";
import { mock } from "./mock.fixture.js";
import { served, WELL } from "./server.fixture.js";

const STORED = fileURLToPath(new URL("stored/0.1.0", import.meta.url));
const OLD = JSON.parse(readFileSync(join(STORED, "runs.json"), "utf8"));
const SECRET = "Quillfeather";
const TABLES = ["runs", "batches", "calls", "inbox", "answers", "notes"];

function usedTables(home: string) {
  const database = new Database(join(home, "dissensus.db"));
  const used = TABLES.filter((table) => database.prepare(`select 1 from ${table}`).all().length > 0);
  database.close();
  return used;
}

function withWell(env = {}) {
  const me = user(env);
  me.write("deed.md", "The deed of the well names Xanthippe as its owner.");
  me.write("well.json", JSON.stringify({ ...WELL, documents: ["deed.md"] }));
  return { ...me, ask: async (...args: string[]) => (await me.cli(...args, "--json")).json() };
}

test("a deleted run leaves no byte of its secrets or documents, in a database that a server holds open", async () => {
  const [me, model] = [withWell(), await mock()];
  const kept = await me.ask("run", "cartons", "--model", "none");
  const server = await served(["--model", "none"], { as: me });
  const { id } = await me.ask("run", "well.json", ...model.guided);
  await me.cli("interview", id, "--actor", "Orchard", "Why?");
  await me.cli("export", id);
  expect(findTraces(me.home, SECRET)).toContain("dissensus.db-wal (deflated)");
  expect(findTraces(me.home, "Xanthippe")).not.toEqual([]);

  const unconfirmed = await me.cli("delete", id);
  expect([unconfirmed.status, unconfirmed.stderr]).toEqual([2, expect.stringContaining(`delete ${id} --yes`)]);
  expect((await me.ask("delete", id.slice(0, 6), "--yes")).runs).toEqual([id, expect.any(String)]);
  expect([SECRET, "Xanthippe", id].flatMap((marker) => findTraces(me.home, marker))).toEqual([]);
  expect(usedTables(me.home)).toEqual(["runs", "batches"]);
  expect((await server.get("/runs")).body).toMatchObject([{ id: kept.id }]);
  expect((await me.ask("report", kept.id)).outcome).toEqual(kept.outcome);
});

test("files that the user added to a run's folder, or changed there, are named and stay", async () => {
  const { ask, read, write, home } = withWell();
  const { id } = await ask("run", "well.json", "--model", "none");
  const mine = ["notes.txt", "resolution.md", "private/memo.md"].map((name) => `home/runs/${id}/${name}`);
  for (const path of mine) write(path, "My work.");
  const { summary } = await ask("delete", id, "--yes");
  for (const path of mine) expect([read(path), summary.join()]).toEqual(["My work.", expect.stringContaining(path)]);
  expect(findTraces(home, "Orchard")).toEqual([]);
});

test("the reports that 0.1.0 wrote go with their run, though they have no receipts", async () => {
  const { cli, home, write } = user();
  cpSync(join(STORED, "home"), home, { recursive: true });
  const folder = `runs/${OLD.conference.id}`;
  mkdirSync(join(home, folder), { recursive: true });
  for (const name of ["report.html", "notes.txt"]) write(`home/${folder}/${name}`, "Text.");
  await cli("delete", OLD.conference.id, "--yes");
  expect(readdirSync(join(home, folder))).toEqual(["notes.txt"]);
});

test("forks are named first, outlive their parent whole, and go with it when asked", async () => {
  const [me, model] = [withWell(), await mock()];
  const { id } = await me.ask("run", "well.json", ...model.guided);
  const fork = await me.ask("fork", id, "--turn", "2", "--seed", "2", "--max-requests", "1");
  expect(fork.status).toBe("paused");
  expect((await me.cli("delete", id)).stderr).toMatch(new RegExp(`^The fork ${fork.id}`));
  const calls = await me.stored((store) => store.calls(fork.id));

  expect((await me.ask("delete", id, "--yes")).dependents).toMatchObject([{ id: fork.id, relation: "fork" }]);
  expect(await me.stored((store) => store.calls(fork.id))).toEqual(calls);
  const resumed = await me.ask("resume", fork.id, "--max-requests", "none");
  expect([resumed.status, resumed.summary.join()]).toEqual(["finished", expect.stringContaining("been deleted")]);
  await me.cli("export", fork.id, "--format", "bundle", "--out", ".");
  expect((await user().cli("import", join(me.folder, "bundle.jsonl.gz"))).status).toBe(0);

  const grandchild = await me.ask("fork", fork.id, "--turn", "3");
  expect((await me.ask("delete", fork.id, "--forks", "--yes")).runs).toEqual([fork.id, grandchild.id]);
  expect(findTraces(me.home, SECRET)).toEqual([]);
});

test("a run that another process is playing is left as it is", async () => {
  const [me, model] = [withWell(), await mock()];
  const held = model.holdAt(2);
  const { child, ended } = me.start("run", "well.json", ...model.guided);
  await held;
  const [{ id }] = await me.ask("runs");
  expect((await me.ask("delete", id, "--yes")).error.code).toBe("run.busy");
  child.kill("SIGKILL");
  await ended;
  expect((await me.ask("delete", id, "--yes")).deleted).toBe(true);
  expect(findTraces(me.home, SECRET)).toEqual([]);
});

test("the API stops a run, and deletes it with its idempotency key", async () => {
  const model = await mock();
  const server = await served(model.guided);
  const held = model.holdAt(2);
  const { id } = (await server.post("/runs", { scenario: WELL }, { "idempotency-key": "one" })).body;
  await held;
  const following = server.stream(`/runs/${id}/events`);
  expect((await server.get(`/runs/${id}/deletion`)).body).toMatchObject({ deleted: false, runs: [id] });
  expect(await (await server.raw(`/runs/${id}`, { method: "DELETE" })).json()).toMatchObject({ deleted: true });
  await following;
  expect((await server.get(`/runs/${id}`)).status).toBe(404);
  server.child.kill();
  expect((await server.ended).stderr).not.toMatch(/fault|Error/);
  expect([findTraces(server.operator.home, SECRET), usedTables(server.operator.home)]).toEqual([[], []]);
});

test("a draft goes with the last run that was made from it", async () => {
  const me = withWell();
  cpSync(join(STORED, "../0.1.0-more/home"), me.home, { recursive: true });
  const { id } = (await me.ask("runs")).find((run: { protocol: string }) => run.protocol === "draft");
  const { outcome } = await me.stored((store) => store.run(id));
  const { title, situation } = (outcome as { scenario: Record<string, string> }).scenario;
  me.write("edited.json", JSON.stringify({ ...WELL, title, situation }));
  const play = () => me.ask("run", "edited.json", "--model", "none");
  const [first, second] = [await play(), await play()];
  expect((await me.ask("delete", first.id, "--yes")).runs).toEqual([first.id]);
  expect((await me.ask("delete", second.id, "--yes")).runs).toEqual([second.id, id]);
});

describe("in a home of the last release", () => {
  function upgraded() {
    const me = withWell();
    cpSync(join(STORED, "home"), me.home, { recursive: true });
    return me;
  }

  test("a study opens without one of its runs; and with every run deleted, nothing is left", async () => {
    const me = upgraded();
    const [part] = (await me.ask("report", OLD.study.id)).runs;
    const deleted = await me.ask("delete", part.id, "--yes");
    expect(deleted.dependents).toMatchObject([{ id: OLD.study.id, relation: "study" }]);
    expect((await me.ask("report", OLD.study.id)).runs).toHaveLength(1);
    expect((await me.ask("export", OLD.study.id)).runs).toBeGreaterThan(0);

    expect(findTraces(me.home, "readings")).toContain("dissensus.db (deflated)");
    for (const { id } of Object.values<{ id: string }>(OLD)) await me.cli("delete", id, "--yes");
    expect(["readings", "export function", "carton"].flatMap((text) => findTraces(me.home, text))).toEqual([]);
    expect(usedTables(me.home)).toEqual([]);
    const files = readdirSync(me.home, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
    expect(files.filter(({ name }) => !name.startsWith("dissensus.db"))).toEqual([]);
  });

  test("the files of a task stay for as long as a fork needs them", async () => {
    const [me, model] = [upgraded(), await mock()];
    const flags = ["--base-url", model.url, "--max-requests"];
    const fork = await me.ask("fork", OLD.swarm.id, "--seed", "2", ...flags, "0");
    await me.cli("delete", OLD.swarm.id, "--yes");
    expect((await me.ask("resume", fork.id, ...flags, "1")).pause).toMatchObject({ code: "budget.spent" });
    expect(model.requests[0]?.prompt).toContain("readings.js");
    await me.cli("delete", fork.id, "--yes");
    expect(findTraces(me.home, "average(")).toEqual([]);
  });

  test.each([
    ["is closed whole", [], 0o700],
    ["keeps its mode if it holds the user's files", ["notes.txt"], 0o755],
  ])("a folder that all could read %s", async (_, others, mode) => {
    const me = upgraded();
    for (const folder of [`runs/${OLD.conference.id}`, "profiles"])
      mkdirSync(join(me.home, folder), { recursive: true });
    for (const name of others) me.write(join("home", name), "Mine.");
    for (const name of ["", ...readdirSync(me.home)]) chmodSync(join(me.home, name), 0o755);
    await served(["--model", "none"], { as: me });
    await me.cli("run", "well.json", "--model", "none", "--out", "out");
    const open = readdirSync(me.home).filter((name) => statSync(join(me.home, name)).mode & 0o077);
    expect([open, statSync(me.home).mode & 0o777]).toEqual([others, mode]);
    expect(existsSync(join(me.home, "dissensus.db-wal"))).toBe(true);
  });
});

test.skipIf(NO_POSTGRES || NO_S3)(
  "on PostgreSQL and S3, rows, tickets and objects go; a dead bucket stops it",
  async () => {
    const [postgres, s3, model] = await Promise.all([startPostgres(), startS3(), mock()]);
    onTestFinished(async () => void (await Promise.all([postgres.close(), s3.close()])));
    const url = await postgres.database();
    const me = withWell({ ...s3.env, DISSENSUS_DATABASE_URL: url });
    const server = await served(model.guided, { as: me });
    const remove = async (id: string) => (await server.raw(`/runs/${id}`, { method: "DELETE" })).json();
    const rows = (table: string) => postgres.query(url, `select * from ${table}`);

    const waiting = (await server.post("/runs", { scenario: WELL }, { "idempotency-key": "one" })).body;
    expect(await rows("dissensus_queue.job")).toHaveLength(1);
    expect(await remove(waiting.id)).toMatchObject({ deleted: true });
    expect(await rows("dissensus_queue.job")).toEqual([]);

    me.start("worker");
    const { id } = (await server.post("/runs", { scenario: WELL })).body;
    await server.when(`/runs/${id}`, { status: "finished" });
    await until(async () => (await s3.keys()).length > 0);
    const held = model.holdAt(1);
    const study = (await server.post("/studies", { scenario: { ...WELL, situation: "It is dry." }, runs: 3 })).body;
    await held;
    expect(await Promise.all([remove(study.id), remove(id)])).toMatchObject([{ deleted: true }, { deleted: true }]);
    expect(await s3.keys()).toEqual([]);
    for (const table of TABLES.slice(0, -1)) expect(await rows(`dissensus.${table}`)).toEqual([]);
    expect(await rows("dissensus.notes where kind <> 'shared'")).toEqual([]);

    const last = await me.ask("run", "well.json", "--model", "none");
    await s3.crash();
    expect(await remove(last.id)).toMatchObject({ error: { code: "store.bucket" } });
    expect((await server.get(`/runs/${last.id}`)).status).toBe(200);
  },
);
