import { samePackage } from "../moves/move.js";
import { type Finding, offerInstead } from "./finding.js";
import { type Heard, setsCondition } from "./questions.js";
import { findEasiestAsk, findFreeGain } from "./stakes.js";
import { listOffers, measureTheirMove, type Play } from "./turns.js";
import { nameOthers, namePackage, nameTerms, sayOffer, sayTrade, splitChanges } from "./wording.js";

/** Shares of what there was to win. Below them a teacher would let the matter pass. */
export const SHARES = { anchor: 0.75, step: 0.08, gift: 0.25, still: 0.03, trade: 0.2, early: 0.4 };

/** After this share of the time, to close is no longer early. */
const EARLY = 0.6;

function findWeakAnchor(play: Play): Finding[] {
  const { best, floor, span, worth, turns } = play;
  const [opening] = listOffers(play);
  const turn = opening ?? turns.find(({ act }) => act === "spoke");
  if (!best || !turn) return [];
  const asked = opening ? worth(opening.ask) : play.result;
  // Somebody who cares for one topic of many has anchored it by their first position.
  if (!turn.onPackages || !(asked < floor + SHARES.anchor * span)) return [];
  const room = `${nameOthers(play)} could have signed ${namePackage(play, best)}`;
  const comment = opening
    ? `Your first offer is the most that you can ever get, and you set it low: ${room}. Open at the edge of what you can justify, and leave yourself room to give.`
    : `You never put terms of your own on the table, so the whole talk was about theirs. In fact ${room}. Answer their first figure with yours.`;
  const better = { words: sayOffer(play, turn, best), moves: offerInstead(turn, best) };
  return [{ kind: "weak-anchor", turn, comment, cost: worth(best) - asked, ...better }];
}

function findConcessions(play: Play, heard: Heard): Finding[] {
  const { span, worth, turns } = play;
  const offers = listOffers(play);
  return offers.flatMap((turn, at): Finding[] => {
    const last = offers[at - 1];
    if (!last) return [];
    const cost = worth(last.ask) - worth(turn.ask);
    const { gives, gets } = splitChanges(play, last.ask, turn.ask);
    // In the last round, a step that saves the deal is no fault.
    if (!(cost >= SHARES.step * span) || gets.length > 0 || turn.time > 0.85) return [];
    if (setsCondition(turn, heard)) return [];
    const [them, given] = [nameOthers(play), nameTerms(play, gives)];
    const before = measureTheirMove(play, last, turn);
    const isUnanswered = turn.theirs.size === 0 || (last.lastAsk && !samePackage(last.ask, last.lastAsk));
    if (isUnanswered && before !== undefined && before <= SHARES.still * span) {
      const comment = `Your last offer had brought no movement from ${them}, and you moved again, to ${given}. That teaches them that waiting pays. When it is their turn to move, say so, and sit through the silence.`;
      const words = `I have moved, and I have yet to see you move. My offer stands at ${namePackage(play, last.ask)}. What can you do?`;
      return [{ kind: "bid-against-self", turn, comment, cost, words, moves: offerInstead(turn, last.ask) }];
    }
    const next = turns.find(({ seq }) => seq > turn.seq);
    const isTaken = play.deal !== undefined && samePackage(turn.ask, play.deal);
    const after = next && !isTaken ? measureTheirMove(play, turn, next) : 0;
    if (cost < SHARES.gift * span || !(cost > 2 * Math.max(before ?? 0, after ?? 0))) return [];
    const instead = findEasiestAsk(play, worth(last.ask) - cost / 3) ?? last.ask;
    const comment = `You went to ${given} in one step, and asked ${them} for nothing. What comes free is pocketed, and suggests that there is more. Put an “if” before every concession.`;
    const better = { words: sayTrade(play, last.ask, instead), moves: offerInstead(turn, instead) };
    return [{ kind: "unreturned-concession", turn, comment, cost, ...better }];
  });
}

function findMissedTrade(play: Play): Finding[] {
  const { deal, span, worth, turns, packages } = play;
  const last = listOffers(play).findLast(({ ask, lastAsk }) => !lastAsk || !samePackage(ask, lastAsk));
  const from = deal ?? last?.ask;
  const turn = last ?? turns.find(({ accepts }) => accepts);
  if (!from || !turn) return [];
  const better = deal ? findFreeGain(play, deal) : findEasiestAsk(play, worth(from));
  if (!better) return [];
  const cost = worth(better) - play.result;
  const passes = (wanted: typeof from): boolean =>
    packages.some((each) => each.passes && samePackage(wanted, each.choice));
  const { gives, gets } = splitChanges(play, from, better);
  if (!(cost >= SHARES.trade * span) || gets.length === 0 || (!deal && (passes(from) || !passes(better)))) return [];
  const [them, got] = [nameOthers(play), nameTerms(play, gets)];
  const swap =
    gives.length > 0
      ? `Offering ${nameTerms(play, gives)} in return for ${got} would have left you better off, and ${them} no worse.`
      : `You could have had ${got} for the asking, at no cost to ${them}.`;
  const comment = `${swap} The terms did not matter equally to both sides. Give what is cheap for you and dear to them, and charge for it.`;
  const words = sayTrade(play, from, better);
  return [{ kind: "trade-missed", turn, comment, cost, words, moves: offerInstead(turn, better) }];
}

function findEarlyClose(play: Play): Finding[] {
  const { deal, best, span, result, worth, turns } = play;
  if (!deal || !best) return [];
  const turn = turns.find(({ accepts, table }) => accepts && table && samePackage(table, deal));
  const isOwn = listOffers(play).some(({ ask }) => samePackage(ask, deal));
  const cost = worth(best) - result;
  if (!turn || turn.act === "voted" || isOwn || turn.time > EARLY || !(cost >= SHARES.early * span)) return [];
  const instead = findEasiestAsk(play, result + (2 * cost) / 3) ?? best;
  const comment = `You said yes with time in hand, and ${nameOthers(play)} still had a long way to go. An offer that beats your fallback is where bargaining starts. Thank them, and test it at least once more.`;
  const words = `Thank you, that is progress, but we are not there yet. I could sign today with ${namePackage(play, instead)}.`;
  return [{ kind: "closed-early", turn, comment, cost, words, moves: offerInstead(turn, instead) }];
}

function findRefusedDeal(play: Play): Finding[] {
  const { deal, floor, span, worth, turns, packages } = play;
  const turn = turns.findLast(
    ({ table, theirs, accepts }) =>
      table &&
      !accepts &&
      [...theirs.values()].some((terms) => samePackage(terms, table)) &&
      packages.some(({ choice, passes }) => passes && samePackage(choice, table)),
  );
  if (deal || !turn?.table || !(worth(turn.table) - floor >= SHARES.step * span)) return [];
  const terms = namePackage(play, turn.table);
  const comment = `You left with nothing, when you could have had ${terms}, which beat your fallback. As time runs out, measure an offer against having no deal, and no longer against what you hoped for.`;
  const better = {
    words: `It is less than I hoped for, but I can accept ${terms}.`,
    moves: offerInstead(turn, turn.table),
  };
  return [{ kind: "deal-refused", turn, comment, cost: worth(turn.table) - floor, ...better }];
}

/** The mistakes that show in moves and scores. */
export function findBargainingMistakes(play: Play, heard: Heard): Finding[] {
  return [findWeakAnchor, findConcessions, findMissedTrade, findEarlyClose, findRefusedDeal].flatMap((find) =>
    find(play, heard),
  );
}
