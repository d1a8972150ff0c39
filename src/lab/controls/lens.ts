import type { EngineEvent } from "../../core/event.js";
import type { Lens, Position, Speech } from "../../core/lens.js";
import type { ChatName } from "./names.js";
import { buildScene, createChatProtocol, poll } from "./protocol.js";
import type { Chat, ChatEvent, ChatScenario } from "./state.js";

export function createChatLens(name: ChatName): Lens<ChatScenario, Chat, ChatEvent | EngineEvent<ChatScenario>> {
  const protocol = createChatProtocol(name);
  return {
    cast: (cast) => cast,

    observe(log) {
      const chat = protocol.initial();
      const positions: Position[] = [];
      const speeches: Speech[] = [];
      for (const event of log) {
        protocol.fold(chat, event);
        if (!chat.at) continue;
        const { topic, round } = chat.at;
        if (event.type === "polled") positions.push({ ...event.standing, actor: event.actor, topic, round });
        if (event.type === "told")
          speeches.push({ seq: event.seq, actor: null, topic, option: null, text: event.text, attempts: [] });
        if (event.type !== "said") continue;
        // A chat has no moves, so a speaker's side is that of its latest poll. Nothing checks or retries its words.
        const { seq, actor, text } = event;
        const option = chat.held.get(topic)?.get(actor) ?? null;
        speeches.push({ seq, actor, topic, option, text, attempts: [{ text, faults: text === "" ? ["empty"] : [] }] });
      }
      if (!chat.cast) throw new RangeError("The log has no first event.");
      const result = protocol.next(chat).length === 0 ? protocol.outcome(chat) : null;
      return { cast: chat.cast, positions, speeches, decisions: [], result };
    },

    async probe({ actor, topic, remarks }, view, { voice }) {
      if (!voice) return { said: null, held: null };
      const heard = remarks.map(({ speaker, text }) => ({ speaker, text: speaker === null ? `News: ${text}` : text }));
      return poll(buildScene(view, actor, topic, voice, heard), voice);
    },
  };
}
