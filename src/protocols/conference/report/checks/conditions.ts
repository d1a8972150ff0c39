import { own } from "../../../../core/groups.js";
import { count } from "../../../../report/prose.js";
import { listTerms, type Package } from "../../moves/move.js";
import { isCounteroffer } from "../../moves/offer.js";
import { isBelowLimit } from "../../rules/briefs.js";
import { listMoves } from "../../rules/events.js";
import type { Brief } from "../../schema.js";
import { capFindings, type Finding } from "../findings/finding.js";
import { quoteTerm } from "../findings/naming.js";
import { listEvents } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import { type ChecklistItem, cannotTell, gradeCheck } from "./check.js";

function getKey(chosen: Package, riders: readonly string[]): string {
  return JSON.stringify([Object.entries(chosen).sort(([a], [b]) => (a < b ? -1 : 1)), riders.toSorted()]);
}

/**
 * Finds an actor refusing a package that it had said it would sign, with nothing new to move it in between. The
 * opposite change needs no such cause: every actor asks for less as time runs out.
 */
function findReversals({ log, tabled, people, setting, count: counted }: Proceedings): Finding[] {
  const isDirect = setting.chair.absent === true;
  const willing = new Map<string, Set<string>>();
  const found: Finding[] = [];

  let attached: readonly string[] = [];

  function answer(actor: string, chosen: Package, accepts: boolean, where: string, riders = attached): void {
    // The log does not record why a person changes their mind.
    if (people.includes(actor)) return;
    const packages = willing.get(actor) ?? new Set<string>();
    willing.set(actor, packages);
    if (accepts) packages.add(getKey(chosen, riders));
    else if (packages.delete(getKey(chosen, riders))) {
      found.push({
        text: `${actor} refused ${where} a package that they had said they would sign, and no point had moved them since.`,
      });
    }
  }

  for (const event of log) {
    if ("unanswered" in event) continue;
    if (event.type === "chaired" && "package" in event.move) {
      attached = event.move.riders ?? (isDirect ? (counted?.riders ?? []) : attached);
    } else if (event.type === "polled") {
      answer(event.actor, event.package, event.accepts, "in a straw vote");
      if (event.instead) answer(event.actor, event.instead, true, "", event.insteadRiders);
    } else if (event.type === "voted" && tabled) {
      answer(event.actor, tabled, event.accepts, "at ratification");
    } else if (event.type === "spoke") {
      for (const move of listMoves(event)) {
        const wouldSign = move.kind === "endorse" || (move.kind === "offer" && isCounteroffer(move));
        if (wouldSign) answer(event.actor, move.package, true, "", move.riders ?? []);
      }
    } else if (
      event.type === "briefed" ||
      event.type === "trusted" ||
      event.type === "revalued" ||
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
  // A rider counts for what its signer last said that it was worth.
  function withRiders(actor: Brief): Brief {
    const values = listEvents(log, "revalued").filter((each) => each.actor === actor.name);
    const added = (counted?.riders ?? []).map((id) => {
      return { when: {}, add: values.findLast(({ item }) => "rider" in item && item.rider === id)?.points ?? 0 };
    });
    return { ...actor, adjust: [...(actor.adjust ?? []), ...added] };
  }
  return scenario.actors
    .filter(({ name }) => counted.accepted.includes(name))
    .flatMap((authored) => {
      const actor = briefs.get(authored.name) ?? authored;
      const { name, redLines } = actor;
      const crossed = terms.filter(({ topic, option }) => own(redLines, topic)?.includes(option));
      const short = listed && isBelowLimit(withRiders(actor), scenario.topics, counted.package);
      return [
        ...crossed.map((term) => ({
          text: `${name} accepted ${quoteTerm(setting, term)}, across their own red line.`,
        })),
        ...(short ? [{ text: `${name} accepted a package worth less than their walk-away value.` }] : []),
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
