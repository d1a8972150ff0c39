import type { SeatDebrief } from "../../../core/board.js";
import { type Aim, findPlan, listHints, PLAN_PARTS, type PlanPart } from "../../../core/person.js";
import { ROUNDING } from "../../../mind/mandate.js";
import { count, quoted } from "../../../report/prose.js";
import { listTerms, type Package } from "../moves/move.js";
import { type Finding, offerInstead } from "./finding.js";
import { listOffers, type Play } from "./turns.js";
import { nameTerms, sayOffer } from "./wording.js";

/** How far a package falls short of an aim, on the topics that the aim names. */
function measureGap({ worth }: Play, aim: Aim, choice: Package): number {
  return worth({ ...choice, ...aim.terms }) - worth(choice);
}

function nameMatching(play: Play, aim: Aim, choice: Package): string {
  return nameTerms(
    play,
    listTerms(choice).filter(({ topic }) => topic in aim.terms),
  );
}

/** An opening below the planned one, and the first step past the person's own limit. */
export function findDroppedPlan(play: Play): Finding[] {
  const { opening, limit } = findPlan(play.log, play.name) ?? {};
  const offers = listOffers(play);
  const moments = [
    ...offers.slice(0, 1).map((turn) => ({ aim: opening, turn, terms: turn.ask, what: "opening" })),
    ...play.turns.map((turn) => ({ aim: limit, turn, terms: turn.accepts ? turn.table : turn.ask, what: "limit" })),
  ];
  return ["opening", "limit"].flatMap((part): Finding[] => {
    const { aim, turn, terms } =
      moments.find(
        (each) => each.what === part && each.aim && each.terms && measureGap(play, each.aim, each.terms) > ROUNDING,
      ) ?? {};
    if (!aim || !turn || !terms) return [];
    const planned = { ...terms, ...aim.terms };
    const comment = `With a cool head you wrote down your ${part}: ${quoted(aim.text)}. At the table you went to ${nameMatching(play, aim, terms)}. Change a plan when you have learned something, and never just because the moment is uncomfortable.`;
    const better = { words: sayOffer(play, turn, planned), moves: offerInstead(turn, planned) };
    return [{ kind: "plan-dropped", turn, comment, cost: measureGap(play, aim, terms), ...better }];
  });
}

function describeAim(play: Play, part: PlanPart, aim: Aim): string {
  const terms = part === "opening" ? listOffers(play)[0]?.ask : play.deal;
  const written = `Your ${part}: ${quoted(aim.text)}.`;
  if (!terms) return `${written} ${part === "opening" ? "You named no terms." : "There was no deal."}`;
  const gap = measureGap(play, aim, terms);
  if (Number.isNaN(gap) || listTerms(aim.terms).length === 0) return written;
  const [kept, missed] = {
    target: ["You reached it", "You fell short of it"],
    limit: ["You stayed within it", "You went past it"],
    opening: ["You opened as high", "You opened lower"],
  }[part];
  return `${written} ${gap > ROUNDING ? missed : kept}, with ${nameMatching(play, aim, terms)}.`;
}

/** The plan against what happened, and the hints that were taken. */
export function describePreparation(play: Play): SeatDebrief["sections"] {
  const { log, name, turns } = play;
  const plan = findPlan(log, name);
  const aims = PLAN_PARTS.flatMap((part) => (plan?.[part] ? [describeAim(play, part, plan[part])] : []));
  const hints = listHints(log, name).map(({ seq, text }) => {
    const turn = turns.find((each) => each.seq > seq);
    return turn ? `Before turn ${turn.number}: ${text}` : text;
  });
  return [
    { heading: "Your plan", lines: aims },
    { heading: `You asked for ${count(hints.length, "hint")}`, lines: hints },
  ].filter(({ lines }) => lines.length > 0);
}
