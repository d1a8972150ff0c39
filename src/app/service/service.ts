import type { Store } from "../../core/store.js";
import { keepModelsFor } from "../lend.js";
import { borrowStore } from "../store.js";
import { type Offer, type OfferOptions, openOffer } from "./offer.js";
import { openPlayers, type Players } from "./players.js";

export type ServiceOptions = OfferOptions;

/** What the use cases of a server share. All that lasts is in the store. */
export interface Service {
  readonly store: Store;
  readonly offer: Offer;
  readonly players: Players;
  close(): Promise<void>;
}

const IDLE_MODEL_MILLISECONDS = 600_000;

export async function openService(options: ServiceOptions, onFault: (error: unknown) => void): Promise<Service> {
  const offer = await openOffer(options);
  const { value: store, release } = await borrowStore();
  const players = openPlayers(store, onFault);
  keepModelsFor(IDLE_MODEL_MILLISECONDS);
  return { store, offer, players, close: () => players.close().finally(release) };
}
