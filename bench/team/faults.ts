import { setTimeout } from "node:timers/promises";
import { sample, seeded } from "../../src/core/random.js";
import type { Store } from "../../src/core/store.js";
import { computeHash } from "../../src/engine/hash.js";
import { openStore } from "../../src/store/open.js";
import { end, type Postgres, until } from "../../src/store/servers.fixture.js";
import type { Seen } from "./mock.js";
import { type Member, MILL, openTeam, type Team } from "./team.js";

export type Fault = "kill" | "kill the conductor" | "freeze" | "restart the server" | "crash PostgreSQL";

export interface Ordeal {
  readonly runs: number;
  readonly workers: number;
  /** Runs at once on each. */
  readonly places: number;
  readonly latency: number;
  /** Spread evenly over the study's runs. */
  readonly faults: readonly Fault[];
}

/** The database itself notes each time that a run is taken or finished, so the count owes nothing to the product. */
const WITNESS = `
  create table public.witness (id text, what text, pid int, at timestamptz default clock_timestamp());
  create function public.witness() returns trigger language plpgsql as $$ begin
    insert into public.witness values (new.id, tg_argv[0], (new.lease_holder::json->>'pid')::int); return null;
  end $$;
  create trigger finished after update on dissensus.runs for each row
    when (new.ending like '{"status":"finished"%' and new.lease_token is distinct from old.lease_token)
    execute function public.witness('finished');
  create trigger taken after update on dissensus.runs for each row
    when (new.lease_holder is not null and new.lease_token is distinct from old.lease_token)
    execute function public.witness('taken')`;

/** A fault's time, and the worker that it struck. One that strikes the database has none. */
interface Blow {
  readonly at: number;
  readonly victim?: Member;
}

async function endingsIn(store: Store, study: string): Promise<Map<string, { outcome: string; log: string }>> {
  const endings = new Map();
  for (const { id, part, outcome } of await store.parts(study))
    endings.set(part?.name, { outcome: JSON.stringify(outcome), log: computeHash(await store.log(id)) });
  return endings;
}

/** A speech's request holds its run's seed, so one that comes twice was repeated. */
function repeatsIn(seen: readonly Seen[], blows: readonly Blow[]) {
  const speeches = seen.filter(({ weighs }) => !weighs);
  const last = new Map(speeches.map((each) => [each.hash, each]));
  const lost = speeches.filter((each) => last.get(each.hash) !== each);
  // How long before the fault its reply had come, and so how long it had to be recorded.
  const ages = lost.map(({ from, at, until = Infinity }) => {
    const blow = blows.find((each) => (each.victim?.name ?? from) === from && each.at >= at - 1000);
    return blow ? Math.max(0, blow.at - until) : Infinity;
  });
  return {
    repeated: lost.length,
    repeatedWithoutFault: ages.filter((age) => age > 5000).length,
    oldestRepeatedReplyMilliseconds: Math.max(0, ...ages.filter((age) => age <= 5000)),
  };
}

async function recordedTwice(store: Store, study: string): Promise<number> {
  let twice = 0;
  for (const { id } of await store.parts(study)) {
    const answered = (await store.calls(id)).filter(({ reply }) => reply !== null);
    twice += answered.length - new Set(answered.map(({ step, occurrence }) => `${occurrence} ${step}`)).size;
  }
  return twice;
}

/** For each run that a victim held when it was struck, the seconds until another worker had it. */
async function takeovers(team: Team, blows: readonly Blow[]): Promise<number[]> {
  const rows = await team.query("select id, what, pid, at from public.witness order by at");
  return rows.flatMap(({ id, pid }, index) => {
    const blow = blows.find(({ victim }) => victim?.child.pid === pid);
    const next = blow && rows.slice(index + 1).find((row) => row.id === id);
    const seconds = blow && next?.what === "taken" ? (next.at.getTime() - blow.at) / 1000 : -1;
    return blow && seconds >= 0 && rows[index].at.getTime() <= blow.at ? [seconds] : [];
  });
}

