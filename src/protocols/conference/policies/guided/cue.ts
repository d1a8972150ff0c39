import { frameTask } from "../../../../mind/framing.js";
import type { Mind } from "../../../../mind/mind.js";
import { contentWords, overlap, splitSentences } from "../../../../mind/text.js";
import type { Move } from "../../moves/index.js";
import { saidBy } from "../../moves/talks.js";
import { sayPlainly } from "../../moves/words.js";
import type { HeardRemark, Room } from "../../rules/room.js";
import { DOUBTS, GREETINGS, type RESPONSES, type ResponseOrder } from "./response-lessons.js";

/** Of a longer speech, the next speaker is shown the end, where a question or a demand usually stands. */
const MOST_CHARACTERS_HEARD = 600;

/** The one question that a guided actor asks. */
export const WHAT_IS_KNOWN = "What do you know about this that we have not heard?";

/** What a speech responds to before it makes its move, and how. */
export interface Cue extends ResponseOrder {
  readonly way: keyof typeof RESPONSES;
}

export function findCue(mind: Mind, room: Room, move: Move): Cue | undefined {
  if (move.kind === "concede" && move.point) {
    return { way: "concede", actor: move.persuader ?? "The news", text: move.point.text };
  }
  const asked = room.questions.findLast(({ target }) => target === mind.actor.name);
  // The move's own point is the answer. Asked for more, a small model would invent it.
  if (asked?.words === WHAT_IS_KNOWN) return undefined;
  const question = room.remarks.findLast(({ actor }) => actor === asked?.actor);
  if (question) {
    return { way: "answer", actor: question.actor, text: keepEnd(question.text), view: sayPlainly(room.topics, move) };
  }
  const remark = findRemark(mind, room, move);
  const response = remark && chooseResponse(mind, room, move, remark);
  return remark && response && { ...response, actor: remark.actor, text: readGist(room, remark) };
}

/** The last speech for an option by the one whom the move addresses, or else the last on its subject since the actor spoke. */
function findRemark({ actor }: Mind, room: Room, move: Move): HeardRemark | undefined {
  if ("target" in move) {
    return room.remarks.findLast((remark) => remark.actor === move.target && remark.move && "option" in remark.move);
  }
  const unanswered = room.remarks.slice(room.remarks.findLastIndex((remark) => remark.actor === actor.name) + 1);
  if (!("option" in move)) return unanswered.at(-1)?.move && unanswered.at(-1);
  return unanswered.findLast(({ move: theirs }) => theirs && "option" in theirs && theirs.topic === move.topic);
}

/** The answer to a trade says its terms again, and one who gives way unpersuaded gives its own reason. They need no more. */
function chooseResponse(
  mind: Mind,
  room: Room,
  move: Move,
  { actor, move: theirs }: HeardRemark,
): Pick<Cue, "way" | "how"> | undefined {
  const acknowledge = { way: "acknowledge" } as const;
  const oppose = (turn: number): Pick<Cue, "way" | "how"> =>
    frameTask<Pick<Cue, "way" | "how">>(mind, { way: "doubt", how: DOUBTS[turn % DOUBTS.length] }, acknowledge);
  if (move.kind === "trade") return acknowledge;
  // An answer to a draft has no detail to brush aside, so it gets the first.
  if (move.kind === "endorse") return theirs?.kind === "offer" ? oppose(0) : undefined;
  if (move.kind === "offer") return theirs && "package" in theirs ? acknowledge : undefined;
  if (move.kind === "concede" || !("option" in move) || !theirs || !("option" in theirs)) return undefined;
  if (theirs.topic !== move.topic) return undefined;
  const isAlly = saidBy(room, actor, move.topic) === move.option;
  // They have changed sides since they said it.
  if (isAlly !== (theirs.option === move.option)) return undefined;
  if (theirs.kind === "concede") return { way: "greet", how: isAlly ? GREETINGS.welcome : GREETINGS.regret };
  return isAlly ? { way: "agree" } : oppose(room.turns);
}

/** A speech is shown as its point, or as its demand if it made none. Its own response would be taken for the subject. */
function readGist({ topics }: Room, { move, text }: HeardRemark): string {
  if (move && (move.kind === "concede" || "package" in move)) return sayPlainly(topics, move);
  const point = move && "point" in move ? move.point?.text : undefined;
  if (move && "option" in move && point === undefined) return keepEnd(splitSentences(text).at(-1) ?? "");
  return point !== undefined && overlap(contentWords(point), contentWords(text)) >= 0.5 ? point : keepEnd(text);
}

function keepEnd(text: string): string {
  return (
    splitSentences(text).reduceRight(
      (end, sentence) => (end.length + sentence.length < MOST_CHARACTERS_HEARD ? `${sentence} ${end}`.trimEnd() : end),
      "",
    ) || text.slice(-MOST_CHARACTERS_HEARD)
  );
}
