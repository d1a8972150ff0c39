import type { Model } from "../../core/model.js";
import type { LoadOptions } from "./load.js";
import { obtain } from "./obtain.js";
import { parseSource } from "./source.js";

export interface LocalOptions extends LoadOptions {
  /** Where downloaded and converted models are kept. */
  readonly folder: string;
}

/** Opens the embedded model. `source` is what follows `local:`. */
export async function openLocal(source: string, options: LocalOptions): Promise<Model> {
  const path = await obtain(parseSource(source), options.folder, options.onProgress);
  options.onProgress?.({ task: "Loading the model" });
  // Importing node-llama-cpp takes most of a second, which only those who use it should pay.
  const { load } = await import("./load.js");
  return load(path, options);
}
