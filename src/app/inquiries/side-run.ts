import type { Event } from "../../core/event.js";
import type { Protocol, Step } from "../../core/protocol.js";
import type { Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import { computeState } from "../../core/view.js";
import type { Watcher } from "../../core/watcher.js";
import type { LiveText } from "../../engine/calls.js";
import { createRun } from "../../engine/create.js";
import { computeHash } from "../../engine/hash.js";
import { play } from "../../engine/play.js";
import { prepareEngine } from "../models.js";
import type { PlayOptions } from "../options.js";

export type InquiryOptions = Omit<PlayOptions, "out">;

/** What an interview and an explanation both give. `id`, `status` and `usage` are the side run's. */
export interface Inquiry extends Pick<RunRecord, "id" | "status" | "pause" | "failure" | "usage"> {
  /** The id of the run that was asked about. */
  readonly run: string;
  /** The result in words, for people. */
  readonly summary: readonly string[];
}

interface SideRun<State, E extends Event, S extends Step, Outcome> {
  readonly of: RunRecord;
  readonly protocol: Protocol<unknown, State, E, S, Outcome>;
  /** What is asked. With the settings it names the side run, so asking again goes on with it, or reads its result. */
  readonly asked: object;
  readonly settings: Settings;
}

/** Plays a side run, which only reads the run that it is about. Its outcome is as far as it got. */
export async function playSideRun<State, E extends Event, S extends Step, Outcome>(
  store: Store,
  { of, protocol, asked, settings }: SideRun<State, E, S, Outcome>,
  options: InquiryOptions,
  watcher?: Watcher,
): Promise<{ inquiry: Omit<Inquiry, "summary">; outcome: Outcome }> {
  const scenario = { run: of.id, ...asked };
  const part = { of: of.id, name: `${protocol.name}/${computeHash(scenario, settings)}` };
  const id = await createRun(store, { protocol, scenario, settings, title: of.title, part });
  const { maxRequests = Infinity, maxTokens = Infinity, maxCost = Infinity } = options;
  const { engine, close } = prepareEngine(settings, { ...options, maxRequests, maxTokens, maxCost }, watcher);
  const onText = watcher && (({ actor, text }: LiveText) => watcher.text(actor, text));
  const { status, pause, failure, usage } = await play({ ...engine, store, id, protocol, onText }).finally(close);
  const remedy = "Give the same command again, with any limit raised or left out, to go on from where it stopped.";
  return {
    inquiry: {
      id,
      run: of.id,
      status,
      ...(pause && {
        pause: { ...pause, remedy: pause.code.startsWith("model.") ? `${pause.remedy} ${remedy}` : remedy },
      }),
      ...(failure && { failure }),
      usage,
    },
    outcome: protocol.outcome(computeState(protocol, await store.log<E>(id))),
  };
}
