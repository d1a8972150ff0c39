import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { NO_USAGE } from "../../src/core/usage.js";
import { openSharedLedger } from "../../src/engine/budget.js";
import { type RequestQueue, sendInTurn } from "../../src/models/hosted/request-queue.js";
import { openPostgresStore } from "../../src/store/open.js";
import { end, type Postgres, until } from "../../src/store/servers.fixture.js";
import { openTeam } from "./team.js";

const COUNTERS = `select
  (select sum(pg_total_relation_size(relid)) from pg_stat_user_tables) "tableBytes",
  pg_current_wal_lsn() - '0/0' "walBytes",
  (select sum(n_tup_ins + n_tup_upd + n_tup_del) from pg_stat_user_tables) "rowWrites",
  txid_current() commits,
  (select xact_commit from pg_stat_database where datname = current_database()) transactions`;

/** Of a process and the children that it has waited for, on Linux. Other work on the machine hardly changes it. */
function cpuSeconds(pid: number | undefined): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
  const ticks = fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
  return ticks / Number(execFileSync("getconf", ["CLK_TCK"]));
}

/** What one run of a bundled scenario costs, when runs are queued singly and have their deliverables made. */
export async function sizeOf(postgres: Postgres, scenario: string, runs: number) {
  const team = await openTeam(postgres, 50, { DISSENSUS_CONCURRENCY: "16" });
  /** Connections report their counts and their time when they close, so each measure has processes of its own. */
  async function play(seeds: readonly number[]) {
    const [server, worker] = await Promise.all([team.server(), team.worker(8)]);
    const idle = cpuSeconds(worker.child.pid);
    const ids: string[] = [];
    for (const seed of seeds) ids.push((await server.call("/runs", { scenario, seed })).id);
    await until(async () => (await team.store.notes.names("due")).length === 0, 3600);
    const workerCpuSeconds = cpuSeconds(worker.child.pid) - idle;
    let [artifactBytes, turns] = [0, 0];
    for (const id of ids) {
      turns += (await server.call(`/runs/${id}`)).outcome.turns;
      for (const name of (await server.call(`/runs/${id}/artifacts`)).artifacts)
        artifactBytes += (await (await fetch(`${server.url}/runs/${id}/artifacts/${name}`)).arrayBuffer()).byteLength;
    }
    await Promise.all([server, worker].map(({ child }) => end(child, "SIGTERM")));
    await setTimeout(1000);
    return { turns, requests: team.model.seen.splice(0).length, artifactBytes, workerCpuSeconds };
  }
  async function counters(): Promise<Record<string, number>> {
    await team.query("vacuum");
    return { ...(await team.query(COUNTERS))[0], postgresCpuSeconds: cpuSeconds(postgres.pid()) };
  }
  try {
    await play([0]);
    const before = await counters();
    const played = await play(Array.from({ length: runs }, (_, at) => at + 1));
    const gained = Object.entries(await counters()).map(([key, now]) => [key, now - (before[key] ?? 0)] as const);
    const each = [...Object.entries(played), ...gained].map(([key, all]) => [key, Number((all / runs).toPrecision(3))]);
    return { scenario, runs, eachRun: Object.fromEntries(each) };
  } finally {
    await team.close();
  }
}

/** How many requests a second get through one provider's row and one study's, when the model takes no time. */
export async function ceilingOf(postgres: Postgres, workers: number, places: number, seconds: number) {
  const url = await postgres.database();
  const stores = await Promise.all(Array.from({ length: workers }, () => openPostgresStore(url)));
  const started = { type: "started", format: 1, protocol: "study" } as never;
  const id = (await stores[0]?.create({ title: "", budget: {}, started })) ?? "";
  const terms = { perMinute: Infinity, cap: () => workers * places, coolUntil: () => 0 };
  const [{ signal }, one, began] = [new AbortController(), { ...NO_USAGE, requests: 1 }, Date.now()];
  let requests = 0;
  await Promise.all(
    stores.flatMap((store) =>
      Array.from({ length: places }, async () => {
        const ledger = openSharedLedger(store.account(id), signal);
        for (; Date.now() - began < seconds * 1000; requests++)
          await sendInTurn(
            store.state<RequestQueue>("line"),
            terms,
            async () => (await ledger.reserve(one))(one),
            signal,
            0,
          );
      }),
    ),
  );
  const requestsPerSecond = Math.round((1000 * requests) / (Date.now() - began));
  await Promise.all(stores.map((store) => store.close()));
  return { workers, places, requestsPerSecond };
}
