import { isDeepStrictEqual } from "node:util";
import type { Cast, News } from "../../core/lens.js";
import type { Settings } from "../../core/settings.js";
import { excerpt, list, quoted } from "../../report/prose.js";

type Keys = Readonly<Record<string, unknown>>;
type WithActors = Keys & { actors?: (Keys & { name: string })[] };

export const LEFT_BEHIND = "What was changed in the parent from outside, after this point, is left out.";

function listChangedKeys(before: Keys, after: Keys): string[] {
  return Object.keys({ ...before, ...after }).filter((key) => !isDeepStrictEqual(before[key], after[key]));
}

function describeChange(key: string, before: unknown, after: unknown): string {
  if (after === undefined) return `${key} is removed`;
  if (typeof after === "object") return `${key} changed`;
  const shown = (value: unknown): string => (typeof value === "string" ? quoted(excerpt(value, 120)) : String(value));
  return `${key} is ${shown(after)}${typeof before === "number" ? `, not ${before}` : ""}`;
}

function describeChanges(before: Keys, after: Keys): string[] {
  return listChangedKeys(before, after).map((key) => describeChange(key, before[key], after[key]));
}

/** A sentence for the scenario's own keys, and one for each actor that differs. */
export function describeScenarioChanges(before: unknown, after: unknown): string[] {
  const split = (scenario: unknown): [Keys, Record<string, Keys | undefined>] => {
    const { actors = [], attached: _attached, authored: _authored, ...rest } = scenario as WithActors;
    return [rest, Object.fromEntries(actors.map((actor) => [actor.name, actor]))];
  };
  const [[was, cardsWere], [now, cards]] = [split(before), split(after)];
  const own = describeChanges(was, now);
  return [
    ...(own.length > 0 ? [`In the scenario, ${list(own)}.`] : []),
    ...listChangedKeys(cardsWere, cards).map((name) => {
      const [old, card] = [cardsWere[name], cards[name]];
      if (!old || !card) return `${name} ${card ? "joins" : "is left out"}.`;
      return `On ${name}'s card, ${list(describeChanges(old, card))}.`;
    }),
  ];
}

export function describeSettingsChanges(before: Settings, after: Settings): string[] {
  return [
    ...(before.model === after.model ? [] : [`The model is ${after.model}, not ${before.model}.`]),
    ...(before.model === after.model && before.baseUrl !== after.baseUrl ? ["The model has another address."] : []),
    ...(before.seed === after.seed ? [] : [`The seed is ${after.seed}, not ${before.seed}.`]),
  ];
}

export function describeNews({ to, topic, option, side, text }: News, { topics }: Cast): string {
  const words = option === undefined ? undefined : topics.find(({ id }) => id === topic)?.options[option];
  return `News to ${to ? list(to) : "everyone"}${words ? `, ${side} ${quoted(words)}` : ""}: ${quoted(text)}.`;
}
