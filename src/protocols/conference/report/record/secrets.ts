import { WITHHELD } from "../../../../core/withhold.js";
import type { ConferenceLog, ConferenceLogEvent } from "./log.js";

const FREE_TEXT = new Set(
  "text reason adds words owner due notes summary gave got action firstStep why unsourced".split(" "),
);

const WITH_FREE_TEXT = new Set(
  "spoke caucused whispered chaired chose injected polled voted noted revalued overridden minuted".split(" "),
);

/** The log with no secret in any free text, and without the words of attempts that were rejected for holding one. */
export function removeSecrets(log: ConferenceLog, withhold: (text: string) => string): ConferenceLog {
  const clean = (value: unknown): unknown =>
    typeof value === "string" ? withhold(value) : Array.isArray(value) ? value.map(clean) : value;
  return log.map((event) => {
    if (event.type === "checked") {
      const attempts = event.attempts.map(({ text, faults }) => ({
        faults,
        text: faults.includes("secret") ? WITHHELD : withhold(text),
      }));
      return { ...event, attempts };
    }
    if (!WITH_FREE_TEXT.has(event.type)) return event;
    return JSON.parse(JSON.stringify(event), (key, value: unknown) =>
      FREE_TEXT.has(key) ? clean(value) : value,
    ) as ConferenceLogEvent;
  });
}
