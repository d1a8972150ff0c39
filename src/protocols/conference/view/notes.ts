import type { PrivateNote } from "../../../core/board.js";
import type { Logged } from "../../../core/event.js";
import { listMindNotes } from "../../../mind/shown.js";
import { asSentence } from "../../../mind/text.js";
import { toWords } from "../../../mind/topic.js";
import { figure } from "../../../report/prose.js";
import { listTerms, type Package } from "../moves/move.js";
import { phrase } from "../moves/phrase.js";
import type { ConferenceEvent } from "../rules/events.js";
import type { Room } from "../rules/room.js";
import type { Conference } from "../rules/state.js";
import { listStands } from "./stands.js";

/** What an actor privately holds best, where that is not what it backs aloud. */
function describePreferences(room: Room, actor: string, holds: Package): PrivateNote[] {
  const stand = listStands(room).get(actor) ?? {};
  const unsaid = listTerms(holds).filter(({ topic, option }) => (stand[topic] ?? option) !== option);
  const text = asSentence(unsaid.map((term) => phrase(room.topics, term)).join("; "));
  return unsaid.length > 0 ? [{ actor, label: "Would rather have", text }] : [];
}

function describeEvent(event: ConferenceEvent, room: Room): PrivateNote[] {
  switch (event.type) {
    case "noted":
      return describePreferences(room, event.actor, event.holds ?? {});
    case "balloted": {
      const { actor, topic, option } = event;
      if (option === null) return [{ actor, label: "Secret ballot", text: "No preference." }];
      const isUnsaid = (listStands(room).get(actor)?.[topic] ?? option) !== option;
      const label = isUnsaid ? "Secret ballot, unlike what was said" : "Secret ballot";
      return [{ actor, label, text: asSentence(toWords(room.topics, { topic, option })) }];
    }
    case "revalued": {
      const { actor, item, points, reason } = event;
      const name = "rider" in item ? `Rider ${item.rider}` : toWords(room.topics, item);
      return [{ actor, label: "Own estimate", text: `${name}: ${figure(points)} points. ${reason}`.trim() }];
    }
    case "reflected":
      return event.text ? [{ actor: event.actor, label: "Looking back", text: event.text }] : [];
    default:
      return [];
  }
}

export function listNotes(step: readonly Logged[], { room }: Conference): PrivateNote[] {
  return [...listMindNotes(step), ...step.flatMap((event) => describeEvent(event as Logged<ConferenceEvent>, room))];
}
