import { tally } from "../../../../core/groups.js";
import { changesFrom } from "../../moves/move.js";
import { listEvents, type ReportedTerm } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import { isWritten, type ReportedSpeech } from "../record/speeches.js";
import { listRefusers } from "./outcome.js";

/** The fewest changes to the package on the table with which a refuser said that it would sign. */
export interface Counteroffer {
  readonly actor: string;
  readonly changes: readonly ReportedTerm[];
  readonly speech: ReportedSpeech | undefined;
}

/** How directly a move opposes a term; 0 if it does not. */
function rateOpposition({ move }: ReportedSpeech, { topic, option }: ReportedTerm): number {
  const rival = (term: ReportedTerm): boolean => term.topic === topic && term.option !== option;
  if ("unanswered" in move) return 0;
  if (move.kind === "offer") return move.changes.some(rival) ? 2 : 0;
  if (move.kind === "decline") return move.give.topic === topic && move.give.option === option ? 2 : 0;
  if (move.kind === "challenge" && rival(move)) return move.against === option ? 3 : 0;
  return "option" in move && move.kind !== "concede" && rival(move) ? 1 : 0;
}

/**
 * Returns a function that lists an actor's speeches against a term, strongest first: the most direct, then those in its own
 * words, then those that moved the most listeners.
 */
export function findObjections({ moves, log }: Proceedings): (actor: string, term: ReportedTerm) => ReportedSpeech[] {
  const appraisals = listEvents(log, "appraised").flatMap((event) => event.appraisals);
  const moved = tally(appraisals.filter(({ weight }) => weight !== 0).map(({ heard }) => heard));
  return (actor, term) =>
    moves
      .filter((speech) => speech.actor === actor && rateOpposition(speech, term) > 0)
      .sort(
        (a, b) =>
          rateOpposition(b, term) - rateOpposition(a, term) ||
          Number(isWritten(b)) - Number(isWritten(a)) ||
          (moved.get(b.seq) ?? 0) - (moved.get(a.seq) ?? 0),
      );
}

/** Whether anyone challenged the speaker on that topic afterwards. */
export function wasAnswered({ moves }: Proceedings, objection: ReportedSpeech, topic: string): boolean {
  return moves
    .filter(({ number }) => number > objection.number)
    .some(({ move }) => move.kind === "challenge" && move.target === objection.actor && move.topic === topic);
}

/** From those who refused the final vote or, before one, their last straw vote. Fewest changes first. */
export function listCounteroffers(proceedings: Proceedings): Counteroffer[] {
  const { tabled, log, moves, count, isOver, voters } = proceedings;
  if (!tabled) return [];
  const polls = listEvents(log, "polled");
  const lastPolls = [...new Map(polls.map((poll) => [poll.actor, poll])).values()];
  const refusers = count
    ? listRefusers(proceedings)
    : isOver
      ? voters
      : lastPolls.filter((poll) => !poll.accepts && !poll.unanswered).map(({ actor }) => actor);
  return refusers
    .flatMap((actor) => {
      const offers = [
        ...polls.flatMap((poll) =>
          poll.actor === actor && poll.instead ? [{ seq: poll.seq, offered: poll.instead, speech: undefined }] : [],
        ),
        ...moves.flatMap((speech) =>
          speech.actor === actor && speech.move.kind === "offer" && speech.move.changes.length > 0
            ? [{ seq: speech.seq, offered: speech.move.package, speech }]
            : [],
        ),
      ];
      return offers
        .map(({ seq, offered, speech }) => ({ seq, actor, changes: changesFrom(tabled, offered), speech }))
        .filter(({ changes }) => changes.length > 0)
        .sort((a, b) => a.changes.length - b.changes.length || b.seq - a.seq)
        .slice(0, 1);
    })
    .sort((a, b) => a.changes.length - b.changes.length);
}
