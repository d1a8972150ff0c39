import { splitEntry } from "../../../../core/person.js";
import type { Voice } from "../../../../core/voice.js";
import type { Room } from "../../rules/room.js";
import { type Meaning, TALK } from "./meaning.js";
import { readForm } from "./menu.js";
import { readWithModel } from "./reader.js";

export interface Understood {
  readonly meaning: Meaning;
  /** What the room hears. */
  readonly speech: string;
  /** The speech is the person's own words, and not just a form of the menu. */
  readonly isOwnWords: boolean;
  readonly by: "menu" | "model" | "nobody";
}

/** An entry from the menu needs no model. Without a model, no other words make a move. */
export async function understand(
  typed: string,
  actor: string,
  room: Room,
  voice: Voice | null,
): Promise<Understood | string> {
  const { speech, meant } = splitEntry(typed);
  const form = readForm(meant, actor, room, voice === null);
  const meaning = form ?? (voice ? await readWithModel(meant, actor, room, voice) : undefined);
  if (typeof meaning === "string") return meaning;
  const aloud = (speech === meant && meaning?.aloud) || speech;
  return {
    meaning: meaning ?? TALK,
    speech: aloud,
    isOwnWords: !form || speech !== meant,
    by: form ? "menu" : meaning ? "model" : "nobody",
  };
}
