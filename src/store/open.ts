import { mkdir, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { type Dialect, Kysely } from "kysely";
import type { Store } from "../core/store.js";
import { explainError } from "./failures.js";
import { makePrivate } from "./private.js";
import { migrate, type Tables } from "./schema.js";
import { createStore } from "./store.js";

export const DATABASE_FILE = "dissensus.db";

async function openDialect(dialect: Dialect): Promise<Store> {
  const db = new Kysely<Tables>({ dialect });
  try {
    await migrate(db);
  } catch (error) {
    await db.destroy();
    throw error;
  }
  return createStore(db);
}

async function openSqlite(path: string): Promise<Store> {
  return openDialect((await import("./sqlite.js")).createSqliteDialect(path));
}

/** Opens the store in a PostgreSQL database, which any number of machines may share. */
export async function openPostgresStore(url: string): Promise<Store> {
  return openDialect((await import("./postgres.js")).createPostgresDialect(url));
}

/** Opens the store in a folder, creating both if need be. Any number of processes may share it. */
export async function openStore(home: string): Promise<Store> {
  await mkdir(home, { recursive: true, mode: 0o700 }).catch((error) => Promise.reject(explainError(error, home)));
  const path = resolve(home, DATABASE_FILE);
  // SQLite would make it readable by all, and gives its other files the same mode. It also reports any fault here.
  await writeFile(path, "", { flag: "wx", mode: 0o600 }).catch(() => undefined);
  await makePrivate(home);
  return openSqlite(path);
}

/** A store that lasts until it is closed. */
export function openMemoryStore(): Promise<Store> {
  return openSqlite(":memory:");
}
