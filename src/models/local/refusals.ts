import { readFile } from "node:fs/promises";
import { z } from "zod";
import { DissensusError } from "../../core/errors.js";

/** `feature` completes "A model with …". */
export function unsupported(feature: string): DissensusError {
  return new DissensusError(
    "input.model-unsupported",
    `A model with ${feature} cannot be converted.`,
    "Use a GGUF build of it: local:OWNER/REPO:QUANT, or the path of a .gguf file made by llama.cpp's convert_hf_to_gguf.py.",
  );
}

export function unreadable(path: string, cause: unknown): DissensusError {
  const why = cause instanceof z.ZodError ? z.prettifyError(cause) : (cause as Error).message;
  return new DissensusError(
    "input.model-damaged",
    `${path} is missing or damaged: ${why}`,
    "Save or download the model again, with its config, tokenizer and every safetensors file.",
    { cause },
  );
}

export async function readJson<Schema extends z.ZodType>(path: string, schema: Schema): Promise<z.output<Schema>> {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(await readFile(path))));
  } catch (cause) {
    throw unreadable(path, cause);
  }
}
