import type { Wording } from "../../../mind/events.js";
import type { Narrated } from "../rules/events.js";
import type { Wargame } from "../rules/state.js";

/** What every team saw this round, in plain words. */
export function describeFacts({ bulletin }: Wargame): string {
  return bulletin.join(" ") || "No team was seen to act.";
}

/** Closes the round with the bare facts. */
export function narrateFacts(view: Wargame, wording: Wording = "plain"): Narrated {
  return { type: "narrated", text: describeFacts(view), wording };
}
