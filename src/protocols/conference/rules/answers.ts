import type { Package } from "../moves/move.js";
import { samePackage } from "../moves/move.js";
import type { Polled, Spoke } from "./events.js";
import { listVoters } from "./ratification.js";
import { findStrawVote, type PackageAnswer, type Room } from "./room.js";
import { draftTime } from "./schedule.js";

/** Records a straw vote or a speech on a package, unless it was unanswered. Call it before the event's turn is counted. */
export function foldAnswer(room: Room, event: Polled | Spoke): void {
  const said = event.type === "polled" ? event : readSaid(room, event);
  if (!said || "unanswered" in said) return;
  const { actor } = event;
  const { round } = room.round;
  const { package: about, accepts, instead } = said;
  const last = room.answers.findLast((answer) => answer.actor === actor);
  const explainsItsVote =
    room.round.vote &&
    last?.round === round &&
    last.accepts === accepts &&
    samePackage(instead ?? {}, last.instead ?? {});
  if (explainsItsVote) return;
  room.answers.push({
    actor,
    package: about,
    accepts,
    ...(instead && { instead }),
    round,
    time: draftTime(room),
  });
}

function readSaid(
  { draft }: Room,
  { move }: Spoke,
): Pick<PackageAnswer, "package" | "accepts" | "instead"> | undefined {
  if (move.kind !== "offer" && move.kind !== "endorse") return undefined;
  if ("unanswered" in move) return undefined;
  if (move.kind === "endorse" || !draft) return { package: move.package, accepts: true };
  return { package: draft, accepts: false, ...(move.changes.length > 0 && { instead: move.package }) };
}

type LastAnswer = Pick<PackageAnswer, "accepts" | "time">;

/** Each actor's last word on a package, from a round on: whether it would sign, and when it said so. */
export function listLastAnswers(room: Room, choice: Package, since = 0): Map<string, LastAnswer> {
  const words = new Map<string, LastAnswer>();
  for (const answer of room.answers) {
    if (answer.round < since) continue;
    if (samePackage(choice, answer.package)) words.set(answer.actor, answer);
    else if (answer.instead && samePackage(choice, answer.instead)) {
      words.set(answer.actor, { accepts: true, time: answer.time });
    }
  }
  return words;
}

/** Those whose model gave no usable answer in this round's straw vote, and who have not spoken on the draft since. */
export function listUnanswered(room: Room): string[] {
  const words = listLastAnswers(room, room.draft ?? {}, room.round.round);
  return room.setting.seats.flatMap(({ name }) =>
    findStrawVote(room, name)?.unanswered && !words.has(name) ? [name] : [],
  );
}

/** The voters who have said that they would sign a package. */
export function listSigners(room: Room, choice: Package, since = 0): string[] {
  const words = listLastAnswers(room, choice, since);
  return listVoters(room.setting.seats).flatMap(({ name }) => (words.get(name)?.accepts ? [name] : []));
}

/** Whether every voter would sign the draft. */
export function allAgree(room: Room, since = 0): boolean {
  return room.draft !== null && listSigners(room, room.draft, since).length === listVoters(room.setting.seats).length;
}
