import { own } from "../core/groups.js";
import type { Latitude } from "../core/profile.js";
import { getModel, NO_MODEL, type Settings } from "../core/settings.js";
import { list } from "./prose.js";

/** A model, and the latitude that it played with. With no model it has none. */
export interface Player {
  readonly model: string;
  readonly latitude: Latitude | null;
}

/**
 * How each model did in the tests of docs/validation.md, by its name in lower case and its latitude. A result belongs
 * to the pair that earned it, so a new default or another latitude starts untested.
 */
const RESULTS: Readonly<Record<string, string>> = {
  "local:huggingfacetb/smollm2-1.7b-instruct guided":
    "did badly in tests against real people, on earlier prompts: its wargame orders were no nearer the experts’ than coin flips, and its groups changed their minds far less than people do",
  "local:huggingfacetb/smollm3-3b guided":
    "did unevenly in tests: its groups pooled hidden facts and held out against pressure, but in a logic puzzle they changed their minds far less than people do, and its wargame teams were more alike than experts’ are",
};

const BASELINE =
  "With no model, code was not tested for deciding as people do. In test conferences it found a passing deal over nine times in ten.";

const NAMES_SHOWN = 4;

/** Who played these seats, under any of a run's settings. */
export function listPlayers(settings: readonly Settings[], actors: readonly string[]): Player[] {
  return settings.flatMap((each) =>
    actors
      .filter((actor) => !each.people?.includes(actor))
      .map((actor) => getModel(each, actor))
      .map((model) => ({ model, latitude: own(each.profiles, model)?.latitude ?? null })),
  );
}

/** How these models and policies did in the tests of deciding as people do, or that they were not tested. */
export function describeTrackRecord(players: readonly Player[]): string {
  const results = new Map(
    players
      .filter(({ model }) => model !== NO_MODEL)
      .map(({ model, latitude }) => [
        latitude ? `${model} (${latitude})` : model,
        own(RESULTS, `${model.toLowerCase()} ${latitude}`),
      ]),
  );
  if (results.size === 0) return players.length > 0 ? BASELINE : "";
  const untested = [...results].flatMap(([name, result]) => (result ? [] : name));
  return [
    ...[...results].flatMap(([name, result]) => (result ? `The model ${name} ${result}.` : [])),
    ...(untested.length > 0 ? [`Not tested for deciding as people do: ${list(untested, NAMES_SHOWN)}.`] : []),
  ].join(" ");
}
