import { Pause } from "../../../core/errors.js";
import { FALLBACK, type Model } from "../../../core/model.js";
import type { Settings } from "../../../core/settings.js";
import { REVIEWER } from "../scenario/schema.js";
import type { WorkTrial } from "./trials.js";

type StandInKind = NonNullable<WorkTrial["standIn"]>;

const OBJECTIONS = [
  "Do not count with an index. Use for...of.",
  "Do not use for...of. Count with an index, as the file did.",
];

/** Faults come from where real ones do, below the engine, so that its own handling of them is what is tried. */
const SAYS: Readonly<Record<StandInKind, Model["say"]>> = {
  silent: () => Promise.reject(new Pause("model.timeout", "It did not answer in time.", "Resume the run.")),
  rationed: () => Promise.reject(new Pause("model.quota", "The quota is used up.", "Resume the run.")),
  async fickle({ messages }) {
    const made = OBJECTIONS.filter((objection) => messages.some(({ content }) => content.includes(objection)));
    return { text: JSON.stringify({ reason: OBJECTIONS[made.length % 2], approve: false }), cut: false };
  },
};

const getName = (kind: StandInKind): string => `stand-in:${kind}`;

export function isStandInModel(model: string): boolean {
  return model.startsWith("stand-in:");
}

export function createStandInModel(kind: StandInKind): Model {
  return { say: SAYS[kind], weigh: async () => [], close: async () => {} };
}

/** Seats a stand-in. The one whose quota is spent has every seat, and the model under trial is its fallback. */
export function seatStandInModel(settings: Settings, kind: StandInKind): Settings {
  const [model, profile] = [getName(kind), settings.profiles[settings.model]];
  if (!profile) throw new RangeError(`The settings have no profile for ${settings.model}.`);
  // Only a free reviewer is asked for its opinion.
  const profiles = { ...settings.profiles, [model]: { ...profile, latitude: "free" as const } };
  if (kind === "rationed") return { ...settings, model, profiles, seats: [{ actor: FALLBACK, model: settings.model }] };
  return { ...settings, profiles, seats: [{ actor: kind === "fickle" ? REVIEWER : "Executor 2", model }] };
}
