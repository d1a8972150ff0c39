import type { Actor } from "../mind/actor.js";
import { findFaults } from "../mind/check.js";
import { crossesRedLine } from "../mind/mandate.js";
import type { Topic } from "../mind/topic.js";

export type SketchedConcern = NonNullable<Actor["concerns"]>[number];

/** What a model makes of one actor on one topic. */
export interface Sketch {
  /** How much it likes each option. Only the differences count. */
  readonly liking: Readonly<Record<string, number>>;
  /** The topic's weight against the others; above 0. */
  readonly importance: number;
  /** Whether the card clearly settles which option is best. */
  readonly sure: boolean;
}

export const CONCERNS_PER_TOPIC = 2;
const LONGEST_CONCERN = 400;

/** The options that the actor could sign, best first. Ties keep the order given. */
export function rankOptions(
  actor: Actor,
  topic: Topic,
  liking: Sketch["liking"],
  order = Object.keys(topic.options),
): string[] {
  return order
    .filter((option) => !crossesRedLine(actor, { topic: topic.id, option }))
    .sort((a, b) => (liking[b] ?? 0) - (liking[a] ?? 0));
}

/** A model's text on one line, in the form in which a file would read back. */
export function cleaned(text: string): string {
  return text
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, " ")
    .trim()
    .normalize("NFC");
}

/** Whether a derived claim is readable, new, and about `about`, unless that is empty. */
export function isClaim(text: string, about: string, earlier: readonly SketchedConcern[]): boolean {
  const standard = { about, earlier: earlier.map((each) => each.text), unsayable: [], sayable: text };
  return text.length <= LONGEST_CONCERN && findFaults(text, standard).length === 0;
}
