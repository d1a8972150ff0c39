import type { Move } from "../moves/index.js";
import { type Package, samePackage, sameRiders } from "../moves/move.js";
import { isCounteroffer } from "../moves/offer.js";
import type { Polled } from "./events.js";
import { listVoters } from "./ratification.js";
import { findStrawVote, listPresent, type PackageAnswer, type Room } from "./room.js";
import { draftTime } from "./turn-allowance.js";

/** Records a straw vote or a speech on a package, unless it was unanswered. Call it before the event's turn is counted. */
export function foldAnswer(room: Room, actor: string, act: Polled | Move): void {
  const said = "kind" in act ? readSaid(room, act) : act;
  if (!said || "unanswered" in said) return;
  const { riders = room.attached, insteadRiders = riders }: Said = said;
  const { round } = room.round;
  const { package: about, accepts, instead } = said;
  const last = room.answers.findLast((answer) => answer.actor === actor);
  const explainsItsVote =
    room.round.vote &&
    last?.round === round &&
    last.accepts === accepts &&
    samePackage(instead ?? {}, last.instead ?? {}) &&
    samePackage(about, last.package) &&
    sameRiders(insteadRiders, last.insteadRiders);
  if (explainsItsVote) return;
  room.answers.push({
    actor,
    package: about,
    accepts,
    ...(instead && { instead }),
    riders,
    insteadRiders,
    round,
    time: draftTime(room),
  });
}

type Said = Omit<PackageAnswer, "actor" | "round" | "time">;

function readSaid({ draft }: Room, move: Move): Said | undefined {
  if (move.kind !== "offer" && move.kind !== "endorse") return undefined;
  if ("unanswered" in move) return undefined;
  if (move.kind === "endorse" || !draft) return { package: move.package, riders: move.riders ?? [], accepts: true };
  return {
    package: draft,
    accepts: false,
    ...(isCounteroffer(move) && { instead: move.package, insteadRiders: move.riders ?? [] }),
  };
}

type LastAnswer = Pick<PackageAnswer, "accepts" | "time">;

/** Each actor's last word on a package with the draft's riders, from a round on: whether it would sign, and when it said so. */
export function listLastAnswers(room: Room, choice: Package, since = 0): Map<string, LastAnswer> {
  const words = new Map<string, LastAnswer>();
  for (const answer of room.answers) {
    if (answer.round < since) continue;
    if (samePackage(choice, answer.package) && sameRiders(room.attached, answer.riders))
      words.set(answer.actor, answer);
    else if (answer.instead && samePackage(choice, answer.instead) && sameRiders(room.attached, answer.insteadRiders)) {
      words.set(answer.actor, { accepts: true, time: answer.time });
    }
  }
  for (const name of room.departed) words.set(name, { accepts: false, time: 1 });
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
  return room.draft !== null && listSigners(room, room.draft, since).length === listVoters(listPresent(room)).length;
}
