import type { Model, OnProgress } from "../core/model.js";
import type { Step } from "../core/protocol.js";
import type { Settings } from "../core/settings.js";
import type { RunRecord } from "../core/store.js";
import type { Watcher } from "../core/watcher.js";
import type { EngineOptions } from "../engine/play.js";
import { throwIfInterrupted, unlessInterrupted } from "../engine/stop.js";
import { readLimits } from "../models/hosted/limits.js";
import { parseName } from "../models/name.js";
import { openModel } from "../models/open.js";
import { modelsFolder } from "./folders.js";
import { createLender } from "./lender.js";
import { buildBudget, type PlayOptions } from "./options.js";
import { readSavedKeys } from "./saved-models.js";
import { getAddress, isBaseline, listModels } from "./settings.js";
import { withWaitingNotice } from "./waiting-notice.js";

export interface ModelPool {
  /** Opens a model once, with the first settings that ask for it. An interruption does not wait for a download. */
  open(name: string, settings: Settings): Promise<Model>;
  close(): Promise<void>;
}

const IDLE_MILLISECONDS = 600_000;
let keepsIdleModels = false;

/** A server or a worker keeps the embedded model loaded for a while after its last use, as between a person's turns. */
export function keepModelsWhileIdle(): void {
  keepsIdleModels = true;
}

const borrow = createLender<Model>((model) => model.close());

/** The embedded model takes gigabytes and every core, so all the runs of one process share one copy of it. */
async function borrowEmbedded(key: string, open: () => Promise<Model>): Promise<Model> {
  const { value: model, release } = await borrow(key, open);
  const releaseLater = async () => void setTimeout(() => release().catch(() => undefined), IDLE_MILLISECONDS).unref();
  return { ...model, close: () => (keepsIdleModels ? releaseLater() : release()) };
}

/** Tells the operator of each warning once. */
export function warn(all: readonly Settings[], onProgress?: OnProgress): void {
  for (const task of new Set(all.flatMap(({ warnings = [] }) => warnings))) onProgress?.({ task });
}

/** Opens the models of a run, or of a group of runs, when they are first needed. */
export function createPool(signal?: AbortSignal, onProgress?: OnProgress, atOnce?: number): ModelPool {
  const wanted = new Map<string, Promise<Model>>();
  const opened: Model[] = [];
  let closed = false;

  async function open(name: string, settings: Settings): Promise<Model> {
    if (signal) throwIfInterrupted(signal);
    const profile = settings.profiles[name];
    if (!profile) throw new Error(`The settings have no profile for the model "${name}".`);
    const baseUrl = getAddress(settings, name);
    const saved = await readSavedKeys(name);
    const load = () => openModel(name, { profile, baseUrl, saved, folder: modelsFolder(), onProgress, atOnce });
    const isEmbedded = parseName(name).kind === "local";
    // The key holds the weights' fingerprint, so that a model which has changed on disk is loaded again.
    const model = await (isEmbedded ? borrowEmbedded(`${profile.window} ${name} ${profile.weights}`, load) : load());
    if (closed) await model.close();
    else opened.push(model);
    const states = isEmbedded && profile.weighing === "stated";
    const asked = states ? (await import("../models/stated-weighing.js")).stating(model) : model;
    return onProgress ? withWaitingNotice(asked, name, onProgress) : asked;
  }

  return {
    open(name, settings) {
      const model = wanted.get(name) ?? unlessInterrupted(open(name, settings), signal, () => 0);
      wanted.set(name, model);
      return model;
    },
    async close() {
      closed = true;
      await Promise.allSettled(opened.map((model) => model.close()));
    },
  };
}

/** Runs at once on a hosted model. The provider's own limit on requests still applies. */
const HOSTED_AT_ONCE = 8;

/** How many runs to play at once. `embedded` is for the embedded model, where each slows the others. */
export function measureWidth(models: readonly string[], embedded = 1): number {
  const widths = models.flatMap((name) => {
    const { kind } = parseName(name);
    if (kind === "none") return [];
    return kind === "local" ? embedded : Math.max(readLimits(kind).concurrency, kind === "ollama" ? 1 : HOSTED_AT_ONCE);
  });
  return widths.length > 0 ? Math.min(...widths) : 1;
}

/** Tells the watcher which run or group is about to be played, and on which models. */
export function announceStart({ id, title }: RunRecord, settings: Settings, resumed: boolean, watcher?: Watcher): void {
  const [models, baseline] = [listModels(settings), isBaseline(settings)];
  watcher?.begin({ id, title, resumed, seed: settings.seed, models, baseline });
}

interface PreparedEngine {
  readonly engine: Pick<
    EngineOptions<unknown, unknown, Event, Step, unknown>,
    "models" | "budget" | "signal" | "onUsage"
  >;
  close(): Promise<void>;
}

/** What the engine needs to play a run on these settings, within the limits that the user gave. */
export function prepareEngine(
  settings: Settings,
  options: PlayOptions,
  watcher?: Watcher,
  atOnce?: number,
): PreparedEngine {
  warn([settings], watcher?.progress);
  const { signal } = options;
  const { open, close } = createPool(signal, watcher?.progress, atOnce);
  const models = (name: string): Promise<Model> => open(name, settings);
  return { engine: { models, budget: buildBudget(options), signal, onUsage: watcher?.usage }, close };
}
