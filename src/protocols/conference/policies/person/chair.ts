import type { Cue } from "../../../../core/person.js";
import { seeded } from "../../../../core/random.js";
import { findNames, isPass, namesOnly } from "../../../../mind/person.js";
import { topicById } from "../../../../mind/topic.js";
import type { ChairMove } from "../../moves/move.js";
import { decideChairMove, writeSummary } from "../../rules/chair.js";
import { writeChairWords } from "../../rules/chair-words.js";
import type { ConferenceEvent } from "../../rules/events.js";
import { mostBacked } from "../../rules/room.js";
import type { Conference } from "../../rules/state.js";
import { getTopicAllowance } from "../../rules/turn-allowance.js";
import { describeRoom } from "./briefing.js";
import { bareTerms, choicesAmong, findTerms } from "./terms.js";

/** What else the rules allow a chair after a round on a topic. */
function afterRound(view: Conference, typed: string, id: string): ChairMove[] {
  const { room, least } = view;
  const topic = topicById(room.topics, id);
  const summary = writeSummary(view, topic);
  if (room.round.round >= room.setting.rounds || getTopicAllowance(room).turns === 0) return [summary];
  const seats = room.setting.seats.map(({ name }) => name);
  const option = mostBacked(room, topic);
  return [
    ...findNames(typed, seats).map(
      (target): ChairMove => ({ kind: "provoke", topic: id, option, target, because: "quiet" }),
    ),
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
    read(typed) {
      const { terms, problem } = findTerms(typed, room.topics);
      if (problem && "package" in advised) return problem;
      const others =
        "package" in advised
          ? choicesAmong(terms).map((choice) => ({ ...advised, package: { ...advised.package, ...choice } }))
          : "topic" in advised && advised.kind !== "introduce"
            ? afterRound(view, typed, advised.topic)
            : [];
      const isBare =
        "package" in advised
          ? bareTerms(typed, room.topics).length > 0
          : namesOnly(
              typed,
              [],
              seats.map(({ name }) => name),
            );
      const first = others.filter((move) => ("package" in move && isBare) || move.kind === "provoke");
      const moves = isPass(typed) ? [advised] : [...first, advised, ...others];
      const guessed = !(isBare && first.length > 0) && new Set(moves.map(wordsOf)).size > 1;
      return moves.map((move) => ({
        guessed,
        words: `“${wordsOf(move)}”`,
        events: [
          {
            type: "chaired",
            audience: "all",
            actor: chair.name,
            move,
            text: isPass(typed) ? writeChairWords(room, move) : typed,
            wording: "person",
          },
        ],
      }));
    },
  };
}
