import { count, quoted } from "../../../../report/prose.js";
import { compromiseTitle, listCompromises } from "../findings/compromises.js";
import { capped, examples } from "../findings/finding.js";
import { capitulationWords } from "../findings/outcome.js";
import { buildSides } from "../record/positions.js";
import type { Proceedings } from "../record/proceedings.js";
import { type Checklist, type ChecklistItem, cannotTell, checklist, verdict } from "./check.js";

function conflict({ setting, positions, speeches, count: counted }: Proceedings): ChecklistItem {
  const [id, claim] = ["conflict", "There was a real conflict, with opposed first positions and challenges"];
  const divided = setting.topics
    .map(({ id: topic, question }) => ({
      question,
      sides: new Set(buildSides(positions.first, topic).values()).size,
      challenges: speeches.filter(({ move }) => move.kind === "challenge" && move.topic === topic),
    }))
    .filter(({ sides }) => sides > 1);
  const real = divided.some(({ challenges }) => challenges.length > 0);
  if (!real && !counted) return cannotTell(id, claim, "None so far, but the talks have not ended.");
  const evidence = divided.map(({ question, sides, challenges }) => ({
    text: `${quoted(question)} opened with ${sides} sides, and drew ${count(challenges.length, "challenge")}.`,
    speeches: examples(challenges),
  }));
  const none = [{ text: "No topic opened with opposed positions." }];
  return verdict(id, claim, real, divided.length > 0 ? capped(evidence) : none);
}

function compromise(proceedings: Proceedings): ChecklistItem {
  const [id, claim] = ["compromise", "A compromise was reached, and its terms were spoken"];
  const spoken = listCompromises(proceedings).filter(
    ({ kind, inDeal }) => kind === "trade" || (kind === "endorsement" && inDeal),
  );
  if (spoken.length === 0 && !proceedings.count) {
    return cannotTell(id, claim, "None so far, but the talks have not ended.");
  }
  const evidence = spoken.map((each) => ({
    text: `${compromiseTitle(each)}. ${each.gave} ${each.got} ${each.fate}`,
    speeches: each.quotation ? [each.quotation.speech] : [],
  }));
  const none = proceedings.deal
    ? "The deal passed, but nobody accepted a trade or said what they gave for what."
    : "Nobody accepted a trade, and no package passed.";
  return verdict(id, claim, spoken.length > 0, spoken.length > 0 ? capped(evidence) : [{ text: none }]);
}

function capitulation(proceedings: Proceedings): ChecklistItem {
  const [id, claim] = [
    "capitulation",
    "Every signer kept a first position, or had a trade or a reason for leaving them",
  ];
  if (!proceedings.count) return cannotTell(id, claim, "The talks have not reached a vote.");
  const named = capitulationWords(proceedings);
  return verdict(id, claim, named === undefined, [{ text: named ?? "Nobody gave up everything for nothing." }]);
}

/** Whether the room disagreed, and then bargained aloud. */
export function convergence(proceedings: Proceedings): Checklist {
  return checklist("Convergence", [conflict(proceedings), compromise(proceedings), capitulation(proceedings)]);
}
