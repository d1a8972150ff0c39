import type { Block, Section } from "../../../../report/blocks.js";
import { list } from "../../../../report/prose.js";
import { quoteOption } from "../findings/naming.js";
import { describeValue, readThoughts } from "../findings/thoughts.js";
import type { ConferenceLogEvent } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";

function notePrivately(label: string, words: string, items: readonly string[] = []): Block[] {
  return [{ kind: "note", text: [{ strong: label }, ` ${words}`], items, private: true }];
}

/** An event that only some of the room knew of. A public log has one only if everyone was party to it. */
export function buildPrivateEvent({ setting, sharing }: Proceedings, event: ConferenceLogEvent): Block[] {
  if (sharing !== "private") return [];
  switch (event.type) {
    case "caucused":
      return notePrivately(`${event.actor}, in private:`, event.text);
    case "whispered": {
      const direction = `in private, to ${list(event.audience.filter((name) => name !== event.actor))}`;
      return [{ kind: "speech", speaker: event.actor, text: event.text, direction }];
    }
    case "injected":
      return event.audience === "all"
        ? []
        : notePrivately(`Private news, seen only by ${list(event.audience)}:`, event.point.text);
    case "tallied": {
      const counts = Object.entries(event.counts).filter(([, votes]) => votes > 0);
      const words = counts.map(([option, votes]) => `${votes} for ${quoteOption(setting, event.topic, option)}`);
      return notePrivately("Secret ballot:", `${list(words) || "nobody has a preference"}.`);
    }
    default:
      return [];
  }
}

/** The notes, new values and bluffs behind an act, and whatever code refused in it. */
export function buildThought(proceedings: Proceedings, { seq }: ConferenceLogEvent): Block[] {
  const thought = readThoughts(proceedings.log).get(seq);
  if (!thought) return [];
  const { actor, notes, values, bluffs, overrides } = thought;
  const items = [
    ...bluffs.map((bluff) => `Said against believed: ${bluff}`),
    // What each rider is worth to each actor would bury the talk, and the report has it.
    ...values.filter(({ item }) => "topic" in item).map((value) => describeValue(proceedings, value)),
    ...overrides.map(({ what, fate, reason }) => `Overridden: their ${what} was ${fate}. ${reason}`),
  ];
  return notes || items.length > 0 ? notePrivately(`Notes of ${actor}:`, notes || "None.", items) : [];
}

/** Each free actor's own debrief. Empty for a public log, which has none. */
export function buildReflectionSections({ log }: Proceedings): Section[] {
  const blocks = log.flatMap((event): Block[] =>
    event.type === "reflected" && event.text
      ? [{ kind: "text", text: [{ strong: `${event.actor}:` }, ` ${event.text}`] }]
      : [],
  );
  const heading = "What each party would tell you afterwards";
  return blocks.length > 0 ? [{ id: "afterwards", kicker: "In confidence", heading, blocks }] : [];
}
