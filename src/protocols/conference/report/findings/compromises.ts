import { own } from "../../../../core/groups.js";
import type { ReportedTerm } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import type { ReportedSpeech } from "../record/speeches.js";
import { type TurnQuotation, toQuotation } from "./finding.js";
import { buildLedger } from "./ledger.js";
import { hasTerm, isSamePackage, quoteTerm, quoteTerms } from "./naming.js";

/** An accepted trade: `actor` backs `give`, and `partner` backs `get`. */
export interface ReportedTrade {
  readonly actor: string;
  readonly partner: string;
  readonly give: ReportedTerm;
  readonly get: ReportedTerm;
  /** Both terms are in the deal. */
  readonly honoured: boolean;
  readonly speech: ReportedSpeech;
  /** The speech in which one of the two took it back. */
  readonly withdrawal?: ReportedSpeech;
}

/** Who gave what, for what, within what limit. */
export interface Compromise {
  /** A `signature` is worked out from the vote and the first positions: nobody spoke its terms. */
  readonly kind: "trade" | "endorsement" | "signature";
  readonly who: string;
  readonly gave: string;
  readonly got: string;
  readonly limit: string;
  /** What became of it. */
  readonly fate: string;
  readonly inDeal: boolean;
  readonly quotation?: TurnQuotation;
}

/** A trade that was accepted more than once is listed once. */
export function listTrades({ moves, deal }: Proceedings): ReportedTrade[] {
  const trades = new Map<string, ReportedTrade>();
  for (const speech of moves) {
    if (speech.move.kind === "withdraw" && "target" in speech.move) {
      const pair = [speech.actor, speech.move.target];
      for (const [key, trade] of trades) {
        const isTheirs = !trade.withdrawal && pair.includes(trade.actor) && pair.includes(trade.partner);
        if (isTheirs) trades.set(key, { ...trade, honoured: false, withdrawal: speech });
      }
    }
    if (speech.move.kind !== "accept") continue;
    const { target, give, get } = speech.move;
    const halves = [
      JSON.stringify([speech.actor, give.topic, give.option]),
      JSON.stringify([target, get.topic, get.option]),
    ];
    const honoured = hasTerm(deal, give) && hasTerm(deal, get);
    trades.set(halves.sort().join(), { actor: speech.actor, partner: target, give, get, honoured, speech });
  }
  return [...trades.values()];
}

export function describeFate({ isOver, deal, setting }: Proceedings, trade: ReportedTrade): string {
  if (trade.withdrawal) return `Withdrawn by ${trade.withdrawal.actor}, in speech ${trade.withdrawal.number}.`;
  if (!isOver) return "Pledged; the talks have not reached a vote.";
  if (!deal) return "Lapsed: there was no deal.";
  const missing = [trade.give, trade.get].filter((term) => !hasTerm(deal, term));
  return trade.honoured ? "The deal honours it." : `Not honoured: the deal leaves out ${quoteTerms(setting, missing)}.`;
}

function describeTrade(proceedings: Proceedings, trade: ReportedTrade): Compromise {
  const { setting, positions } = proceedings;
  const backing = (actor: string, term: ReportedTerm): string => {
    const wanted = positions.first.get(term.topic)?.get(actor) === term.option;
    return `${actor} backs ${quoteTerm(setting, term)}${wanted ? ", which was their own first position" : ""}.`;
  };
  return {
    kind: "trade",
    who: `${trade.actor} and ${trade.partner}`,
    gave: backing(trade.actor, trade.give),
    got: backing(trade.partner, trade.get),
    limit: "A pledge between these two, on these two terms together. It binds nobody else.",
    fate: describeFate(proceedings, trade),
    inDeal: trade.honoured,
    quotation: toQuotation(trade.speech),
  };
}

/**
 * Each actor's last endorsement of the package on the table. Endorsements of earlier drafts no longer apply.
 * One in which the speaker gives up nothing that it wanted is left out, since it is no compromise.
 */
function listEndorsements(proceedings: Proceedings): Compromise[] {
  const { moves, setting, tabled, deal, count, isOver } = proceedings;
  const kept = new Map<string, Compromise>();
  for (const speech of moves) {
    const { move, actor } = speech;
    if (move.kind !== "endorse" || !move.give || !move.get || !isSamePackage(tabled ?? {}, move.package)) continue;
    const { give, get } = move;
    const first = buildLedger(proceedings, actor, move.package).left.find(({ topic }) => topic === give.topic);
    if (!first || !hasTerm(move.package, get)) continue;
    const accepted = { topic: give.topic, option: own(move.package, give.topic) ?? "" };
    const passed = deal !== undefined;
    const inDeal = passed && count?.accepted.includes(actor) === true;
    const signed = inDeal ? "That draft became the deal." : `That draft passed without the signature of ${actor}.`;
    const lapsed = isOver ? "That draft did not pass." : "The talks have not reached a vote.";
    kept.set(actor, {
      kind: "endorsement",
      who: actor,
      gave: `Gives up ${quoteTerm(setting, first)}, and accepts ${quoteTerm(setting, accepted)}.`,
      got: `Gets ${quoteTerm(setting, get)}.`,
      limit: "Only as part of the whole draft.",
      fate: passed ? signed : lapsed,
      inDeal,
      quotation: toQuotation(speech),
    });
  }
  return [...kept.values()];
}

function listSignatures(proceedings: Proceedings): Compromise[] {
  const { deal, count, setting } = proceedings;
  if (!deal || !count) return [];
  return count.accepted.flatMap((actor): Compromise[] => {
    const { left, got, split } = buildLedger(proceedings, actor, deal);
    if (left.length === 0) return [];
    const gains = [
      ...(got.length > 0 ? [`${quoteTerms(setting, got)}.`] : []),
      ...(split.length > 0 ? [`Others moved too, to ${quoteTerms(setting, split)}.`] : []),
    ];
    return [
      {
        kind: "signature",
        who: actor,
        gave: `${quoteTerms(setting, left)}.`,
        got: gains.join(" ") || "None of their first positions; only a deal.",
        limit: "Only as part of the whole package.",
        fate: "Signed.",
        inDeal: true,
      },
    ];
  });
}

/** The compromises whose terms were spoken, then what each signer gave up. */
export function listCompromises(proceedings: Proceedings): Compromise[] {
  const trades = listTrades(proceedings).map((trade) => describeTrade(proceedings, trade));
  return [...trades, ...listEndorsements(proceedings), ...listSignatures(proceedings)];
}

export function writeCompromiseTitle({ kind, who }: Compromise): string {
  return kind === "trade" ? `${who} struck a trade` : `${who} endorsed the draft at a stated price`;
}
