import { DissensusError } from "../../core/errors.js";
import { isHuman } from "../../core/person.js";
import { NO_MODEL, type Settings } from "../../core/settings.js";
import type { Budget } from "../../core/usage.js";
import { parseName } from "../../models/name.js";
import { resolveModel } from "../../models/open.js";
import { quoted } from "../../scenario/file/problem.js";
import { checkNumbers, type ModelOptions } from "../options.js";
import { readSavedModels } from "../saved-models.js";
import { getAddress, newSettings } from "../settings.js";

/** What the operator configures. Each limit is the most that one run or study may consume. */
export interface OfferOptions extends ModelOptions, Budget {
  /** Models that a request may choose besides `model`, which is the default. */
  readonly models?: readonly string[];
  /** Lets a request send a task for `solve`, whose commands then run in the sandbox. */
  readonly solve?: boolean;
  /** Only the user who started the server can reach it, so they may add models of their own. */
  readonly isPersonal?: boolean;
}

/** All that a request may use. A request for work can name a model, but never give an address, a path or a key. */
export interface ModelOffer {
  /** Full names, the default first. */
  readonly models: readonly string[];
  /** Those that were saved on a personal server. */
  readonly added: readonly string[];
  readonly isPersonal: boolean;
  readonly limits: Budget;
  readonly solve: boolean;
  /** The full name of a model that is on offer. */
  named(model: string): string;
  /** The options for a run of these models, all of which must be on offer. */
  choose(model: string | undefined, others?: readonly string[]): ModelOptions;
  /** Each limit that was asked for, lowered to the operator's. */
  capped(asked: Budget): Budget;
  /** Reads the saved models again, and takes another default if one is given. */
  reload(chosen?: string): Promise<void>;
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
  const { solve = false, isPersonal = false } = options;
  if (solve) (await import("../solve/workshop.js")).requireSandbox("Install bubblewrap, or leave out --solve.");

  const names = new Map<string, string>();
  /** The address of each model that was named at the start, by its full name. */
  const given = new Map<string, string | undefined>();
  for (const model of typed) {
    const address = getAddress(everyone, model);
    const { model: full } = await newSettings([], { model, baseUrl: address, maxCost });
    names.set(model, full);
    given.set(full, address);
  }
  let added = isPersonal ? await listAdded(maxCost) : new Map<string, undefined>();
  // A model that is named at the start outweighs an earlier choice.
  let chosen =
    isPersonal && options.model === undefined && others.length === 0 ? (await readSavedModels()).chosen : undefined;

  function listModels(): string[] {
    const all = [...new Set([...given.keys(), ...added.keys()])];
    return all.toSorted((a, b) => Number(b === chosen) - Number(a === chosen));
  }

  function named(model: string): string {
    const full = names.get(model.trim()) ?? model.trim();
    if (given.has(full) || added.has(full)) return full;
    const remedy = `Choose one of: ${listModels().join(", ")}. Its operator can add others with --models.`;
    throw new DissensusError("input.model", `This server does not offer the model ${quoted(model)}.`, remedy);
  }

  function choose(asked: string | undefined, rest: readonly string[] = []): ModelOptions {
    const model = named(asked ?? listModels()[0] ?? NO_MODEL);
    const all = [model, ...rest.map(named)];
    const findAddress = (each: string): string | undefined => (given.has(each) ? given : added).get(each);
    const cast = {
      model,
      seats: all.map((each) => ({ actor: "", model: each })),
      baseUrl: all.map(findAddress).find(Boolean),
    };
    // A run has one address, and no key may go to another model's.
    const stray = all.find((each) => getAddress(cast, each) !== findAddress(each));
    if (stray === undefined) return { model, baseUrl: cast.baseUrl, window, effort };
    const message = `${stray} is not served where the other models of this run are.`;
    throw new DissensusError("input.model", message, "Choose models that share an address, or use only one.");
  }

  return {
    get models() {
      return listModels();
    },
    get added() {
      return [...added.keys()];
    },
    limits: { maxRequests, maxTokens, maxCost },
    ...{ solve, isPersonal, named, choose },
    async reload(next = chosen) {
      [added, chosen] = [await listAdded(maxCost), next];
    },
    capped: (asked) => ({
      maxRequests: Math.min(asked.maxRequests ?? Infinity, maxRequests),
      maxTokens: Math.min(asked.maxTokens ?? Infinity, maxTokens),
      maxCost: Math.min(asked.maxCost ?? Infinity, maxCost),
    }),
  };
}

/** The saved models that can be played within the limit on cost, each with its address if one was typed. */
async function listAdded(maxCost: number): Promise<Map<string, string | undefined>> {
  const added = new Map<string, string | undefined>();
  for (const { name, url, isRemoved } of (await readSavedModels()).models) {
    const baseUrl = parseName(name).kind === "openai-compatible" ? url : undefined;
    const { priced } = await resolveModel(name, { baseUrl, skipKeyCheck: true });
    if (!isRemoved && (priced || maxCost === Infinity)) added.set(name, baseUrl);
  }
  return added;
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
