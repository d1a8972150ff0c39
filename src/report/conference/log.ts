import type { EngineEvent, Logged } from "../../core/event.js";
import type { ConferenceEvent } from "../../protocols/conference/events.js";
import type { Exchange } from "../../protocols/conference/move.js";
import type { ConferenceScenario } from "../../protocols/conference/schema.js";

export type ConferenceLogEvent = Logged<ConferenceEvent | EngineEvent<ConferenceScenario>>;
export type ConferenceLog = readonly ConferenceLogEvent[];
export type EventOf<Type extends ConferenceLogEvent["type"]> = Extract<ConferenceLogEvent, { readonly type: Type }>;
export type Term = Exchange["give"];

export const WITHHELD = "[secret withheld]";

export function eventsOf<Type extends ConferenceLogEvent["type"]>(log: ConferenceLog, type: Type): EventOf<Type>[] {
  return log.filter((event): event is EventOf<Type> => event.type === type);
}

/** A lookup by a user's id, which may be "constructor". */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/**
 * Makes a function that blanks out each secret wherever its words appear in order, whatever their case and
 * punctuation. It backs up the check on speeches, and covers text that no check reads, such as a model's reasons.
 */
export function withholding(secrets: readonly string[]): (text: string) => string {
  const patterns = secrets
    .map((secret) => secret.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])
    .filter((words) => words.length > 0)
    .map((words) => words.join("[^\\p{L}\\p{M}\\p{N}]+"))
    .sort((a, b) => b.length - a.length);
  if (patterns.length === 0) return (text) => text;
  const pattern = new RegExp(`(?<![a-z0-9])(?:${patterns.join("|")})(?![a-z0-9])`, "giu");
  return (text) => text.replace(pattern, WITHHELD);
}

const FREE_TEXT = new Set(["text", "reason", "adds"]);

/** The log with no secret in any free text, and without the words of attempts that were rejected for holding one. */
export function withoutSecrets(log: ConferenceLog, withhold: (text: string) => string): ConferenceLog {
  return log.map((event) => {
    if (event.type === "checked") {
      const attempts = event.attempts.map(({ text, faults }) => ({
        faults,
        text: faults.includes("secret") ? WITHHELD : withhold(text),
      }));
      return { ...event, attempts };
    }
    if (!["spoke", "chaired", "chose", "injected"].includes(event.type)) return event;
    return JSON.parse(JSON.stringify(event), (key, value: unknown) =>
      typeof value === "string" && FREE_TEXT.has(key) ? withhold(value) : value,
    ) as ConferenceLogEvent;
  });
}
