import { count, quoted } from "../../../../report/prose.js";
import { isCounteroffer } from "../../moves/offer.js";
import { listCompromises, writeCompromiseTitle } from "../findings/compromises.js";
import { capFindings, type Finding, listExamples } from "../findings/finding.js";
import { describeCapitulation } from "../findings/outcome.js";
import { getSides } from "../record/positions.js";
import type { Proceedings } from "../record/proceedings.js";
import type { ReportedSpeech } from "../record/speeches.js";
import { buildChecklist, type Checklist, type ChecklistItem, cannotTell, gradeCheck } from "./check.js";

/** A free actor also attacks a position by refusing a trade for it, or by a counteroffer. */
function isChallenge({ move, inReply }: ReportedSpeech, topic: string): boolean {
  if (move.kind === "challenge") return move.topic === topic;
  if (move.kind === "decline") return inReply === true && move.give.topic === topic;
  return (
    inReply === true && move.kind === "offer" && !move.opening && move.changes.some((term) => term.topic === topic)
  );
}

/** Besides trades and endorsements, free actors bargain by riders and counteroffers. */
function listBargains({ deal, count: counted, riders, moves }: Proceedings): Finding[] {
  const isSigner = (actor: string): boolean => deal !== undefined && counted?.accepted.includes(actor) === true;
  const won = riders.flatMap(({ id, actor, fate, speech }) =>
    fate === "tabled" && speech && isSigner(actor)
      ? [{ text: `The deal has rider ${id}, from ${actor}.`, speeches: [speech] }]
      : [],
  );
  const countered = moves.filter(
    ({ actor, move, inReply }) =>
      inReply && isSigner(actor) && move.kind === "offer" && !move.opening && isCounteroffer(move),
  );
  const text = `The signers made ${count(countered.length, "counteroffer")} on the way to the deal.`;
  return [...won, ...(countered.length > 0 ? [{ text, speeches: listExamples(countered) }] : [])];
}

function checkConflict({ setting, positions, moves, isOver }: Proceedings): ChecklistItem {
  const [id, claim] = ["conflict", "There was a real conflict, with opposed first positions and challenges"];
  const divided = setting.topics
    .map(({ id: topic, question }) => ({
      question,
      sides: new Set(getSides(positions.first, topic).values()).size,
      challenges: moves.filter((speech) => isChallenge(speech, topic)),
    }))
    .filter(({ sides }) => sides > 1);
  const real = divided.some(({ challenges }) => challenges.length > 0);
  if (!real && !isOver) return cannotTell(id, claim, "None so far, but the talks have not ended.");
  const evidence = divided.map(({ question, sides, challenges }) => ({
    text: `${quoted(question)} opened with ${sides} sides, and drew ${count(challenges.length, "challenge")}.`,
    speeches: listExamples(challenges),
  }));
  const none = [{ text: "No topic opened with opposed positions." }];
  return gradeCheck(id, claim, real, divided.length > 0 ? capFindings(evidence) : none);
}

function checkCompromise(proceedings: Proceedings): ChecklistItem {
  const [id, claim] = ["compromise", "A compromise was reached, and its terms were spoken"];
  const spoken = listCompromises(proceedings).filter(
    ({ kind, inDeal }) => kind === "trade" || (kind === "endorsement" && inDeal),
  );
  if (spoken.length === 0 && !proceedings.isOver) {
    return cannotTell(id, claim, "None so far, but the talks have not ended.");
  }
  const told = spoken.map((each) => ({
    text: `${writeCompromiseTitle(each)}. ${each.gave} ${each.got} ${each.fate}`,
    speeches: each.quotation ? [each.quotation.speech] : [],
  }));
  const evidence = [...told, ...listBargains(proceedings)];
  const none = proceedings.deal
    ? "The deal passed, but nobody accepted a trade or said what they gave for what."
    : "Nobody accepted a trade, and no package passed.";
  return gradeCheck(id, claim, evidence.length > 0, evidence.length > 0 ? capFindings(evidence) : [{ text: none }]);
}

function checkCapitulation(proceedings: Proceedings): ChecklistItem {
  const [id, claim] = [
    "capitulation",
    "Every signer kept a first position, or had a trade or a reason for leaving them",
  ];
  if (!proceedings.isOver) return cannotTell(id, claim, "The talks have not reached a vote.");
  const named = describeCapitulation(proceedings);
  return gradeCheck(id, claim, named === undefined, [{ text: named ?? "Nobody gave up everything for nothing." }]);
}

/** Whether the room disagreed, and then bargained aloud. */
export function checkConvergence(proceedings: Proceedings): Checklist {
  // Free actors who part with no deal owe nobody a compromise.
  const hasParted = proceedings.isOver && !proceedings.deal && proceedings.speeches.some(({ inReply }) => inReply);
  return buildChecklist("Convergence", [
    checkConflict(proceedings),
    ...(hasParted ? [] : [checkCompromise(proceedings)]),
    checkCapitulation(proceedings),
  ]);
}
