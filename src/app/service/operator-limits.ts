import { DissensusError } from "../../core/errors.js";
import { isHuman } from "../../core/person.js";
import { NO_MODEL, type Settings } from "../../core/settings.js";
import type { Budget } from "../../core/usage.js";
import { parseName } from "../../models/name.js";
import { quoted } from "../../scenario/file/problem.js";
import { checkNumbers, type ModelOptions } from "../options.js";
import { getAddress, newSettings } from "../settings.js";

/** What the operator configures. Each limit is the most that one run or study may consume. */
export interface OfferOptions extends ModelOptions, Budget {
  /** Models that a request may choose besides `model`, which is the default. */
  readonly models?: readonly string[];
  /** Lets a request send a task for `solve`, whose commands then run in the sandbox. */
  readonly solve?: boolean;
}

/** All that a request may use. It can name a model, but never give an address, a path or a key. */
export interface ModelOffer {
  /** Full names, the default first. */
  readonly models: readonly string[];
  readonly limits: Budget;
  readonly solve: boolean;
  /** The full name of a model that is on offer. */
  named(model: string): string;
  /** The options for a run of these models, all of which must be on offer. */
  choose(model: string | undefined, others?: readonly string[]): ModelOptions;
  /** Each limit that was asked for, lowered to the operator's. */
  capped(asked: Budget): Budget;
}

export function listSeatModels(seats: Settings["seats"]): string[] {
  return seats.map(({ model }) => model).filter((model) => !isHuman(model));
}

/** Checks every model's name, address, key and price, so that a fault shows when the server starts. */
export async function openOffer(options: OfferOptions): Promise<ModelOffer> {
  checkNumbers(options);
  const { baseUrl, window, effort, maxRequests = Infinity, maxTokens = Infinity, maxCost = Infinity } = options;
  const others = (options.models ?? []).filter((name) => name !== "");
  const typed = [options.model ?? others[0] ?? "local", ...others, NO_MODEL];
  const everyone = { model: NO_MODEL, seats: typed.map((model) => ({ actor: "", model })), baseUrl };
  checkAddress(typed, baseUrl);
  const { solve = false } = options;
  if (solve) (await import("../solve/workshop.js")).requireSandbox("Install bubblewrap, or leave out --solve.");

  const names = new Map<string, string>();
  for (const model of typed) {
    const { model: full } = await newSettings([], { model, baseUrl: getAddress(everyone, model), maxCost });
    names.set(model, full).set(full, full);
  }
  const models = [...new Set(names.values())];

  function named(model: string): string {
    const full = names.get(model.trim());
    if (full !== undefined) return full;
    const remedy = `Choose one of: ${models.join(", ")}. Its operator can add others with --models.`;
    throw new DissensusError("input.model", `This server does not offer the model ${quoted(model)}.`, remedy);
  }

  return {
    models,
    limits: { maxRequests, maxTokens, maxCost },
    solve,
    named,
    choose(asked, rest = []) {
      const model = named(asked ?? models[0] ?? NO_MODEL);
      const served = [model, ...rest.map(named)].some((each) => getAddress(everyone, each) !== undefined);
      return { model, baseUrl: served ? baseUrl : undefined, window, effort };
    },
    capped: (asked) => ({
      maxRequests: Math.min(asked.maxRequests ?? Infinity, maxRequests),
      maxTokens: Math.min(asked.maxTokens ?? Infinity, maxTokens),
      maxCost: Math.min(asked.maxCost ?? Infinity, maxCost),
    }),
  };
}

/** Two offered models may play in one run, so it must be clear which of them the address belongs to. */
function checkAddress(models: readonly string[], baseUrl: string | undefined): void {
  const kinds = new Set(
    models.map((name) => parseName(name).kind).filter((kind) => kind !== "local" && kind !== "none"),
  );
  if (baseUrl === undefined || kinds.size === 1 || kinds.has("openai-compatible")) return;
  const remedy = "Name the model that is served there as openai-compatible:<id>, or leave out --base-url.";
  throw new DissensusError("input.base-url", "It is unclear which model --base-url is the address of.", remedy);
}
