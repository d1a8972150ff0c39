import type { Model, OnProgress } from "../core/model.js";
import type { Settings } from "../core/settings.js";
import { interruption } from "../engine/stop.js";
import { readLimits } from "../models/hosted/limits.js";
import { parseName } from "../models/name.js";
import { openModel } from "../models/open.js";
import { modelsFolder } from "./folders.js";
import { lendModel } from "./model-loans.js";
import { getAddress } from "./settings.js";
import { withWaitingNotice } from "./waiting-notice.js";

export interface Models {
  open(name: string): Promise<Model>;
  close(): Promise<void>;
}

/** Tells the operator of each warning once. */
export function warn(all: readonly Settings[], onProgress?: OnProgress): void {
  for (const task of new Set(all.flatMap(({ warnings = [] }) => warnings))) onProgress?.({ task });
}

/** Opens a run's models when they are first needed. An interruption does not wait for a download. */
export function createModels(
  settings: Settings,
  signal?: AbortSignal,
  onProgress?: OnProgress,
  atOnce?: number,
): Models {
  warn([settings], onProgress);
  const opened: Model[] = [];
  let closed = false;

  async function open(name: string): Promise<Model> {
    const profile = settings.profiles[name];
    if (!profile) throw new Error(`The settings have no profile for the model "${name}".`);
    const baseUrl = getAddress(settings, name);
    // The key holds the weights' fingerprint, so that a model which has changed on disk is loaded again.
    const model = await lendModel(profile.weights ? `${name} ${profile.weights}` : name, profile.window, () =>
      openModel(name, { profile, baseUrl, folder: modelsFolder(), onProgress, atOnce }),
    );
    if (closed) await model.close();
    else opened.push(model);
    const states = parseName(name).kind === "local" && profile.weighing === "stated";
    const asked = states ? (await import("../models/stating.js")).stating(model) : model;
    return onProgress ? withWaitingNotice(asked, name, onProgress) : asked;
  }

  return {
    open: (name) =>
      new Promise((resolve, reject) => {
        const interrupt = (): void => reject(interruption());
        if (signal?.aborted) return interrupt();
        signal?.addEventListener("abort", interrupt);
        open(name)
          .then(resolve, reject)
          .finally(() => signal?.removeEventListener("abort", interrupt));
      }),
    async close() {
      closed = true;
      await Promise.allSettled(opened.map((model) => model.close()));
    },
  };
}

/** Opens each model once for many runs, with the first settings that ask for it. */
export function createPool(
  signal?: AbortSignal,
  onProgress?: OnProgress,
): { open(name: string, settings: Settings): Promise<Model>; close(): Promise<unknown> } {
  const opened = new Map<string, { readonly models: Models; readonly model: Promise<Model> }>();
  return {
    open(name, settings) {
      const known = opened.get(name);
      if (known) return known.model;
      const models = createModels({ ...settings, warnings: [] }, signal, onProgress);
      const model = models.open(name);
      opened.set(name, { models, model });
      return model;
    },
    close: () => Promise.all([...opened.values()].map(({ models }) => models.close())),
  };
}

/** Runs at once on a hosted model. The provider's own limit on requests still applies. */
const HOSTED_AT_ONCE = 8;

/** A model that answers one request at a time gains nothing from more at once, and loses the prompts that it has cached. */
export function measureWidth(models: readonly string[]): number {
  const widths = models.flatMap((name) => {
    const { kind } = parseName(name);
    if (kind === "none") return [];
    return kind === "local" ? 1 : Math.max(readLimits(kind).concurrency, kind === "ollama" ? 1 : HOSTED_AT_ONCE);
  });
  return widths.length > 0 ? Math.min(...widths) : 1;
}
