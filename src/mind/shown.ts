import { type Papers, type PrivateNote, paper } from "../core/board.js";
import type { Event } from "../core/event.js";
import type { Actor } from "./actor.js";
import type { MindEvent } from "./events.js";

function describeEvent(event: MindEvent, hasNotes: boolean): [label: string, text: string] | undefined {
  switch (event.type) {
    case "noted":
      return ["Notes", event.notes];
    case "summarised":
      return ["Summary so far", event.text];
    case "chose":
      if (event.drawn) return ["Drawn from its alternatives", event.reason];
      // A model that keeps notes gives them as its reason too, and a person gives none.
      return (hasNotes && event.by === "model") || event.by === "person" ? undefined : ["Reason", event.reason];
    case "trusted": {
      const [before, after] = [event.before, event.after].map((trust) => Math.round(100 * trust));
      return before === after ? undefined : ["Trust", `In ${event.speaker}, from ${before}% to ${after}%.`];
    }
    case "overridden":
      return ["Stopped by the rules", `The ${event.what} was ${event.fate}. ${event.reason}`];
    default:
      return undefined;
  }
}

/** What went through the actors' minds in one step, in any protocol that has minds. */
export function listMindNotes(step: readonly Event[]): PrivateNote[] {
  const events = step as readonly MindEvent[];
  const hasNotes = events.some((event) => event.type === "noted" && event.notes.trim() !== "");
  return events.flatMap((event) => {
    const [label, text] = describeEvent(event, hasNotes) ?? [];
    return label && text?.trim() ? { actor: event.actor, label, text } : [];
  });
}

/** The part of a card that says how its actor speaks, and what it may quote. */
export function listSpeakingPapers({ style, statements = [] }: Pick<Actor, "style" | "statements">): Papers {
  const quotations = statements.map(({ text, source }) => `“${text}”${source ? ` (${source})` : ""}`);
  return [...paper("Style", [style]), ...paper("Said before", quotations)];
}
