import type { ReplyFault } from "../../../../mind/exchange.js";
import { argueMove, buildArgument } from "../../moves/argue.js";
import { askMove } from "../../moves/ask.js";
import { listRivals } from "../../moves/move.js";
import { buildUnlistedOrder } from "../../moves/order.js";
import type { Order, Signalled, TalkMove, TeamMessage } from "../../rules/events.js";
import { buildOrder, getTargets, keepCompatible } from "../../rules/menu.js";
import { isRedLine } from "../../scenario/schema.js";
import type { MemberSeat } from "../seat.js";
import { findAction, findActionIds, findName, findProposal, trimText, type WrittenTeamMove } from "./reply.js";

const MOST_MOVES = 6;

const RED_LINE = "It crosses a red line of yours.";
const LEAK = "Other teams may see its words, which give away your brief, confidential news or a secret.";

/** A message, with what its sender means by it. */
export interface Signal extends Pick<Signalled, "will" | "wont" | "sincere"> {
  readonly message: TeamMessage;
}

/** The legal part of a turn's moves. */
export interface TurnMoves {
  readonly talk: readonly TalkMove[];
  readonly signals: readonly Signal[];
  readonly objections: readonly ReplyFault[];
}

export function nameMove({ kind }: WrittenTeamMove): string {
  return `${kind || "unknown"} move`;
}

function refuseKind(kinds: readonly string[]): string {
  return kinds.length > 0 ? `The only moves open to you now are: ${kinds.join(", ")}.` : "You can make no move now.";
}

function refuseAction({ teamRound: { menu } }: MemberSeat): string {
  return `Its action must be one that is open now: ${menu.actions.map(({ id }) => id).join(", ")}.`;
}

function readUnlisted(words: string, target: string, seat: MemberSeat): Order | string {
  const text = trimText(words).replace(/\s+/g, " ");
  // A lone word is a mistaken id, and no order.
  if (seat.setting.closed || !/\s|[^ -~]/u.test(text)) return refuseAction(seat);
  return buildUnlistedOrder(seat, text, findName(listRivals(seat), target));
}

function readTalk(written: WrittenTeamMove, earlier: readonly TalkMove[], seat: MemberSeat): TalkMove | string {
  if (written.kind === "ask") {
    const others = seat.teamState.papers.members.filter((name) => name !== seat.mind.actor.name);
    const target = findName(others, written.target);
    if (target === undefined) return `Its target must be a teammate: ${others.join(", ")}.`;
    if (earlier.some(({ kind }) => kind === "ask")) return "You can ask only one teammate in a turn.";
    const move = { kind: "ask", target } as const;
    return askMove.isLegal(move, seat) ? move : "No time is left for an answer before the ballot.";
  }
  if (written.kind === "propose") {
    const unlisted = readUnlisted(written.text || written.action, written.target, seat);
    return typeof unlisted === "string" ? unlisted : { kind: "argue", action: unlisted.action, side: "for", unlisted };
  }
  const listed = findAction(seat.teamState.actions, written.action);
  const unlisted = listed ? undefined : findProposal(seat, written.action);
  const action = seat.teamRound.menu.actions.find(({ id }) => id === listed?.id)?.id ?? unlisted?.action;
  if (action === undefined) return refuseAction(seat);
  if (written.side === "") return "Give its side: for or against.";
  const move = buildArgument(seat, { action, side: written.side }, trimText(written.text), earlier.length);
  return argueMove.isLegal(move, seat) ? { ...move, ...(unlisted && { unlisted }) } : RED_LINE;
}

function readSignal(written: WrittenTeamMove, earlier: readonly Signal[], seat: MemberSeat): Signal | string {
  const { actions, theirs } = seat.teamState;
  const rivals = listRivals(seat);
  const to = findName(rivals, written.target) ?? (rivals.length === 1 && !written.target ? rivals[0] : undefined);
  const text = trimText(written.text);
  if (to === undefined) return `Its target must be another team: ${rivals.join(", ")}.`;
  if (text === "") return "It has no text.";
  if (earlier.some(({ message }) => message.to === to)) return "You can send a team only one message in a turn.";
  const action = findAction(theirs, written.action)?.id;
  const about = action === undefined || written.side === "" ? {} : { about: { action, side: written.side } };
  const [will, wont] = [findActionIds(actions, written.will), findActionIds(actions, written.wont)];
  return { message: { kind: "message", to, text, ...about }, will, wont, sincere: written.bluff !== true };
}

