import { isDeepStrictEqual } from "node:util";
import { sql } from "kysely";
import { DissensusError } from "../core/errors.js";
import type { Logged, Started } from "../core/event.js";
import { type Unpacked, unlessDeleted } from "../core/store.js";
import { BUNDLE_FORMAT, type Packed, readPacked } from "./bundle-format.js";
import { callWriter, readCalls } from "./calls.js";
import { isPostgres } from "./dialect.js";
import { findMatchingRun, findRun, selectInbox } from "./find.js";
import { findLiveHolder, parseJson, readName, readPart, refuseNewerFormat } from "./rows.js";
import { type Db, insertRow, type RunRow } from "./schema.js";

async function listBatches(db: Db, id: string): Promise<Logged[][]> {
  const rows = await db.selectFrom("batches").select("events").where("run_id", "=", id).orderBy("next_seq").execute();
  return rows.map(({ events }) => parseJson(events));
}

/** Lists a run after its study and the run that it was forked from, and before its own parts. */
async function* listRelatedRuns(db: Db, id: string, seen: Set<string>): AsyncGenerator<string> {
  if (seen.has(id)) return;
  const { part_of } = await findRun(db, id);
  // The run that it is part of is listed first, and lists it among its parts.
  if (part_of !== null && !seen.has(part_of)) return yield* listRelatedRuns(db, part_of, seen);
  seen.add(id);
  const first = db.selectFrom("batches").select("events").where("run_id", "=", id).where("next_seq", "=", 1);
  const [{ parent }] = parseJson<[Started]>((await first.executeTakeFirstOrThrow()).events);
  if (parent && (await findRun(db, parent.id).catch(unlessDeleted))) yield* listRelatedRuns(db, parent.id, seen);
  yield id;
  const parts = await db.selectFrom("runs").select("id").where("part_of", "=", id).orderBy("created_at").execute();
  for (const part of parts) yield* listRelatedRuns(db, part.id, seen);
}

function refuseRunning(row: RunRow): void {
  if (!findLiveHolder(row)) return;
  throw new DissensusError("run.busy", `Run ${row.id} is being played.`, "Pause it, or wait for it to finish.");
}

export async function* pack(db: Db, ids: readonly string[]): AsyncGenerator<string> {
  let lines = 0;
  function line(value: object): string {
    lines += 1;
    return JSON.stringify(value);
  }
  const seen = new Set<string>();
  yield line({ bundle: BUNDLE_FORMAT });
  for (const typed of ids) {
    for await (const id of listRelatedRuns(db, (await findRun(db, typed)).id, seen)) {
      const row = await findRun(db, id);
      refuseNewerFormat(row);
      refuseRunning(row);
      const run: Packed["run"] = {
        ...{ id, title: parseJson(row.title), ...readName(row), createdAt: row.created_at, updatedAt: row.updated_at },
        ...{ ending: parseJson(row.ending ?? "null"), usage: parseJson(row.usage), budget: parseJson(row.budget) },
        ...readPart(row),
      };
      yield line({ run });
      for (const events of await listBatches(db, id)) yield line({ events });
      for (const call of await readCalls(db, id)) yield line({ call });
      for (const { events } of await selectInbox(db, id).execute()) yield line({ post: parseJson(events) });
    }
  }
  yield line({ runs: seen.size, lines: lines + 1 });
}

function refuseConflict(message: string): DissensusError {
  const remedy = "Nothing was imported. Import it with another DISSENSUS_HOME or database.";
  return new DissensusError("input.bundle", message, remedy);
}

/** Whether the bundle has more of a run than the store has. Throws if the two logs have diverged. */
async function isFurther(db: Db, here: RunRow, { run, batches, calls }: Packed): Promise<boolean> {
  refuseRunning(here);
  const [own, packed] = [(await listBatches(db, here.id)).flat(), batches.flat()];
  const shorter = Math.min(own.length, packed.length);
  if (here.created_at !== run.createdAt || !isDeepStrictEqual(own.slice(0, shorter), packed.slice(0, shorter))) {
    throw refuseConflict(`Run ${here.id} is here already, and has gone another way than the one in the bundle.`);
  }
  return packed.length === own.length
    ? calls.length > (await readCalls(db, here.id)).length
    : packed.length > own.length;
}

async function write(db: Db, { run, started, batches, calls, posts }: Packed): Promise<void> {
  const { id: run_id, part } = run;
  const row = {
    ...{ id: run_id, format: started.format, protocol: started.protocol, title: JSON.stringify(run.title) },
    ...(run.name !== undefined && { name: JSON.stringify(run.name) }),
    ending: run.ending && JSON.stringify(run.ending),
    ...{ usage: JSON.stringify(run.usage), budget: JSON.stringify(run.budget), account: "{}" },
    ...{ created_at: run.createdAt, updated_at: run.updatedAt },
    ...{ lease_token: "imported", lease_holder: null, lease_expires_at: null },
    ...{ part_of: part?.of ?? null, part_name: part ? JSON.stringify(part.name) : null },
  };
  await db
    .insertInto("runs")
    .values(row)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
    .execute();
  for (const table of ["batches", "calls", "inbox"] as const)
    await db.deleteFrom(table).where("run_id", "=", run_id).execute();
  let next_seq = 0;
  for (const events of batches) {
    next_seq += events.length;
    await insertRow(db, "batches", { run_id, next_seq, events: JSON.stringify(events) });
  }
  const record = callWriter(0, (step, call) => insertRow(db, "calls", { run_id, step: JSON.stringify(step), ...call }));
  for (const call of calls) await record(call);
  for (const [at, events] of posts.entries()) {
    await insertRow(db, "inbox", { run_id, position: at + 1, events: JSON.stringify(events) });
  }
}

async function refuseTakenPart(db: Db, { id, part }: Packed["run"]): Promise<void> {
  if (!part) return;
  const place = { part_of: part.of, part_name: JSON.stringify(part.name) };
  const taken = await findMatchingRun(db, place);
  if (taken) throw refuseConflict(`${part.of} is here already, and has played ${taken.id} where the bundle has ${id}.`);
}

/** Holds one run at a time. */
export function unpack(db: Db, lines: AsyncIterable<string>): Promise<Unpacked[]> {
  return db.transaction().execute(async (transaction) => {
    // A large run takes a while to read, and this transaction holds up no run that is being played.
    if (isPostgres(db)) await sql`set local idle_in_transaction_session_timeout = '5min'`.execute(transaction);
    const unpacked: Unpacked[] = [];
    for await (const packed of readPacked(lines)) {
      const { id } = packed.run;
      const known = await findMatchingRun(transaction, { id });
      const here = known && (await findRun(transaction, id, { lock: true }));
      if (!here) await refuseTakenPart(transaction, packed.run);
      const result = here ? ((await isFurther(transaction, here, packed)) ? "updated" : "kept") : "added";
      if (result !== "kept") await write(transaction, packed);
      unpacked.push({ id, result });
    }
    return unpacked;
  });
}
