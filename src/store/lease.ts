import { randomUUID } from "node:crypto";
import { type Kysely, sql } from "kysely";
import { DissensusError } from "../core/errors.js";
import type { Logged } from "../core/event.js";
import type { Lease, RunRecord } from "../core/store.js";
import { callWriter } from "./calls.js";
import { findRun } from "./find.js";
import { LEASE_MILLISECONDS, thisProcess } from "./holder.js";
import { liveHolder, parsed, recordOf, refuseNewerFormat } from "./rows.js";
import type { RunRow, Tables } from "./schema.js";

const RENEWAL_MILLISECONDS = LEASE_MILLISECONDS / 6;

function renewed(): Pick<RunRow, "updated_at" | "lease_expires_at"> {
  const now = Date.now();
  return {
    updated_at: new Date(now).toISOString(),
    lease_expires_at: new Date(now + LEASE_MILLISECONDS).toISOString(),
  };
}

/** Null when the run has finished. */
export async function takeLease(db: Kysely<Tables>, id: string): Promise<Lease | null> {
  return db.transaction().execute(async (transaction) => {
    const row = await findRun(transaction, id);
    if (recordOf(row).status === "finished") return null;
    refuseNewerFormat(row);
    const holder = liveHolder(row);
    if (holder) {
      throw new DissensusError(
        "run.busy",
        `Run ${row.id} is being played by process ${holder.pid} on ${holder.host}.`,
        "Wait for it to finish, or stop that process and resume the run.",
      );
    }
    const taken = {
      ...renewed(),
      ending: null,
      lease_token: randomUUID(),
      lease_holder: JSON.stringify(thisProcess()),
    };
    await transaction.updateTable("runs").set(taken).where("id", "=", row.id).execute();
    const calls = transaction.selectFrom("calls").select("position").where("run_id", "=", row.id);
    const last = await calls.orderBy("position", "desc").limit(1).executeTakeFirst();
    return leaseOn(db, recordOf({ ...row, ...taken }), taken.lease_token, last?.position ?? 0);
  });
}

/** Each write names the token in its own statement, so no other writer can come between the check and the write. */
function leaseOn(db: Kysely<Tables>, run: RunRecord, token: string, lastCall: number): Lease {
  const held = sql`from runs where id = ${run.id} and lease_token = ${token}`;
  const inbox = db
    .selectFrom("inbox")
    .select(["position", "events"])
    .where("run_id", "=", run.id)
    .orderBy("position")
    .compile();

  function check(changed: bigint | undefined): void {
    if (changed) return;
    throw new DissensusError(
      "run.lease-lost",
      `Another process has taken over run ${run.id}.`,
      "Nothing more is written from here. `dissensus runs` shows how the run stands.",
    );
  }

  async function set(columns: Partial<RunRow>): Promise<void> {
    const update = db.updateTable("runs").set({ ...renewed(), ...columns });
    check((await update.where("id", "=", run.id).where("lease_token", "=", token).executeTakeFirst()).numUpdatedRows);
  }

  async function insertBatch(on: Kysely<Tables>, events: readonly Logged[]): Promise<void> {
    const last = events.at(-1);
    if (!last) return;
    const insert = sql`insert into batches (run_id, next_seq, events) select id, ${last.seq + 1}, ${JSON.stringify(events)} ${held}`;
    check((await insert.execute(on)).numAffectedRows);
  }

  // Whatever stops a renewal also stops the next write, which reports it.
  const renewal = setInterval(() => set({}).catch(() => undefined), RENEWAL_MILLISECONDS).unref();

  return {
    run,
    async append(events, from) {
      if (!from) return insertBatch(db, events);
      await db.transaction().execute(async (transaction) => {
        await insertBatch(transaction, events);
        await transaction
          .deleteFrom("inbox")
          .where("run_id", "=", run.id)
          .where("position", "=", from.position)
          .execute();
      });
    },
    async inbox() {
      const { rows } = await db.executeQuery(inbox);
      return rows.map(({ position, events }) => ({ position, events: parsed(events) }));
    },
    record: callWriter(lastCall, async (step, { position, base, body }) => {
      const insert = sql`insert into calls (run_id, position, step, base, body) select id, ${position}, ${JSON.stringify(step)}, ${base}, ${body} ${held}`;
      check((await insert.execute(db)).numAffectedRows);
    }),
    update: ({ usage, budget }) =>
      set({ usage: usage && JSON.stringify(usage), budget: budget && JSON.stringify(budget) }),
    async end(ending) {
      clearInterval(renewal);
      await set({ ending: JSON.stringify(ending), lease_token: null, lease_holder: null, lease_expires_at: null });
    },
  };
}