async function strike(team: Team, postgres: Postgres, ordeal: Ordeal) {
  const { runs, places, faults } = ordeal;
  const random = seeded(1);
  const workers = new Set(await team.workers(ordeal.workers, places));
  let server = await team.server();
  const { id } = await server.call("/studies", { scenario: MILL, runs });
  const [blows, mending]: [Blow[], Promise<unknown>[]] = [[], []];
  const held = "select id, (lease_holder::json->>'pid')::int pid from dissensus.runs where lease_holder is not null";
  const finished = async (): Promise<number> =>
    Number((await team.query("select count(*) from public.witness where what = 'finished'"))[0].count);

  /** A worker that holds something now. */
  const busy = (run?: string): Promise<Member> =>
    until(async () => {
      const pids = (await team.query(held)).filter((row) => row.id === (run ?? row.id)).map(({ pid }) => pid);
      const holders = [...workers].filter(({ child }) => pids.includes(child.pid));
      return holders.length > 0 ? sample(random, holders) : undefined;
    });

  for (const [index, fault] of faults.entries()) {
    await until(async () => (await finished()) >= (runs * (index + 1)) / (faults.length + 2), 3600);
    if (fault === "restart the server") {
      await end(server.child, "SIGKILL");
      server = await team.server();
    } else if (fault === "crash PostgreSQL") {
      await Promise.all(mending);
      await postgres.crash();
      blows.push({ at: Date.now() });
      await setTimeout(2000);
      await postgres.start();
    } else {
      const victim = await busy(fault === "kill the conductor" ? id : undefined);
      victim.child.kill(fault === "freeze" ? "SIGSTOP" : "SIGKILL");
      blows.push({ at: Date.now(), victim });
      workers.delete(victim);
      const relieved = until(async () => (await team.query(held)).every(({ pid }) => pid !== victim.child.pid));
      // The frozen one wakes as soon as others have its runs, while they are still playing them.
      const mended = fault === "freeze" ? relieved.then(() => victim.child.kill("SIGCONT")) : team.worker(places);
      mending.push(
        relieved,
        mended.then((fresh) => typeof fresh === "object" && workers.add(fresh)),
      );
    }
  }
  await Promise.all(mending);
  return { study: await server.stopOf(id, 3600), blows };
}

/** Plays a study through faults, and again in one process on SQLite, and compares the two. */
export async function throughFaults(postgres: Postgres, ordeal: Ordeal) {
  const team = await openTeam(postgres, ordeal.latency, { DISSENSUS_CONCURRENCY: `${ordeal.workers * ordeal.places}` });
  try {
    await team.query(WITNESS);
    const { study, blows } = await strike(team, postgres, ordeal);
    const seen = team.model.seen.splice(0);
    const logs = team.members.flatMap(({ log }) => log);
    const finishes = await team.query(
      `select count(witness.id)::int times from dissensus.runs left join public.witness
        on witness.id = runs.id and what = 'finished' where part_name like '"scenario/%' group by runs.id`,
    );
    const waits = (await takeovers(team, blows)).sort((a, b) => a - b);

    team.model.state.latency = 0;
    const flags = ["study", team.file, "--runs", `${ordeal.runs}`, ...team.model.flags];
    const alone = await team.cli(flags, { DISSENSUS_DATABASE_URL: "" });
    const reference = await openStore(alone.home);
    const wanted = [...(await endingsIn(reference, alone.result.id).finally(() => reference.close()))];
    const got = await endingsIn(team.store, study.id);
    const own = wanted.filter(([name]) => name.startsWith("scenario/"));
    return {
      status: study.status,
      sameVerdict: study.outcome?.verdict === alone.result.verdict,
      finishedOnce: finishes.filter(({ times }) => times === 1).length,
      sameOutcome: own.filter(([name, { outcome }]) => got.get(name)?.outcome === outcome).length,
      sameLog: own.filter(([name, { log }]) => got.get(name)?.log === log).length,
      distinctOutcomes: new Set(own.map(([, { outcome }]) => outcome)).size,
      requests: seen.length,
      requestsCharged: study.usage.requests,
      requestsInOneProcess: team.model.seen.length,
      ...repeatsIn(seen, blows),
      repeatedInOneProcess: repeatsIn(team.model.seen, []).repeated,
      recordedTwice: await recordedTwice(team.store, study.id),
      fenced: logs.filter(({ stop }) => stop === "run.lease-lost").length,
      faultsLogged: logs.filter(({ level, line }) => level === "error" || line),
      takeovers: { count: waits.length, median: waits[waits.length >> 1], longest: waits.at(-1) },
    };
  } finally {
    await team.close();
  }
}
