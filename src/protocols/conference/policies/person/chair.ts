import type { Cue } from "../../../../core/person.js";
import { seeded } from "../../../../core/random.js";
import { isPass } from "../../../../mind/person.js";
import { topicById } from "../../../../mind/topic.js";
import type { ChairMove } from "../../moves/move.js";
import { decideChairMove, writeSummary } from "../../rules/chair.js";
import { writeChairWords } from "../../rules/chair-words.js";
import type { ConferenceEvent } from "../../rules/events.js";
import { mostBacked } from "../../rules/room.js";
import type { Conference } from "../../rules/state.js";
import { getTopicAllowance } from "../../rules/turn-allowance.js";
import { describeRoom } from "./briefing.js";
import { toPackage } from "./moves.js";
import { understand } from "./understand.js";

/** What else the rules allow a chair after a round on a topic. */
function afterRound(view: Conference, target: string | undefined, id: string): ChairMove[] {
  const { room, least } = view;
  const topic = topicById(room.topics, id);
  const summary = writeSummary(view, topic);
  if (room.round.round >= room.setting.rounds || getTopicAllowance(room).turns === 0) return [summary];
  const option = mostBacked(room, topic);
  return [
    ...(target ? [{ kind: "provoke", topic: id, option, target, because: "quiet" } as const] : []),
    { kind: "continue", topic: id },
    { kind: "link", topic: id },
    ...(room.round.round >= (least[id] ?? 1) ? [summary] : []),
  ];
}

/** A person in the chair is told what the procedure suggests, and may close or prolong a topic and write the drafts. */
export function chairCue(view: Conference): Cue<ConferenceEvent> {
  const { room } = view;
  const { chair, title, situation, seats } = room.setting;
  const advised = decideChairMove(view, seeded(room.chairMoves, "advice"));
  const wordsOf = (move: ChairMove): string => writeChairWords(room, move) || "Another round.";
  return {
    question: `Your clerk suggests: “${wordsOf(advised)}”`,
    ...describeRoom(room),
    brief: [
      `You are ${chair.name}, in the chair at "${title}". ${situation}`,
      ...seats.map(({ name, stance }) => `- ${name}: ${stance}`),
    ],
    help: [
      "Say pass to read that out, or speak in your own words.",
      "Name an actor to have them attack the leading option. Name terms to change a draft.",
    ],
    async read(typed, voice) {
      const understood = await understand(typed, chair.name, room, voice);
      if (typeof understood === "string") return understood;
      const { meaning, speech, by } = understood;
      const terms = toPackage([...meaning.offered, ...meaning.required]);
      const others =
        "package" in advised
          ? [{ ...advised, package: { ...advised.package, ...terms } }]
          : "topic" in advised && advised.kind !== "introduce"
            ? afterRound(view, meaning.target, advised.topic)
            : [];
      const first = others.filter(
        (move) => move.kind === "provoke" || ("package" in move && Object.keys(terms).length > 0),
      );
      const moves = meaning.passes ? [advised] : [...first, advised, ...others];
      const guessed = !(by === "menu" && first.length > 0) && new Set(moves.map(wordsOf)).size > 1;
      return moves.map((move) => ({
        guessed,
        words: `“${wordsOf(move)}”`,
        events: [
          {
            type: "chaired",
            audience: "all",
            actor: chair.name,
            move,
            text: isPass(speech) ? writeChairWords(room, move) : speech,
            wording: "person",
          },
        ],
      }));
    },
  };
}
