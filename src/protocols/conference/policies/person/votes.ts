import type { Reading, Readings } from "../../../../core/person.js";
import { withinMandate } from "../../../../mind/mandate.js";
import type { Mind } from "../../../../mind/mind.js";
import { choseByHand } from "../../../../mind/person.js";
import { type Package, samePackage } from "../../moves/move.js";
import type { ConferenceEvent } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import { explainMandate, packageWords, worthWords } from "./briefing.js";
import type { Meaning } from "./meaning.js";
import { toPackage } from "./moves.js";
import type { Understood } from "./understand.js";

type VoteKind = "polled" | "voted";

/** A yes, a no, or undefined for words that are neither. A yes with a condition is no yes. */
export function findAnswer({ accepts, conditions, required, opposed, riders }: Meaning): boolean | undefined {
  if (accepts === undefined && opposed.length > 0) return false;
  return accepts && conditions.length + required.length + riders.length > 0 ? undefined : accepts;
}

function buildVote(
  type: VoteKind,
  { speech, isOwnWords }: Understood,
  { mind, room }: { mind: Mind; room: Room },
  accepts: boolean,
  instead?: Package,
): Reading<ConferenceEvent> | string {
  const draft = room.draft ?? {};
  const signed = instead ?? (accepts ? draft : undefined);
  if (signed && !withinMandate(mind.actor, signed)) return explainMandate(mind, room, signed);
  const about = instead ?? draft;
  const verb = instead ? "refuse, and would sign" : accepts ? "accept" : "refuse";
  const cast = { audience: "all", actor: mind.actor.name, accepts, ...(isOwnWords && { text: speech }) } as const;
  return {
    words: `You ${verb} ${packageWords(room, about, room.attached)}. ${worthWords(mind, about)}`,
    events: [
      choseByHand(mind.actor, { kind: "vote", accepts } as const),
      type === "voted" ? { type, ...cast } : { type, ...cast, package: draft, ...(instead && { instead }) },
    ],
  };
}

/** A straw vote may name the terms with which the person would sign. Words go on the record with the vote. */
export function readVote(type: VoteKind, understood: Understood, mind: Mind, room: Room): Readings<ConferenceEvent> {
  const { meaning, by } = understood;
  const draft = room.draft ?? {};
  const asked = { ...draft, ...toPackage([...meaning.offered, ...meaning.required]) };
  const isCounter = !samePackage(asked, draft);
  const answer = isCounter ? (type === "polled" ? false : undefined) : findAnswer(meaning);
  const vote = (accepts: boolean, instead?: Package): Reading<ConferenceEvent> | string =>
    buildVote(type, understood, { mind, room }, accepts, instead);
  const either = [vote(false), vote(true)].filter((each) => typeof each !== "string");
  const first = answer === undefined ? undefined : vote(answer, isCounter ? asked : undefined);
  if (by !== "model") {
    if (first === undefined) return "That was not read as a vote. Answer with yes or no alone.";
    return typeof first === "string" ? first : [first];
  }
  if (typeof first === "object") return [first, ...either];
  const doubt = first ?? "A vote is a plain yes or no, and carries no condition.";
  return either.map((each, at) => ({
    ...each,
    guessed: true,
    words: at === 0 ? `${doubt} ${each.words}` : each.words,
  }));
}
