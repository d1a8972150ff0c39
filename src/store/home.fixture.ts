import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "libsql";
import { onTestFinished } from "vitest";
import type { Store } from "../core/store.js";
import { createRun } from "../engine/create.js";
import { settingsFor } from "../engine/play.fixture.js";
import { SCENARIO, toy } from "../engine/toy.fixture.js";
import { DATABASE_FILE } from "./open.js";

export function newHome(): string {
  const home = mkdtempSync(join(tmpdir(), "dissensus-"));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  return home;
}

/** Changes the database behind the store's back. */
export function tamper(home: string, sql: string): void {
  const database = new Database(join(home, DATABASE_FILE));
  database.exec(sql);
  database.close();
}

export function newRun(store: Store, title = "Toy"): Promise<string> {
  return createRun(store, { protocol: toy, scenario: SCENARIO, settings: settingsFor({}), title });
}
