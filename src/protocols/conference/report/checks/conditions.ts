import { own } from "../../../../core/groups.js";
import { count } from "../../../../report/prose.js";
import { listTerms, type Package } from "../../moves/move.js";
import { isBelowLimit } from "../../rules/briefs.js";
import { capFindings, type Finding } from "../findings/finding.js";
import { quoteTerm } from "../findings/naming.js";
import { listEvents } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import { type ChecklistItem, cannotTell, gradeCheck } from "./check.js";

function getKey(chosen: Package): string {
  return JSON.stringify(Object.entries(chosen).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/**
 * Finds an actor refusing a package that it had said it would sign, with nothing new to move it in between. The
 * opposite change needs no such cause: every actor asks for less as time runs out.
 */
function findReversals({ log, tabled, people }: Proceedings): Finding[] {
  const willing = new Map<string, Set<string>>();
  const found: Finding[] = [];

  function answer(actor: string, chosen: Package, accepts: boolean, where: string): void {
    // The log does not record why a person changes their mind.
    if (people.includes(actor)) return;
    const packages = willing.get(actor) ?? new Set<string>();
    willing.set(actor, packages);
    if (accepts) packages.add(getKey(chosen));
    else if (packages.delete(getKey(chosen))) {
      found.push({
        text: `${actor} refused ${where} a package that it had said it would sign, and no point had moved it since.`,
      });
    }
  }

  for (const event of log) {
    if ("unanswered" in event) continue;
    if (event.type === "polled") {
      answer(event.actor, event.package, event.accepts, "in a straw vote");
      if (event.instead) answer(event.actor, event.instead, true, "");
    } else if (event.type === "voted" && tabled) {
      answer(event.actor, tabled, event.accepts, "at ratification");
    } else if (event.type === "spoke" && (event.move.kind === "offer" || event.move.kind === "endorse")) {
      // An offer with no changes says that the speaker knows of nothing that it would sign.
      const { actor, move } = event;
      if (move.kind === "endorse" || move.changes.length > 0) answer(actor, move.package, true, "");
    } else if (
      event.type === "briefed" ||
      event.type === "trusted" ||
      (event.type === "appraised" && event.appraisals.some(({ weight }) => weight !== 0))
    ) {
      willing.delete(event.actor);
    }
  }
  return found;
}

function findBreaches({ log, scenario, setting, count: counted }: Proceedings): Finding[] {
  if (!counted) return [];
  const terms = listTerms(counted.package);
  // An option that an actor added has no authored score, so a package with one has no authored worth.
  const listed = terms.every(
    ({ topic, option }) => own(scenario.topics.find(({ id }) => id === topic)?.options, option) !== undefined,
  );
  // A limit may have been drawn by seed, or changed by news.
  const briefs = new Map(listEvents(log, "briefed").map(({ actor, brief }) => [actor, brief]));
  return scenario.actors
    .filter(({ name }) => counted.accepted.includes(name))
    .flatMap((authored) => {
      const actor = briefs.get(authored.name) ?? authored;
      const { name, redLines } = actor;
      const crossed = terms.filter(({ topic, option }) => own(redLines, topic)?.includes(option));
      const short = listed && isBelowLimit(actor, scenario.topics, counted.package);
      return [
        ...crossed.map((term) => ({ text: `${name} accepted ${quoteTerm(setting, term)}, across its own red line.` })),
        ...(short ? [{ text: `${name} accepted a package worth less than its walk-away value.` }] : []),
      ];
    });
}

export function checkConditions(proceedings: Proceedings): ChecklistItem {
  const [id, claim] = ["conditions", "Nobody’s conditions for conceding changed without a reason"];
  const votes = listEvents(proceedings.log, "polled").length + listEvents(proceedings.log, "voted").length;
  if (votes === 0) return cannotTell(id, claim, "Nobody has voted on a package.");
  const faults = [...findReversals(proceedings), ...findBreaches(proceedings)];
  const text = `${count(votes, "vote")} on packages, compared with each voter’s earlier offers, red lines and walk-away value.`;
  return gradeCheck(id, claim, faults.length === 0, [{ text }, ...capFindings(faults)]);
}
