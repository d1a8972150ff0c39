import { WITHHELD } from "../../../../core/withhold.js";
import type { ConferenceLog, ConferenceLogEvent } from "./log.js";

const FREE_TEXT = new Set(["text", "reason", "adds"]);

/** The log with no secret in any free text, and without the words of attempts that were rejected for holding one. */
export function removeSecrets(log: ConferenceLog, withhold: (text: string) => string): ConferenceLog {
  return log.map((event) => {
    if (event.type === "checked") {
      const attempts = event.attempts.map(({ text, faults }) => ({
        faults,
        text: faults.includes("secret") ? WITHHELD : withhold(text),
      }));
      return { ...event, attempts };
    }
    if (!["spoke", "caucused", "chaired", "chose", "injected"].includes(event.type)) return event;
    return JSON.parse(JSON.stringify(event), (key, value: unknown) =>
      typeof value === "string" && FREE_TEXT.has(key) ? withhold(value) : value,
    ) as ConferenceLogEvent;
  });
}
