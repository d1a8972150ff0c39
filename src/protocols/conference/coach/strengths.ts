import type { StrengthKind } from "../../../core/coaching.js";
import { SHARES } from "./bargaining.js";
import type { Heard } from "./questions.js";
import { asksAboutNeeds } from "./speaking.js";
import { listOffers, measureTheirMove, type OwnTurn, type Play } from "./turns.js";
import { nameOthers, nameTerms, splitChanges } from "./wording.js";

export interface Strength {
  readonly kind: StrengthKind;
  readonly turn: OwnTurn;
  readonly comment: string;
}

function listStrengths(play: Play, heard: Heard, turn: OwnTurn): Strength[] {
  const { floor, span, worth, turns, others } = play;
  const { ask, lastAsk } = turn;
  const them = nameOthers(play);
  const found: Strength[] = [];
  const praise = (kind: StrengthKind, comment: string): number => found.push({ kind, turn, comment });
  if (ask && turn === listOffers(play)[0] && turn.onPackages && worth(ask) >= floor + SHARES.anchor * span) {
    const reasoned = heard(turn, "reason") ? ", and said why" : "";
    praise(
      "strong-anchor",
      `You opened high${reasoned}. That left you room to give, and made ${them} work towards you.`,
    );
  }
  // Without a model, a question mark may be no more than "How about 70?".
  if (asksAboutNeeds(turn, heard) && (heard(turn, "question") || !ask))
    praise(
      "good-question",
      "You asked instead of guessing. What the other side needs is the raw material of every trade.",
    );
  if (!ask || !lastAsk) return found;
  const { gives, gets } = splitChanges(play, lastAsk, ask);
  if (gives.length > 0 && gets.length > 0 && others.some((other) => worth(ask, other) > worth(lastAsk, other))) {
    const swap = `You offered ${nameTerms(play, gives)}, and asked for ${nameTerms(play, gets)} in return.`;
    praise("trade-offered", `${swap} That is how to move without simply losing ground.`);
  }
  if (gives.length > 0 && gets.length === 0 && heard(turn, "condition"))
    praise(
      "trade-offered",
      "You put a condition on your concession, so that it had a price. That is how to move without simply losing ground.",
    );
  const next = turns.find(({ seq }) => seq > turn.seq);
  if (next && worth(ask) >= worth(lastAsk) && (measureTheirMove(play, turn, next) ?? 0) >= SHARES.step * span)
    praise("held-firm", `You gave up nothing here, and it was ${them} who moved next.`);
  return found;
}

/** The first of each kind, among the turns that have no fault. */
export function findStrengths(play: Play, heard: Heard, faulted: readonly OwnTurn[]): Strength[] {
  const all = play.turns.filter((turn) => !faulted.includes(turn)).flatMap((turn) => listStrengths(play, heard, turn));
  return all.filter((strength) => strength === all.find(({ kind }) => kind === strength.kind));
}
