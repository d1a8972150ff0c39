import type { Model, OnProgress } from "../../core/model.js";
import { obtain } from "./obtain.js";
import { parseSource } from "./source.js";

export interface LocalOptions {
  /** Where downloaded and converted models are kept. */
  readonly folder: string;
  /** The most tokens of one prompt and its reply. */
  readonly window: number;
  readonly onProgress?: OnProgress;
}

/** Opens the embedded model. `source` is what follows `local:`. */
export async function openLocal(source: string, { folder, window, onProgress }: LocalOptions): Promise<Model> {
  const path = await obtain(parseSource(source), folder, onProgress);
  onProgress?.({ task: "Loading the model" });
  // Importing node-llama-cpp takes most of a second, which only those who use it should pay.
  const { load } = await import("./load.js");
  return load(path, window, onProgress);
}
