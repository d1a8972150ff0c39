import { closest, distance } from "fastest-levenshtein";
import { DissensusError } from "../core/errors.js";
import { NO_MODEL } from "../core/settings.js";

export const HOSTED_KINDS = ["openai", "anthropic", "google", "ollama", "openai-compatible"] as const;
export type HostedKind = (typeof HOSTED_KINDS)[number];

export interface HostedName {
  readonly kind: HostedKind;
  readonly id: string;
}

/** A `local` name has no source when it means the default one. */
export type ModelName = HostedName | { readonly kind: "local"; readonly source?: string } | { readonly kind: "none" };

const FORMS = `Use local, local:<source>, ${HOSTED_KINDS.map((kind) => `${kind}:<id>`).join(", ")} or none.`;

/** Splits at the first colon only, since ids such as `qwen3:8b` hold one too. */
export function parseName(name: string): ModelName {
  const [head = "", ...tail] = name.split(":");
  const prefix = head.trim();
  const id = tail.join(":").trim();
  if (prefix === NO_MODEL && tail.length === 0) return { kind: "none" };
  if (prefix === "local" && tail.length === 0) return { kind: "local" };
  const kind = ([...HOSTED_KINDS, "local"] as const).find((known) => known === prefix);
  if (kind === undefined) {
    const guess = guessName(prefix, id);
    const remedy = guess === undefined || guess === name ? FORMS : `Did you mean "${guess}"? ${FORMS}`;
    throw new DissensusError("input.model", `${JSON.stringify(name)} is not a model name.`, remedy);
  }
  if (id === "") throw new DissensusError("input.model", `"${name}" does not say which model to use.`, FORMS);
  return kind === "local" ? { kind, source: id } : { kind, id };
}

const FAMILIES: readonly (readonly [RegExp, HostedKind])[] = [
  [/^(gpt|chatgpt|o\d)/, "openai"],
  [/^claude/, "anthropic"],
  [/^gemini/, "google"],
];

function guessName(prefix: string, id: string): string | undefined {
  const typed = prefix.toLowerCase();
  const near = closest(typed, [...HOSTED_KINDS, "local", NO_MODEL]);
  if (near === NO_MODEL && distance(typed, near) <= 2) return near;
  if (distance(typed, near) <= 2) return id === "" ? (near === "local" ? near : `${near}:<id>`) : `${near}:${id}`;
  const slashed = HOSTED_KINDS.find((kind) => typed.startsWith(`${kind}/`));
  if (slashed) return `${slashed}:${prefix.slice(slashed.length + 1)}${id && `:${id}`}`;
  const family = FAMILIES.find(([pattern]) => pattern.test(typed));
  return family && `${family[1]}:${id || prefix}`;
}
