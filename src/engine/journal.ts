import { isDeepStrictEqual } from "node:util";
import type { EngineEvent, Event, Logged, Reconfigured, Started } from "../core/event.js";
import type { Entered } from "../core/person.js";
import type { Step } from "../core/protocol.js";
import type { Settings } from "../core/settings.js";
import type { Lease, Post, Store } from "../core/store.js";
import { computeState, createViews, type Folding } from "../core/view.js";
import { asStored } from "./stored.js";

/** The events that one step made. */
export interface Made {
  readonly step: string;
  readonly events: readonly Event[];
}

/** A run's log while it is being written, with all that is folded from it. */
export interface Journal<State> {
  readonly state: State;
  readonly settings: Settings;
  view(actor: string): State;
  entered(step: string): readonly Event[] | undefined;
  /** Throws if a step's id has been used before, since randomness and replay both depend on its being unique. */
  claim(steps: readonly Step[]): void;
  append(batch: readonly Made[]): Promise<void>;
  takeInbox(): Promise<void>;
  reconfigure(settings: Settings): Promise<void>;
}

function setsSettings(event: Event): event is Started | Reconfigured {
  return event.type === "started" || event.type === "reconfigured";
}

/** The settings in force at the end of a log. */
export function getSettings(log: readonly Event[]): Settings {
  const event = log.findLast(setsSettings);
  if (!event) throw new Error("A log must begin with a `started` event.");
  return event.settings;
}

/** What a person has entered for a step. A fork asks again, so what it inherits does not count. */
export function findEnteredMove(log: readonly Event[], step: string): readonly Event[] | undefined {
  const own = log.slice((log[0] as Started).parent?.seq ?? 0);
  return own.find((event): event is Entered => event.type === "entered" && (event as Entered).for === step)?.events;
}

export async function openJournal<Scenario, State, E extends Event>(
  store: Store,
  lease: Lease,
  folding: Folding<State, E | EngineEvent<Scenario>>,
  onEvent?: (event: Logged<E | EngineEvent<Scenario>>, state: State) => void,
): Promise<Journal<State>> {
  const log = await store.log<E | EngineEvent<Scenario>>(lease.run.id);
  const state = computeState(folding, log);
  const claimed = new Set(log.map((event) => event.step));
  let settings = getSettings(log);

  async function append(batch: readonly Made[], from?: Post): Promise<void> {
    let seq = log.length;
    const numbered = batch.flatMap(({ step, events }) =>
      events.map((event) => {
        // The envelope is written first, for readers, and last, so that no field of the event replaces it.
        const at = seq++;
        return Object.assign({ seq: at, step, ...event }, { seq: at, step });
      }),
    );
    if (numbered.length === 0) {
      throw new Error(
        `The run cannot advance: no event came of the steps ${batch.map(({ step }) => step).join(", ")}.`,
      );
    }
    await lease.append(numbered, from);
    for (const event of asStored(numbered) as typeof log) {
      log.push(event);
      folding.fold(state, event);
      if (setsSettings(event)) settings = event.settings;
      onEvent?.(event, state);
    }
  }

  return {
    state,
    get settings() {
      return settings;
    },
    view: createViews(folding, log),
    entered: (step) => findEnteredMove(log, step),
    append,
    claim(steps) {
      for (const { id } of steps) {
        if (claimed.has(id)) throw new Error(`The step id "${id}" is used twice in one run.`);
        claimed.add(id);
      }
    },
    async takeInbox() {
      for (const post of await lease.inbox()) await append([{ step: "@inbox", events: post.events }], post);
    },
    async reconfigure(wanted) {
      if (isDeepStrictEqual(asStored(wanted), settings)) return;
      const event: Reconfigured = { type: "reconfigured", settings: wanted };
      await append([{ step: "@reconfigured", events: [event] }]);
    },
  };
}
