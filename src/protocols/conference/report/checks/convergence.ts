import { count, quoted } from "../../../../report/prose.js";
import { listCompromises, writeCompromiseTitle } from "../findings/compromises.js";
import { capFindings, listExamples } from "../findings/finding.js";
import { describeCapitulation } from "../findings/outcome.js";
import { getSides } from "../record/positions.js";
import type { Proceedings } from "../record/proceedings.js";
import { buildChecklist, type Checklist, type ChecklistItem, cannotTell, gradeCheck } from "./check.js";

function checkConflict({ setting, positions, speeches, count: counted }: Proceedings): ChecklistItem {
  const [id, claim] = ["conflict", "There was a real conflict, with opposed first positions and challenges"];
  const divided = setting.topics
    .map(({ id: topic, question }) => ({
      question,
      sides: new Set(getSides(positions.first, topic).values()).size,
      challenges: speeches.filter(({ move }) => move.kind === "challenge" && move.topic === topic),
    }))
    .filter(({ sides }) => sides > 1);
  const real = divided.some(({ challenges }) => challenges.length > 0);
  if (!real && !counted) return cannotTell(id, claim, "None so far, but the talks have not ended.");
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
  if (spoken.length === 0 && !proceedings.count) {
    return cannotTell(id, claim, "None so far, but the talks have not ended.");
  }
  const evidence = spoken.map((each) => ({
    text: `${writeCompromiseTitle(each)}. ${each.gave} ${each.got} ${each.fate}`,
    speeches: each.quotation ? [each.quotation.speech] : [],
  }));
  const none = proceedings.deal
    ? "The deal passed, but nobody accepted a trade or said what they gave for what."
    : "Nobody accepted a trade, and no package passed.";
  return gradeCheck(id, claim, spoken.length > 0, spoken.length > 0 ? capFindings(evidence) : [{ text: none }]);
}

function checkCapitulation(proceedings: Proceedings): ChecklistItem {
  const [id, claim] = [
    "capitulation",
    "Every signer kept a first position, or had a trade or a reason for leaving them",
  ];
  if (!proceedings.count) return cannotTell(id, claim, "The talks have not reached a vote.");
  const named = describeCapitulation(proceedings);
  return gradeCheck(id, claim, named === undefined, [{ text: named ?? "Nobody gave up everything for nothing." }]);
}

/** Whether the room disagreed, and then bargained aloud. */
export function checkConvergence(proceedings: Proceedings): Checklist {
  return buildChecklist("Convergence", [
    checkConflict(proceedings),
    checkCompromise(proceedings),
    checkCapitulation(proceedings),
  ]);
}
