import { list } from "../../../../report/prose.js";
import { listTerms } from "../../moves/move.js";
import { getSides } from "../record/positions.js";
import type { Proceedings } from "../record/proceedings.js";
import { listTrades } from "./compromises.js";
import { listCounteroffers } from "./dissent.js";
import { capFindings, type Finding } from "./finding.js";
import { listInputs } from "./inputs.js";
import { quoteTerm, quoteTerms } from "./naming.js";

function listReluctantSigners({ deal, count, positions, setting }: Proceedings): Finding[] {
  if (!deal || !count) return [];
  return listTerms(deal).flatMap((term) => {
    const sides = getSides(positions.last, term.topic);
    const reluctant = count.accepted.filter((actor) => (sides.get(actor) ?? term.option) !== term.option);
    const text = `Ask whether ${list(reluctant, 6)} would really accept ${quoteTerm(setting, term)}, having stood for something else.`;
    return reluctant.length > 0 ? [{ text }] : [];
  });
}

/** What would change the answer, and what to check with real people. It draws only on the public record. */
export function listNextSteps(proceedings: Proceedings): Finding[] {
  const { setting, isOver } = proceedings;
  const offers = listCounteroffers(proceedings).map(({ actor, changes, speech }) => ({
    text: `${actor} offered to sign with ${quoteTerms(setting, changes)}. Find out what that would cost the others.`,
    speeches: speech ? [speech.number] : [],
  }));
  const trades = listTrades(proceedings)
    .filter(({ withdrawal }) => !withdrawal)
    .map(({ actor, partner, speech }) => ({
      text: `Check that ${actor} and ${partner} could each deliver their half of the trade.`,
      speeches: [speech.number],
    }));
  const doubted = listInputs(proceedings).flatMap(({ owner, doubtful }) => (doubtful.length > 0 ? [owner] : []));
  return [
    ...(isOver ? [] : [{ text: "Play the run to its vote: any position here may still change." }]),
    ...capFindings(offers, 5),
    ...capFindings(listReluctantSigners(proceedings), 5),
    ...capFindings(trades, 3),
    ...(doubted.length > 0 ? [{ text: `Confirm the doubtful inputs for ${list(doubted, 6)}, and run again.` }] : []),
    { text: "Run it on other seeds. An outcome that does not recur may be chance." },
  ];
}
