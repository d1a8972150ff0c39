import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { throughFaults } from "../bench/team/faults.js";
import { withoutBucket } from "../bench/team/outage.js";
import { MILL, openTeam, type Team } from "../bench/team/team.js";
import { underLoad } from "../bench/team/throughput.js";
import { compareTrace, openReceiver } from "../bench/team/trace.js";
import { NO_POSTGRES, NO_S3, type Postgres, program, startPostgres, until } from "../src/store/servers.fixture.js";
import { user } from "./cli.fixture.js";
import { clientOf } from "./server.fixture.js";

test.each([
  [["worker"], {}, "DISSENSUS_DATABASE_URL names none"],
  [["worker", "--runs", "0"], {}, "--runs must be"],
  [["runs"], { DISSENSUS_DATABASE_URL: "mysql://me:hunter2@127.0.0.1/runs" }, "postgres://"],
  [["runs"], { DISSENSUS_CONCURRENCY: "openia=4" }, "is not a limit"],
  [["runs"], { DISSENSUS_ARTIFACTS: "/var/artifacts" }, "s3://bucket/prefix"],
])("%j with %j is refused", async (args, env, cause) => {
  const { status, stderr } = await user(env).cli(...args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(stderr).not.toContain("hunter2");
});

describe.skipIf(NO_POSTGRES)("with PostgreSQL installed", () => {
  let postgres: Postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres?.close());

  async function newTeam(latency: number, env?: Record<string, string>): Promise<Team> {
    const team = await openTeam(postgres, latency, env);
    onTestFinished(team.close);
    return team;
  }

  test("a study outlasts a kill, a freeze, and restarts of server and database, and ends as in one process", async () => {
    const faults = ["restart the server", "crash PostgreSQL", "freeze", "kill the conductor"] as const;
    const result = await throughFaults(postgres, { runs: 24, workers: 3, places: 2, latency: 100, faults });
    expect(result).toMatchObject({ status: "finished", sameVerdict: true, finishedOnce: 24, sameLog: 24 });
    expect(result).toMatchObject({ recordedTwice: 0, repeatedWithoutFault: 0, faultsLogged: [] });
    expect(Math.min(result.takeovers.count, result.fenced, result.distinctOutcomes - 1)).toBeGreaterThan(0);
    expect(result.requestsCharged).toBeGreaterThanOrEqual(result.requests);
  }, 300_000);

  test("workers together reach a shared cap on requests, and never pass it", async () => {
    const result = await underLoad(postgres, { runs: 8, workers: 2, places: 4, latency: 80, concurrency: 3 });
    expect(result).toMatchObject({ status: "finished", senders: 2, mostInFlight: 3 });
  });

  test("a study's budget holds across workers; a pause reaches them all; and resumed, it finishes", async () => {
    const team = await newTeam(30);
    const [server] = await Promise.all([team.server(), team.workers(2, 2)]);
    const { id } = await server.call("/studies", { scenario: MILL, runs: 8, maxRequests: 20 });
    expect(await server.stopOf(id)).toMatchObject({ pause: { code: "budget.spent" }, usage: { requests: 20 } });
    expect(team.model.seen).toHaveLength(20);

    team.model.state.latency = 600_000;
    await server.call(`/runs/${id}/resume`, { maxRequests: null });
    await until(() => team.model.state.inFlight > 0);
    await server.call(`/runs/${id}/pause`, {});
    expect(await server.stopOf(id)).toMatchObject({ pause: { code: "run.interrupted" } });
    await until(() => team.model.state.inFlight === 0);
    expect(await team.store.notes.names("due")).toEqual([]);

    team.model.state.latency = 0;
    await server.call(`/runs/${id}/resume`, {});
    expect((await server.stopOf(id)).status).toBe("finished");
    expect((await server.call(`/studies/${id}`)).arms[0].runs).toHaveLength(8);
  });

  test("a run waits for a worker, moves to another on SIGTERM with no call repeated, and streams from any server", async () => {
    const receiver = await openReceiver();
    onTestFinished(receiver.close);
    const team = await newTeam(600);
    const [one, other] = await Promise.all([team.server(), team.server()]);
    const { id } = await one.call("/runs", { scenario: MILL });
    const streamed = clientOf(other.url).stream(`/runs/${id}/events`);
    expect([await other.call("/ready"), team.model.seen]).toEqual([{ status: "ready" }, []]);

    const first = await team.worker(1, receiver.env);
    await until(() => team.model.seen.length >= 2 && team.model.state.inFlight > 0);
    first.child.kill("SIGTERM");
    expect(await once(first.child, "exit")).toEqual([0, null]);
    expect((await other.call(`/runs/${id}`)).status).toBe("running");
    const { callSpans, underTheirStepWithTheirTokens } = compareTrace(
      receiver.spans,
      await team.store.run(id),
      await team.store.calls(id),
    );
    expect([callSpans, underTheirStepWithTheirTokens]).toEqual([team.model.seen.length, team.model.seen.length]);

    team.model.state.latency = 0;
    await team.worker(1);
    const events = (await streamed).filter(({ event }) => event === "event").map(({ data }) => data);
    expect(events).toEqual(await team.store.log(id));
    expect(new Set(team.model.seen.map(({ from }) => from)).size).toBe(2);
    expect(new Set(team.model.seen.map(({ hash }) => hash)).size).toBe(team.model.seen.length);
  });

  test("without its database a server is healthy but not ready, and a run that the queue lost is found", async () => {
    const team = await newTeam(0);
    const server = await team.server();
    const { get } = clientOf(server.url);
    const { id } = await server.call("/runs", { scenario: MILL, model: "none" });
    await team.query("delete from dissensus_queue.job");
    await postgres.crash();
    const statuses = [(await get("/health")).status, (await get("/ready")).status];
    await postgres.start();
    expect(statuses).toEqual([200, 503]);
    await team.worker(1);
    expect([(await server.stopOf(id)).status, (await get("/ready")).status]).toEqual(["finished", 200]);
  });

  test("a backup of the store's schema alone is enough for a waiting run to be played elsewhere", async () => {
    const [team, restored] = [await newTeam(0), await postgres.database()];
    const { id } = await (await team.server()).call("/runs", { scenario: MILL, model: "none" });
    const dump = execFileSync(program("pg_dump"), ["-Fc", "-n", "dissensus", team.url]);
    execFileSync(program("pg_restore"), ["-d", restored], { input: dump });
    const { log } = await team.worker(1, { DISSENSUS_DATABASE_URL: restored });
    expect(await until(() => log.find(({ msg }) => msg === "run stopped"))).toMatchObject({
      run: id,
      status: "finished",
    });
  });

  test.skipIf(NO_S3)(
    "and SeaweedFS: with the object store down runs finish, and their artifacts arrive later",
    async () => {
      expect(await withoutBucket(postgres, 2)).toMatchObject({ finished: 2, waited: 10, arrived: 10, identical: 10 });
    },
  );
});
