import { DissensusError } from "../core/errors.js";
import { isHuman } from "../core/person.js";
import type { Profile } from "../core/profile.js";
import { NO_MODEL, type Settings } from "../core/settings.js";
import { parseSource } from "../models/local/source.js";
import { type HostedKind, parseName } from "../models/name.js";
import { type ResolvedModel, resolveModel } from "../models/open.js";
import { createUnpricedError, type PlayOptions, type SeatOptions } from "./options.js";
import { type ChosenProfile, describeUnfitness, findCurrentProfile, findResumedProfile } from "./qualify/profiles.js";
import { readSavedKeys } from "./saved-models.js";

type SeatedModels = Pick<Settings, "model" | "seats" | "baseUrl">;

const DEFAULT_MODEL = "local";
const DEFAULT_SEED = 1;

export function listModels({ model, seats }: SeatedModels): string[] {
  return [...new Set([model, ...seats.map((seat) => seat.model).filter((name) => !isHuman(name))])];
}

export function isBaseline(cast: SeatedModels): boolean {
  return listModels(cast).every((model) => model === NO_MODEL);
}

/** `--base-url` is the address of one kind of model only, so that no provider's key goes to another's server. */
function findAddressedKind(cast: SeatedModels): HostedKind | undefined {
  const kinds = listModels(cast).flatMap((name) => {
    const { kind } = parseName(name);
    return kind === "local" || kind === "none" ? [] : [kind];
  });
  return kinds.includes("openai-compatible") ? "openai-compatible" : kinds[0];
}

export function getAddress(cast: SeatedModels, model: string): string | undefined {
  return parseName(model).kind === findAddressedKind(cast) ? cast.baseUrl : undefined;
}

/** A model on disk is stored under its full path, so that the run can be resumed from any folder. */
export function anchorModelName(model: string): string {
  const name = parseName(model);
  const source = name.kind === "local" && name.source !== undefined ? parseSource(name.source) : undefined;
  return source && "path" in source ? `local:${source.path}` : model;
}

interface CheckOptions {
  readonly skipKeyCheck?: boolean;
  readonly known?: Settings["profiles"];
  /** False where the protocol is known, and has code choose the objections of a guided model. */
  readonly needsChallenger?: boolean;
}

/**
 * Checks every model's name, address, key and price, and asks none of them anything. A server is asked for the
 * window of its model, unless that is given or `known`, or keys go unchecked.
 */
export async function newSettings(
  named: Settings["seats"],
  options: PlayOptions & SeatOptions & CheckOptions,
  choose: (model: ResolvedModel & { readonly profile: Profile }) => Promise<ChosenProfile> = findCurrentProfile,
): Promise<Settings> {
  const { model = DEFAULT_MODEL, baseUrl, seed = DEFAULT_SEED, maxCost = Infinity, skipKeyCheck } = options;
  const { window, effort, known = {} } = options;
  const people = named.filter((seat) => isHuman(seat.model)).map(({ actor }) => actor);
  const seats = named.filter((seat) => !isHuman(seat.model));
  const cast = { model, seats, baseUrl };
  if (baseUrl !== undefined && options.model === undefined && findAddressedKind(cast) === undefined) {
    throw new DissensusError(
      "input.base-url",
      "--base-url was given without a model that is served there.",
      "Add --model openai-compatible:<id>, or leave out --base-url.",
    );
  }

  const names = new Map<string, string>();
  const profiles: Record<string, Profile> = {};
  const warnings = new Set<string>();
  for (const typed of listModels(cast)) {
    const askServer = !skipKeyCheck && window === undefined && !Object.hasOwn(known, typed);
    const resolved = await resolveModel(anchorModelName(typed), {
      baseUrl: getAddress(cast, typed),
      skipKeyCheck,
      askServer,
      saved: await readSavedKeys(typed),
    });
    const { name, profile: usual, priced } = resolved;
    if (maxCost !== Infinity && !priced) throw createUnpricedError(`the price of ${name}`);
    names.set(typed, name);
    if (!usual) continue;
    const { profile, notice } = await choose({ ...resolved, profile: usual });
    profiles[name] = { ...profile, window: window ?? profile.window };
    for (const warning of [notice, describeUnfitness(name, profile, options.needsChallenger)])
      if (warning) warnings.add(warning);
  }
  return {
    seed,
    model: names.get(model) ?? model,
    ...(baseUrl === undefined || findAddressedKind(cast) === undefined ? {} : { baseUrl }),
    seats: seats.map((seat) => ({ ...seat, model: names.get(seat.model) ?? seat.model })),
    // Orders are flagged, not held, because reviewing one would show a seated person the other side's plans.
    ...(people.length > 0 && { people, escalation: "flag" }),
    ...(options.difficulty && { difficulty: options.difficulty }),
    profiles,
    ...(effort && { effort }),
    ...(options.escalation && { escalation: options.escalation }),
    ...(warnings.size > 0 && { warnings: [...warnings] }),
  };
}

/** The stored settings, with what the options change. A model that the run already has keeps its profile while that is valid. */
export async function changedSettings(stored: Settings, options: PlayOptions, seats = stored.seats): Promise<Settings> {
  const { baseUrl: address, warnings: _warnings, ...rest } = stored;
  const { model = stored.model, seed = stored.seed } = options;
  const kept = findAddressedKind({ ...stored, model, seats }) === findAddressedKind(stored) ? address : undefined;
  const asked = { ...options, model, seed, baseUrl: options.baseUrl ?? kept, known: stored.profiles };
  const changed = await newSettings(seats, asked, (each) => findResumedProfile(each, stored.profiles[each.name]));
  return { ...rest, ...changed };
}
