import type { Store } from "../core/store.js";
import { shareGates } from "../models/hosted/gate.js";
import { readLimits } from "../models/hosted/limits.js";
import { openPostgresStore, openStore } from "../store/open.js";
import { makePrivate } from "../store/private.js";
import { homeFolder } from "./folders.js";
import { type Borrowed, createLender } from "./lender.js";
import { findDestination } from "./team/destination.js";
import { flushTelemetry, getTelemetry } from "./team/telemetry.js";

export function databaseUrl(): string | undefined {
  return process.env.DISSENSUS_DATABASE_URL?.trim() || undefined;
}

const borrow = createLender<Store>(async (store) => {
  await flushTelemetry();
  await store.close();
});

/** The store that the environment names. All of a process's work shares its connections. */
export async function borrowStore(): Promise<Borrowed<Store>> {
  const url = databaseUrl();
  return borrow(url ?? homeFolder(), async () => {
    // Read now, so that a mistake in them shows before anything is started.
    readLimits("openai");
    findDestination();
    await getTelemetry();
    // With PostgreSQL the home still holds deliverables and the files of tasks.
    if (url !== undefined) await makePrivate(homeFolder());
    const store = await (url === undefined ? openStore(homeFolder()) : openPostgresStore(url));
    shareGates(store.shared ? store.state : undefined);
    return store;
  });
}

export async function withStore<T>(work: (store: Store) => Promise<T>): Promise<T> {
  const { value: store, release } = await borrowStore();
  try {
    return await work(store);
  } finally {
    await release();
  }
}
