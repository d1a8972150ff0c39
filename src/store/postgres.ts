import { setTimeout } from "node:timers/promises";
import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
} from "kysely";
import pg from "pg";
import { DissensusError, Pause } from "../core/errors.js";
import { UNREACHABLE } from "../core/store.js";
import { DISCONNECTED, SCHEMA } from "./dialect.js";

const CONNECTIONS = 8;
const CONNECT_MILLISECONDS = 10_000;
/** Long enough for a restart or a failover. */
const PATIENCE_MILLISECONDS = 60_000;
const RETRY_MILLISECONDS = 250;

/** A process that freezes inside a transaction would otherwise keep its locks, and nobody could take over its run. */
const SESSION = `set search_path = ${SCHEMA}; set idle_in_transaction_session_timeout = '5s'`;

/** SQLSTATEs: a broken connection, a shutdown, that timeout, too many clients, a demoted primary, a deadlock. */
const PASSING = /^(08|57P0|25P03|53300|25006|40P01)/;

/** Whatever the server did not itself refuse is a fault of the connection. */
function isTemporary(error: unknown): boolean {
  return error instanceof pg.DatabaseError ? PASSING.test(error.code ?? "") : !(error instanceof TypeError);
}

function explainError(cause: unknown, place: string): unknown {
  const { code = "", message } = cause as NodeJS.ErrnoException;
  if (isTemporary(cause)) {
    const remedy = "Check the server and DISSENSUS_DATABASE_URL, then try again or resume the run.";
    return new Pause(UNREACHABLE, `PostgreSQL at ${place} cannot be reached: ${message || code}.`, remedy, { cause });
  }
  if (code === "53100") {
    const remedy = "Free some space, then try again or resume the run.";
    return new DissensusError("store.full", `The disk of PostgreSQL at ${place} is full.`, remedy, { cause });
  }
  if (!/^(28|3D000|42501)/.test(code)) return cause;
  const remedy = "DISSENSUS_DATABASE_URL must name a database that exists, and a user who may create schemas in it.";
  return new DissensusError("store.refused", `PostgreSQL at ${place} refused: ${message}.`, remedy, { cause });
}

/** Where the server is, without the login. No message repeats the address, which may hold a password. */
function describePlace(url: string): string {
  try {
    if (!/^postgres(ql)?:\/\//.test(url)) throw new TypeError("It does not begin with postgres://");
    const { host, port, database } = new pg.Client({ connectionString: url });
    return `${host}:${port}/${database}`;
  } catch (cause) {
    throw new DissensusError(
      "input.database-url",
      `DISSENSUS_DATABASE_URL cannot be used: ${(cause as Error).message}.`,
      "Give one like postgres://user:password@host:5432/database, with any / ? # @ in the password percent-encoded.",
    );
  }
}

class Pool {
  readonly place: string;
  readonly #pool: pg.Pool;
  readonly #prepared = new WeakSet<pg.PoolClient>();

  constructor(url: string) {
    this.place = describePlace(url);
    this.#pool = new pg.Pool({
      connectionString: url,
      max: CONNECTIONS,
      connectionTimeoutMillis: CONNECT_MILLISECONDS,
      keepAlive: true,
      keepAliveInitialDelayMillis: CONNECT_MILLISECONDS,
      fallback_application_name: "dissensus",
    });
    // A connection that breaks between queries is dropped by the pool, or fails its next query.
    this.#pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  }

  /** Sends a statement, again and again while the server is away, and gives the client for the caller to release. */
  async send(
    sql: string,
    values: unknown[],
    patience = PATIENCE_MILLISECONDS,
  ): Promise<[pg.PoolClient, pg.QueryResult]> {
    let deadline: number | undefined;
    for (;;) {
      if (this.#pool.ending) throw new Error("The store is closed.");
      let client: pg.PoolClient | undefined;
      try {
        client = await this.#pool.connect();
        if (!this.#prepared.has(client)) await client.query(SESSION);
        this.#prepared.add(client);
        return [client, await client.query(sql, values)];
      } catch (error) {
        client?.release(true);
        deadline ??= Date.now() + patience;
        if (!isTemporary(error) || Date.now() >= deadline) throw explainError(error, this.place);
        await setTimeout(RETRY_MILLISECONDS * (0.5 + Math.random()));
      }
    }
  }

  end(): Promise<void> {
    return this.#pool.end();
  }
}

/**
 * A statement outside a transaction is sent again until it is answered, so each must be safe to repeat. A transaction
 * waits for the server before it begins, and throws `store.disconnected` if it is cut off.
 */
class PostgresConnection implements DatabaseConnection {
  readonly #pool: Pool;
  #transaction: pg.PoolClient | undefined;

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const { rows, rowCount } = await this.#query(sql, [...parameters]);
    return { rows, numAffectedRows: BigInt(rowCount ?? 0) };
  }

  async #query(sql: string, values: unknown[] = []): Promise<pg.QueryResult> {
    if (!this.#transaction) {
      const [client, result] = await this.#pool.send(sql, values);
      client.release();
      return result;
    }
    return this.#transaction.query(sql, values).catch((cause: unknown) => {
      const { place } = this.#pool;
      if (!isTemporary(cause)) throw explainError(cause, place);
      throw new Pause(DISCONNECTED, `The connection to PostgreSQL at ${place} broke.`, "Try again.", { cause });
    });
  }

  async begin(): Promise<void> {
    [this.#transaction] = await this.#pool.send("begin", []);
  }

  async commit(): Promise<void> {
    await this.#query("commit");
    this.#transaction?.release();
  }

  /** Closing the connection rolls back too, and hides no earlier error. */
  async rollback(): Promise<void> {
    const client = this.#transaction;
    await client?.query("rollback").then(
      () => client.release(),
      () => client.release(true),
    );
  }

  streamQuery(): never {
    throw new Error("The store does not stream queries.");
  }
}

function createDriver(pool: Pool): Driver {
  return {
    // No retries here: at start-up, a server that does not answer is more likely a wrong address than an outage.
    async init() {
      const [client, { rows }] = await pool.send("show server_encoding", [], 0);
      client.release();
      if (["UTF8", "SQL_ASCII"].includes(rows[0].server_encoding)) return;
      await pool.end();
      const message = `The database at ${pool.place} is in ${rows[0].server_encoding}, which cannot hold every language.`;
      throw new DissensusError("store.refused", message, "Make one with: createdb -E UTF8 -T template0 NAME");
    },
    acquireConnection: async () => new PostgresConnection(pool),
    releaseConnection: async () => {},
    beginTransaction: (connection: PostgresConnection) => connection.begin(),
    commitTransaction: (connection: PostgresConnection) => connection.commit(),
    rollbackTransaction: (connection: PostgresConnection) => connection.rollback(),
    destroy: () => pool.end(),
  };
}

/** A Kysely dialect on `pg` that outlasts a restart of the server, and explains its errors. */
export function createPostgresDialect(url: string): Dialect {
  return {
    createDriver: () => createDriver(new Pool(url)),
    createAdapter: () => new PostgresAdapter(),
    createQueryCompiler: () => new PostgresQueryCompiler(),
    createIntrospector: (db) => new PostgresIntrospector(db),
  };
}
