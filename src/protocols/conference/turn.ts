import type { ActContext } from "../../core/protocol.js";
import { catchUp } from "../../mind/appraise.js";
import { choose } from "../../mind/choose.js";
import { recall } from "../../mind/memory.js";
import type { Mind } from "../../mind/mind.js";
import { speak } from "../../mind/speak.js";
import { candidatesFor } from "./candidates.js";
import type { ConferenceEvent } from "./events.js";
import { writtenCandidates } from "./free-moves.js";
import { templateOf } from "./gist.js";
import { type Room, withOption } from "./room.js";
import { scriptFor } from "./speech-prompt.js";

const MEMORIES_RECALLED = 8;

/** One turn, the same in both latitudes: appraise, recall, choose, speak, check. */
export async function takeTurn(before: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  const { voice, random } = context;
  const { events, mind } = await catchUp(before, room.topics, voice);
  const { name } = mind.actor;

  const cue = { turn: room.turns, topic: room.round.topic, text: mind.memories.at(-1)?.gist ?? "" };
  const recalled = recall(mind, cue, MEMORIES_RECALLED);

  const listed = candidatesFor(mind, room, recalled, random);
  const written =
    voice?.profile.latitude === "free" ? await writtenCandidates(mind, room, recalled, listed, voice) : null;
  const by = !written ? "code" : written.candidates.length > 0 ? "model" : "fallback";
  const chose = choose(
    mind,
    written?.candidates.length ? written.candidates : listed,
    { by, recalled, refused: written?.refused ?? [] },
    random,
  );
  const { move } = chose;

  const ahead = { ...room, topics: withOption(room.topics, move) };
  const speech = await speak(name, templateOf(ahead.topics, move), context, ({ profile }) =>
    scriptFor(mind, ahead, move, profile, random),
  );
  return [
    ...events,
    chose,
    ...speech.events,
    { type: "spoke", audience: "all", actor: name, move, text: speech.text, wording: speech.wording },
  ];
}