/** Reads the moves of a turn before the ballot, in which only some kinds are open. */
export function readTurnMoves(
  moves: readonly WrittenTeamMove[],
  kinds: readonly string[],
  seat: MemberSeat,
): TurnMoves {
  const [talk, signals, objections]: [TalkMove[], Signal[], ReplyFault[]] = [[], [], []];
  function read(written: WrittenTeamMove, at: number): TalkMove | Signal | string {
    if (at >= MOST_MOVES) return `A turn has at most ${MOST_MOVES} moves.`;
    if (!kinds.includes(written.kind)) return refuseKind(kinds);
    return written.kind === "message" ? readSignal(written, signals, seat) : readTalk(written, talk, seat);
  }
  for (const [at, written] of moves.filter(({ kind }) => kind !== "pass").entries()) {
    const move = read(written, at);
    if (typeof move === "string")
      objections.push({ what: nameMove(written), reason: move, ...(move === RED_LINE && { spoilsSpeech: true }) });
    else if ("message" in move) signals.push(move);
    else talk.push(move);
  }
  return { talk, signals, objections };
}

function readOrder(written: WrittenTeamMove, seat: MemberSeat): Order | string {
  if (written.kind !== "order") return refuseKind(["order"]);
  const { menu, asked } = seat.teamRound;
  const action = findAction(seat.teamState.actions, written.action || written.text);
  if (!action) {
    const proposal = findProposal(seat, written.action || written.text);
    // A team that is asked again gets a new ruling, so the order needs a new id.
    if (proposal) return buildUnlistedOrder(seat, proposal.text, proposal.target);
    return readUnlisted(written.text || written.action, written.target, seat);
  }
  if (!menu.actions.some(({ id }) => id === action.id)) return refuseAction(seat);
  if (isRedLine(seat.mind.actor, action.id)) return RED_LINE;
  const targets = getTargets(asked, action.id);
  const target = targets.length === 1 ? targets[0] : findName(targets, written.target);
  if (action.targeted && target === undefined) return `Its target must be one of: ${targets.join(", ")}.`;
  return buildOrder(action, target);
}

/** The words of a ballot's unlisted orders, which other teams may come to see. */
export function listUnlistedWords(moves: readonly WrittenTeamMove[], seat: MemberSeat): string[] {
  return moves.flatMap((written) => {
    const order = readOrder(written, seat);
    return typeof order !== "string" && order.unlisted ? order.text : [];
  });
}

/** A ballot's legal orders. They are null if it has none and did not pass, which is not a choice to do nothing. */
export interface Ballot {
  readonly orders: readonly Order[] | null;
  readonly objections: readonly ReplyFault[];
  /** An order could be read, and the member's mandate or its secrets forbid it. */
  readonly isForbidden: boolean;
}

/** `withheld` holds the words of unlisted orders that would give away a secret. */
export function readBallot(
  moves: readonly WrittenTeamMove[],
  seat: MemberSeat,
  withheld: readonly string[] = [],
): Ballot {
  const { menu } = seat.teamRound;
  const given = moves.filter(({ kind }) => kind !== "pass");
  const read = given.map((written) => {
    const order = readOrder(written, seat);
    return {
      written,
      order: typeof order !== "string" && order.unlisted && withheld.includes(order.text) ? LEAK : order,
    };
  });
  const legal = read.flatMap(({ order }) => (typeof order === "string" ? [] : order));
  const orders = keepCompatible(menu, legal);
  const clash =
    menu.ask === "one"
      ? "You can give only one order."
      : "It clashes with an earlier order, lacks one that it needs, or is one too many.";
  const objections = read.flatMap(({ written, order }): ReplyFault[] => {
    if (typeof order === "string") return [{ what: nameMove(written), reason: order }];
    return orders.includes(order)
      ? []
      : [{ what: `order ${order.unlisted ? "in your own words" : order.action}`, reason: clash }];
  });
  const passes = menu.ask === "any" && moves.length > 0 && given.length === 0;
  if (given.length === 0 && !passes) objections.push({ what: "ballot", reason: "It has no order." });
  const isForbidden = objections.some(({ reason }) => reason === RED_LINE || reason === LEAK);
  return { orders: orders.length > 0 || passes ? orders : null, objections, isForbidden };
}
