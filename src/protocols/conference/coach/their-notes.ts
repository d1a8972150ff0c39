import type { TurnNote } from "../../../core/coaching.js";
import { withinMandate } from "../../../mind/mandate.js";
import { formatPoints } from "../report/findings/naming.js";
import { getMind } from "../rules/state.js";
import type { OwnTurn, Play } from "./turns.js";

const OTHERS_SHOWN = 3;

/** An actor that keeps no notes still has its scores, and the reason that was recorded for its next move. */
function describeReckoning({ state, worth, log }: Play, turn: OwnTurn, name: string): string {
  const { actor } = getMind(state, name);
  const terms = turn.ask ?? (turn.accepts ? turn.table : turn.lastAsk);
  const chose = log.find((event) => event.seq > turn.seq && event.type === "chose" && event.actor === name);
  const reason =
    chose?.type === "chose" && chose.by !== "person" ? `The reason for the next move: “${chose.reason}”` : "";
  if (!terms || Number.isNaN(worth(terms, name)) || state.briefs.get(name)?.scores === undefined) return reason;
  const limit = actor.walkAway === undefined ? "" : `, against a limit of ${formatPoints(actor.walkAway)}`;
  const standing = withinMandate(actor, terms) ? "Could have signed" : "Could not sign";
  return `${standing} these terms, worth ${formatPoints(worth(terms, name))}${limit}. ${reason}`.trim();
}

/** What the others privately made of a turn: the first notes that each wrote after it. */
export function listTheirNotes(play: Play, turn: OwnTurn): TurnNote<string>["theirNotes"] {
  return play.others
    .slice(0, OTHERS_SHOWN)
    .map((actor) => {
      const noted = play.log.find((event) => event.seq > turn.seq && event.type === "noted" && event.actor === actor);
      const notes = noted?.type === "noted" ? noted.notes.trim() : "";
      return { actor, text: notes ? `“${notes}”` : describeReckoning(play, turn, actor) };
    })
    .filter(({ text }) => text !== "");
}
