import type { Reading, Readings } from "../../../../core/person.js";
import { choseByHand } from "../../../../mind/person.js";
import { splitWords } from "../../../../mind/text.js";
import type { Move } from "../../moves/index.js";
import { keepsMandate } from "../../moves/lookup.js";
import { isCounteroffer } from "../../moves/offer.js";
import { phrase } from "../../moves/phrase.js";
import { openTrade, saidBy } from "../../moves/talks.js";
import { sayPlainly } from "../../moves/words.js";
import type { ConferenceEvent } from "../../rules/events.js";
import { explainMandate, packageWords, worthWords } from "./briefing.js";
import { type Meaning, TALK } from "./meaning.js";
import { type Made, makeMoves, type Speaking } from "./moves.js";
import { findTerms } from "./terms.js";
import type { Understood } from "./understand.js";

/** Fewer words than this, if they were read as no move, were more likely a yes or a no that was missed. */
const WORDS_IN_A_REMARK = 5;

/** Any kind that is not named here is confirmed, so a new kind of move is too. */
function isHarmless(move: Move, { mind, room }: Speaking): boolean {
  if (move.kind === "argue" || move.kind === "challenge" || move.kind === "support") {
    return saidBy(room, mind.actor.name, move.topic) === move.option;
  }
  return ["ask", "answer", "dodge", "comment", "pass"].includes(move.kind);
}

function describeMove(move: Move, { room }: Made, speaking: Speaking): string {
  const { mind } = speaking;
  if (move.kind === "offer" && !isCounteroffer(move)) return "You refuse what is on the table.";
  if (move.kind === "offer" || move.kind === "endorse") {
    const verb = move.kind === "offer" && move.changes.length > 0 ? "offer" : "accept";
    return `You ${verb} ${packageWords(room, move.package, move.riders)}. ${worthWords(mind, move.package)}`;
  }
  if (move.kind === "rider") return `You propose rider ${move.id}: “${move.words}”.`;
  if (move.kind === "ask") return `You put a question to ${move.target}.`;
  if (move.kind === "answer") return `You answer ${move.target}.`;
  if (move.kind === "promise") return "You give your word.";
  if (move.kind === "threaten") return "You make a threat.";
  if (move.kind === "leave") return "You walk out for good, and sign nothing.";
  if (move.kind === "comment" || (move.kind === "argue" && isHarmless(move, speaking))) {
    const stand = move.kind === "argue" && room.round.topic !== null;
    return stand ? `You hold to ${phrase(room.topics, move)}.` : "You say that, and offer nothing new.";
  }
  return `“${sayPlainly(room.topics, move)}”`;
}

/** The reading of a meaning, or why the rules or the person's mandate forbid its moves. */
function buildReading(meaning: Meaning, speaking: Speaking, isSilent: boolean): Reading<ConferenceEvent> | string {
  const made = makeMoves(meaning, speaking);
  if (typeof made === "string") return made;
  const { mind } = speaking;
  const [move = { kind: "pass" } as const, ...also] = made.moves;
  const barred = made.moves.find((each) => !isHarmless(each, speaking) && !keepsMandate(mind, each));
  if (barred) return explainMandate(mind, made.room, "package" in barred ? barred.package : undefined);
  const text = isSilent ? made.moves.map((each) => sayPlainly(made.room.topics, each)).join(" ") : speaking.speech;
  const argues = made.moves.some((each) => "point" in each) ? " Your words count as an argument." : "";
  const spoke = { type: "spoke", audience: "all", actor: mind.actor.name, move, text, wording: "person" } as const;
  return {
    words: made.moves.map((each) => describeMove(each, made, speaking)).join(" ") + argues,
    harmless: made.moves.every((each) => isHarmless(each, speaking)),
    events: [choseByHand(mind.actor, move), { ...spoke, ...(also.length > 0 && { also }) }],
  };
}

/** Whether words that were read as binding nobody may have been meant to. */
function isDoubtful({ meaning, by }: Understood, { room, speech }: Speaking): boolean {
  if (by !== "model") return by === "nobody";
  const { opposed, offered, others } = meaning;
  const isUnread = ({ topic }: { topic: string }): boolean =>
    ![...opposed, ...offered].some((it) => it.topic === topic);
  const isShort = others.length === 0 && splitWords(speech).length < WORDS_IN_A_REMARK;
  return isShort || findTerms(speech, room.topics).terms.some(isUnread);
}

/** The reading of a speech, and after it the ways to say the same words without that move. */
export function readSpeech(understood: Understood, speaking: Speaking): Readings<ConferenceEvent> {
  const { meaning, by } = understood;
  const { room } = speaking;
  const isSilent = meaning.passes === true && !understood.isOwnWords;
  const read = (...meanings: Meaning[]): Reading<ConferenceEvent>[] =>
    meanings.map((each) => buildReading(each, speaking, isSilent)).filter((each) => typeof each !== "string");
  const confirmed = (reading: Reading<ConferenceEvent>): Reading<ConferenceEvent> => ({ ...reading, harmless: false });

  if (openTrade(room) && meaning.accepts === undefined) {
    return read({ ...meaning, accepts: false }, { ...meaning, accepts: true }).map((each) => ({
      ...each,
      guessed: true,
    }));
  }
  const isOnDraft = room.round.topic === null && room.draft !== null && !openTrade(room);
  const refusal = { ...TALK, accepts: false };
  // A bare no repeats the person's last offer. Passing must always be open, even to somebody who can sign nothing.
  if (isOnDraft && by === "menu" && (meaning.passes || meaning.accepts === false)) {
    const again = read({ ...TALK, passes: true });
    const accepts = again[0]?.events.some((event) => event.type === "spoke" && event.move.kind === "endorse");
    return [...(accepts && !meaning.passes ? [] : again), ...read(refusal)];
  }
  const first = buildReading(meaning, speaking, isSilent);
  const plain = read(openTrade(room) ? refusal : TALK).map(confirmed);
  if (typeof first === "string") {
    if (meaning.passes) return plain;
    // The fault may be the model's, so the words can still be said.
    return by === "model"
      ? plain.map((each) => ({ ...each, guessed: true, words: `${first} Without that move: ${each.words}` }))
      : first;
  }
  if (by === "nobody") return [{ ...confirmed(first), words: `No move. ${first.words}` }];
  if (first.harmless) return [isDoubtful(understood, speaking) ? confirmed(first) : first];
  return by === "model" ? [first, ...plain] : [first];
}
