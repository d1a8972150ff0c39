import { setTimeout } from "node:timers/promises";
import type { Store } from "../../core/store.js";
import { openPlayers, type Players } from "../background/players.js";
import { keepModelsWhileIdle } from "../models.js";
import { borrowStore, databaseUrl } from "../store.js";
import { runUploader } from "../team/artifacts.js";
import { connectQueues, createQueuedPlayers } from "../team/dispatch.js";
import { type Log, openOperatorLog } from "../team/log.js";
import { type ModelOffer, type OfferOptions, openOffer } from "./operator-limits.js";

export type ServiceOptions = OfferOptions;

/** What the use cases of a server share. All that lasts is in the store. */
export interface Service {
  readonly store: Store;
  readonly offer: ModelOffer;
  readonly players: Players;
  readonly log: Log;
  /** Hears of bugs, and of a store that cannot be written. */
  onFault(error: unknown): void;
  /** Whether the store answers promptly. */
  ready(): Promise<boolean>;
  close(): Promise<void>;
}

const READY_MILLISECONDS = 2000;

/** During an outage a query hangs, so all checks share one query rather than pile up. */
function createProbe({ notes }: Store): () => Promise<boolean> {
  let probe: Promise<boolean> | undefined;
  const answered = (well: boolean) => (): boolean => {
    probe = undefined;
    return well;
  };
  return () => {
    probe ??= notes.get("", "").then(answered(true), answered(false));
    return Promise.race([probe, setTimeout(READY_MILLISECONDS, false, { ref: false })]);
  };
}

/** On PostgreSQL, runs are queued for workers. Otherwise this process plays them. */
export async function openService(options: ServiceOptions): Promise<Service> {
  const url = databaseUrl();
  const log = openOperatorLog(url !== undefined);
  const onFault = (err: unknown): void => log.error({ err }, "fault");
  // Workers could not read a key that was saved here.
  const offer = await openOffer({ ...options, isPersonal: options.isPersonal && !url });
  const { value: store, release } = await borrowStore();
  const queues =
    url && (await connectQueues(url).catch((error: unknown) => release().then(() => Promise.reject(error))));
  const players = queues ? createQueuedPlayers(store, queues) : openPlayers(store, onFault);
  const closed = new AbortController();
  const uploader = runUploader(store, closed.signal);
  keepModelsWhileIdle();
  async function close(): Promise<void> {
    await players.close().finally(() => closed.abort());
    await uploader;
  }
  return { store, offer, players, log, onFault, ready: createProbe(store), close: () => close().finally(release) };
}
