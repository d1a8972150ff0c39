import type { Model, OnProgress } from "../core/model.js";
import type { Settings } from "../core/settings.js";
import { interruption } from "../engine/stop.js";
import { openModel } from "../models/open.js";
import { modelsFolder } from "./folders.js";
import { lend } from "./lend.js";
import { addressOf } from "./settings.js";

export interface Models {
  open(name: string): Promise<Model>;
  close(): Promise<void>;
}

/** Opens a run's models when they are first needed. An interruption does not wait for a download. */
export function modelsFor(settings: Settings, signal?: AbortSignal, onProgress?: OnProgress): Models {
  const opened: Model[] = [];
  let closed = false;

  async function open(name: string): Promise<Model> {
    const profile = settings.profiles[name];
    if (!profile) throw new Error(`The settings have no profile for the model "${name}".`);
    const baseUrl = addressOf(settings, name);
    const model = await lend(name, profile.window, () =>
      openModel(name, { profile, baseUrl, folder: modelsFolder(), onProgress }),
    );
    if (closed) await model.close();
    else opened.push(model);
    return model;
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
