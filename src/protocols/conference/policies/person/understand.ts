import type { Voice } from "../../../../core/voice.js";
import type { Room } from "../../rules/room.js";
import { type Meaning, TALK } from "./meaning.js";
import { readForm } from "./menu.js";
import { readWithModel } from "./reader.js";

/** Parts what a person says aloud from what they mean by it, as in "Take it or leave it => 44 cents". */
const MEANS = /\s*=>\s*(?=\S)/;

export interface Understood {
  readonly meaning: Meaning;
  /** What the room hears. */
  readonly speech: string;
  readonly by: "menu" | "model" | "nobody";
}

/** An entry from the menu needs no model. Without a model, no other words make a move. */
export async function understand(
  typed: string,
  actor: string,
  room: Room,
  voice: Voice | null,
): Promise<Understood | string> {
  const parts = typed.split(MEANS);
  const meant = parts.at(-1) ?? typed;
  const speech = parts.slice(0, -1).join(" => ") || meant;
  const form = readForm(meant, actor, room, voice === null);
  const meaning = form ?? (voice ? await readWithModel(meant, actor, room, voice) : undefined);
  if (typeof meaning === "string") return meaning;
  return { meaning: meaning ?? TALK, speech, by: form ? "menu" : meaning ? "model" : "nobody" };
}
