import type { EngineEvent, Event, Logged } from "../core/event.js";
import type { Model } from "../core/model.js";
import type { Profile } from "../core/profile.js";
import type { Protocol, Step } from "../core/protocol.js";
import { NO_MODEL, type Settings } from "../core/settings.js";
import type { Call, RunRecord, Store } from "../core/store.js";
import type { Budget } from "../core/usage.js";
import { computeState } from "../core/view.js";
import { openMemoryStore } from "../store/open.js";
import { createRun } from "./create.js";
import { play } from "./play.js";

export interface Setup {
  readonly seed?: number;
  /** Plays every actor that has no model of its own. Without it, they play as `none`. */
  readonly model?: Model;
  /** The actors that have a model of their own, by actor. */
  readonly models?: Readonly<Record<string, Model>>;
  /** What differs from a guided model that weighs by tokens. */
  readonly profile?: Partial<Profile>;
  /** The same for the actors with a model of their own, by actor. */
  readonly profiles?: Readonly<Record<string, Partial<Profile>>>;
  readonly budget?: Budget;
  readonly silent?: boolean;
  readonly off?: Settings["off"];
  readonly escalation?: Settings["escalation"];
  readonly difficulty?: Settings["difficulty"];
  readonly people?: Settings["people"];
  /** A store to share with other runs, and with it the cache of answers. */
  readonly store?: Store;
  readonly signal?: AbortSignal;
}

export interface Played<Scenario, State, E extends Event, Outcome> {
  readonly run: RunRecord<Outcome>;
  readonly log: Logged<E | EngineEvent<Scenario>>[];
  readonly calls: Call[];
  readonly state: State;
  readonly store: Store;
  models(name: string): Promise<Model>;
  /** Plays on, with the same models. */
  resume(budget?: Budget): Promise<Played<Scenario, State, E, Outcome>>;
}

export function settingsFor({
  seed = 1,
  model,
  models = {},
  profile,
  profiles,
  silent,
  off,
  people,
  escalation,
  difficulty,
}: Setup): Settings {
  const seats = Object.keys(models).map((actor) => ({ actor, model: `scripted:${actor}` }));
  const names = [...(model ? ["scripted"] : []), ...seats.map((seat) => seat.model)];
  const resolved: Profile = { latitude: "guided", weighing: "tokens", window: 8192, challenge: 3, ...profile };
  return {
    seed,
    model: model ? "scripted" : NO_MODEL,
    seats,
    profiles: Object.fromEntries(
      names.map((name) => [name, { ...resolved, ...profiles?.[name.replace("scripted:", "")] }]),
    ),
    ...(silent ? { silent } : {}),
    ...(off && { off }),
    ...(difficulty && { difficulty }),
    ...(people && { people }),
    ...(escalation && { escalation }),
  };
}

/** Plays a scenario through the real engine and an in-memory store. */
export async function playInMemory<Scenario, State, E extends Event, S extends Step, Outcome>(
  protocol: Protocol<Scenario, State, E, S, Outcome>,
  scenario: NoInfer<Scenario>,
  setup: Setup = {},
): Promise<Played<Scenario, State, E, Outcome>> {
  const store = setup.store ?? (await openMemoryStore());
  const settings = settingsFor(setup);
  const id = await createRun(store, { protocol, scenario, settings, title: "Test", budget: setup.budget });

  async function models(name: string): Promise<Model> {
    const seat = settings.seats.find(({ model }) => model === name);
    const model = seat ? setup.models?.[seat.actor] : setup.model;
    if (!model) throw new Error(`The test has no model "${name}".`);
    return model;
  }

  async function resume(budget?: Budget, signal?: AbortSignal): Promise<Played<Scenario, State, E, Outcome>> {
    const run = await play({ store, id, protocol, models, budget, signal });
    const log = await store.log<E | EngineEvent<Scenario>>(id);
    return { run, log, calls: await store.calls(id), state: computeState(protocol, log), store, models, resume };
  }

  return resume(undefined, setup.signal);
}
