import { randomUUID } from "node:crypto";
import { type RawBuilder, sql } from "kysely";
import { DissensusError } from "../core/errors.js";
import type { Logged } from "../core/event.js";
import { CLAIM_MILLISECONDS, RENEWAL_MILLISECONDS } from "../core/revise.js";
import type { Lease, RunRecord } from "../core/store.js";
import { callWriter, readCalls } from "./calls.js";
import { isPostgres, locked, retryTransaction } from "./dialect.js";
import { findRun, selectInbox } from "./find.js";
import { LEASE_MILLISECONDS, thisProcess } from "./holder.js";
import { findLiveHolder, parseJson, refuseNewerFormat, toRecord } from "./rows.js";
import type { Db, RunRow } from "./schema.js";

function buildRenewal(db: Db): Pick<RunRow, "updated_at" | "lease_expires_at"> {
  const now = Date.now();
  return {
    updated_at: new Date(now).toISOString(),
    lease_expires_at: new Date(now + (isPostgres(db) ? CLAIM_MILLISECONDS : LEASE_MILLISECONDS)).toISOString(),
  };
}

/** Null when the run has finished. */
export async function takeLease(db: Db, id: string): Promise<Lease | null> {
  const token = randomUUID();
  const found = await retryTransaction(db, async (transaction) => {
    const row = await findRun(transaction, id, { lock: true });
    if (toRecord(row).status === "finished") return null;
    refuseNewerFormat(row);
    const holder = findLiveHolder(row);
    if (holder && row.lease_token !== token) {
      throw new DissensusError(
        "run.busy",
        `Run ${row.id} is being played by process ${holder.pid} on ${holder.host}.`,
        "Wait for it to finish, or stop that process and resume the run.",
      );
    }
    const taken = {
      ...buildRenewal(db),
      ending: null,
      lease_token: token,
      lease_holder: JSON.stringify({ ...thisProcess(), shared: isPostgres(db) }),
    };
    await transaction.updateTable("runs").set(taken).where("id", "=", row.id).execute();
    const calls = transaction.selectFrom("calls").select("position").where("run_id", "=", row.id);
    const last = await calls.orderBy("position", "desc").limit(1).executeTakeFirst();
    return { run: toRecord({ ...row, ...taken }), lastCall: last?.position ?? 0 };
  });
  return found && createLease(db, found.run, token, found.lastCall);
}

/**
 * Each write names the token in its own statement, so no other writer can come between the check and the write. Each
 * may also be sent twice, when a connection breaks before the answer, and then finds its own row and changes nothing.
 */
function createLease(db: Db, run: RunRecord, token: string, lastCall: number): Lease {
  const held = sql`from runs where id = ${run.id} and lease_token = ${token} ${locked(db, "share")}`;
  const inbox = selectInbox(db, run.id).compile();

  const called = new Set<string>();

  /** Builds once a statement that every call runs. `values` fill the first parameters. */
  function prepare(statement: RawBuilder<unknown>) {
    const query = statement.compile(db);
    return async (on: Db, ...values: unknown[]): Promise<void> => {
      const parameters = [...values, ...query.parameters.slice(values.length)];
      check((await on.executeQuery({ ...query, parameters })).numAffectedRows);
    };
  }

  const addBatch = prepare(sql`insert into batches (run_id, next_seq, events) select id, ${0}, ${""} ${held}
      on conflict (run_id, next_seq) do update set events = excluded.events where batches.events = excluded.events`);
  const addCall =
    prepare(sql`insert into calls (run_id, position, step, base, body) select id, ${0}, ${""}, ${0}, ${""} ${held}
      on conflict (run_id, position) do update set body = excluded.body where calls.body = excluded.body`);
  const setTotals = prepare(sql`update runs
    set usage = coalesce(${""}, usage), budget = coalesce(${""}, budget), updated_at = ${""}, lease_expires_at = ${""}
    where id = ${run.id} and lease_token = ${token}`);

  function check(changed: bigint | undefined): void {
    if (changed) return;
    throw new DissensusError(
      "run.lease-lost",
      `Another process has taken over run ${run.id}.`,
      "Nothing more is written from here. `dissensus runs` shows how the run stands.",
    );
  }

  async function set(columns: Partial<RunRow>): Promise<void> {
    const update = db.updateTable("runs").set({ ...buildRenewal(db), ...columns });
    const own = update.where("id", "=", run.id).where("lease_token", "in", [token, columns.lease_token ?? token]);
    check((await own.executeTakeFirst()).numUpdatedRows);
  }

  async function insertBatch(on: Db, events: readonly Logged[]): Promise<void> {
    const last = events.at(-1);
    if (last) await addBatch(on, last.seq + 1, JSON.stringify(events));
  }

  // Whatever stops a renewal also stops the next write, which reports it.
  const period = isPostgres(db) ? RENEWAL_MILLISECONDS : LEASE_MILLISECONDS / 6;
  const renewal = setInterval(() => set({}).catch(() => undefined), period).unref();

  return {
    run,
    async append(events, from) {
      if (!from) return insertBatch(db, events);
      await retryTransaction(db, async (transaction) => {
        await insertBatch(transaction, events);
        await transaction
          .deleteFrom("inbox")
          .where("run_id", "=", run.id)
          .where("position", "=", from.position)
          .where("events", "=", JSON.stringify(from.events))
          .execute();
      });
    },
    async inbox() {
      const { rows } = await db.executeQuery(inbox);
      return rows.map(({ position, events }) => ({ position, events: parseJson(events) }));
    },
    record: callWriter(lastCall, (step, { position, base, body }) => {
      called.add(step);
      return addCall(db, position, JSON.stringify(step), base, body);
    }),
    calls: async (step) => (lastCall > 0 || called.has(step) ? readCalls(db, run.id, step) : []),
    update({ usage, budget }) {
      const { updated_at, lease_expires_at } = buildRenewal(db);
      const totals = [usage, budget].map((total) => (total ? JSON.stringify(total) : null));
      return setTotals(db, ...totals, updated_at, lease_expires_at);
    },
    async end(ending) {
      clearInterval(renewal);
      await set({
        ending: JSON.stringify(ending),
        lease_token: `${token}/ended`,
        lease_holder: null,
        lease_expires_at: null,
      });
    },
  };
}
