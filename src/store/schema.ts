import { type Generated, type InsertObject, type Kysely, sql } from "kysely";
import { DissensusError } from "../core/errors.js";
import { isPostgres, SCHEMA } from "./dialect.js";

/**
 * JSON kept as text, which preserves the order of keys. Whatever a user or a model wrote is stored this way, because
 * JSON escapes the NUL characters and lone surrogates that a database would refuse or change.
 */
type Json = string;

export interface RunRow {
  id: string;
  format: number;
  protocol: string;
  title: Json;
  /** What the user has renamed it to. */
  name: Json | null;
  /** How the run last stopped; null before it starts and while it is leased. */
  ending: Json | null;
  usage: Json;
  budget: Json;
  created_at: string;
  updated_at: string;
  lease_token: string | null;
  lease_holder: Json | null;
  lease_expires_at: string | null;
  part_of: string | null;
  part_name: Json | null;
}

export interface Tables {
  migrations: { version: number };
  /** While a study has requests in flight, `account` sets them apart from the rest of its usage. */
  runs: RunRow & { account: Generated<Json> };
  /** One row a batch, so that an append is one statement. `next_seq` is the log's length after it. */
  batches: { run_id: string; next_seq: number; events: Json };
  /** `body` is the whole call, as JSON deflated against the call at position `base`, if there is one. */
  calls: { run_id: string; position: number; step: Json; base: number | null; body: Uint8Array };
  inbox: { run_id: string; position: number; events: Json };
  answers: { hash: string; answer: Json };
  notes: { kind: string; name: string; body: string };
  /** `latest` is the number of its last version. */
  scenarios: { id: string; name: Json | null; title: Json; revision: number; latest: number };
  scenario_versions: { scenario_id: string; number: number; sitting: Json; saved_at: string; content: Json };
  scenario_documents: { id: string; scenario_id: string; body: Json };
}

export type Db = Kysely<Tables>;

export async function insertRow<Name extends keyof Tables>(
  db: Db,
  table: Name,
  row: InsertObject<Tables, Name>,
): Promise<void> {
  await db.insertInto(table).values(row).execute();
}

/** Migration N is item N, counted from 1. Never edit a released one, and keep to SQL that PostgreSQL also runs. */
const MIGRATIONS: readonly (readonly string[])[] = [
  [
    `create table runs (
      id text primary key, format integer not null, protocol text not null, title text not null,
      ending text, usage text not null, budget text not null,
      created_at text not null, updated_at text not null,
      lease_token text, lease_holder text, lease_expires_at text)`,
    "create index runs_by_age on runs (created_at)",
    `create table batches (
      run_id text not null references runs (id), next_seq integer not null, events text not null,
      primary key (run_id, next_seq))`,
    `create table calls (
      run_id text not null references runs (id), position integer not null, step text not null, body bytea not null,
      primary key (run_id, position))`,
    "create index calls_by_step on calls (run_id, step, position)",
    `create table inbox (
      run_id text not null references runs (id), position integer not null, events text not null,
      primary key (run_id, position))`,
    "create table answers (hash text primary key, answer text not null)",
  ],
  ["alter table calls add column base integer"],
  [
    "alter table runs add column part_of text references runs (id)",
    "alter table runs add column part_name text",
    "create unique index runs_by_part on runs (part_of, part_name)",
  ],
  ["create table notes (kind text not null, name text not null, body text not null, primary key (kind, name))"],
  [
    "alter table runs add column account text not null default '{}'",
    "drop index runs_by_age",
    "create index runs_by_age on runs (created_at) where part_of is null",
  ],
  [
    "alter table runs add column name text",
    `create table scenarios (
      id text primary key, name text, title text not null, revision integer not null, latest integer not null)`,
    `create table scenario_versions (
      scenario_id text not null references scenarios (id) on delete cascade, number integer not null,
      sitting text not null, saved_at text not null, content text not null,
      primary key (scenario_id, number))`,
    `create table scenario_documents (
      id text primary key, scenario_id text not null references scenarios (id) on delete cascade, body text not null)`,
  ],
];

/** An arbitrary number, which names the lock that migrations take on PostgreSQL. */
const MIGRATION_LOCK = 7_340_001;

/** Makes PostgreSQL order text by its bytes, as SQLite does, whatever the database's language. */
function collateByBytes(statement: string): string {
  return statement.replace(/\btext\b/g, 'text collate "C"');
}

/** Asks before it creates, because a user may have been given the schema and no right to create one. */
async function enterSchema(db: Db): Promise<void> {
  await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(db);
  const { rows } = await sql`select 1 from pg_namespace where nspname = ${SCHEMA}`.execute(db);
  if (rows.length === 0) await sql`create schema ${sql.id(SCHEMA)}`.execute(db);
}

/** In one transaction, because Kysely's own migrator takes no lock on SQLite and two processes may start together. */
export async function migrate(db: Db): Promise<void> {
  const postgres = isPostgres(db);
  await db.transaction().execute(async (transaction) => {
    if (postgres) await enterSchema(transaction);
    await sql`create table if not exists migrations (version integer primary key)`.execute(transaction);
    const applied = (await transaction.selectFrom("migrations").select("version").execute()).length;
    if (applied > MIGRATIONS.length) {
      throw new DissensusError(
        "store.newer",
        "The database of runs was written by a newer version of Dissensus.",
        postgres ? "Upgrade Dissensus." : "Upgrade Dissensus, or set DISSENSUS_HOME to another folder.",
      );
    }
    for (const [index, statements] of MIGRATIONS.entries()) {
      if (index < applied) continue;
      for (const statement of statements)
        await sql.raw(postgres ? collateByBytes(statement) : statement).execute(transaction);
      await insertRow(transaction, "migrations", { version: index + 1 });
    }
  });
}
