import type { ActContext } from "../../../../core/protocol.js";
import type { Chose } from "../../../../mind/events.js";
import { exchange, override, type ReplyFault, requireVoice } from "../../../../mind/exchange.js";
import type { WargameEvent, WargameMove } from "../../rules/events.js";
import { roundFigure } from "../../rules/world.js";
import type { MemberSeat } from "../seat.js";
import { buildHearing, listLatestHeard } from "./heard.js";
import { describeStanding, writeSystem } from "./prompt.js";
import {
  listAlternativeMoves,
  type MemberReply,
  readHolds,
  recordPlan,
  replySchema,
  trimText,
  type WrittenTeamMove,
} from "./reply.js";

const ALTERNATIVES_KEPT = 5;

/** What a member is asked for in one act. */
interface MemberTask<Judged> {
  readonly purpose: "assess" | "message" | "turn" | "order";
  readonly task: string;
  judge(reply: MemberReply): Promise<Judged> | Judged;
}

/** Whether the member has yet to be shown this round's odds and effects. */
function isFirstInRound({ history, mind }: MemberSeat): boolean {
  const isOwnNote = (event: (typeof history)[number]): boolean =>
    event.type === "noted" && event.actor === mind.actor.name;
  return history.findLast((event) => event.type === "asked" || isOwnNote(event))?.type !== "noted";
}

/** Asks a member's model for one act. The events are its notes, and whatever was sent back. */
export async function askMember<Judged extends { objections: readonly ReplyFault[] }>(
  { purpose, task, judge }: MemberTask<Judged>,
  seat: MemberSeat,
  context: ActContext,
): Promise<{ last?: Judged & { reply: MemberReply; holds: Record<string, string> }; events: WargameEvent[] }> {
  const { window } = requireVoice(context).voice.profile;
  const isFull = purpose === "order" || isFirstInRound(seat) || seat.mind.off.includes("memory");
  const request = {
    ...{ actor: seat.mind.actor.name, purpose, schema: replySchema, system: writeSystem(seat, window) },
    task: `${describeStanding(seat, window, isFull)}\n\n${task}`,
    judge: async (reply: MemberReply) => ({ ...(await judge(reply)), holds: readHolds(reply, seat) }),
  };
  const { last, events } = await exchange(request, buildHearing(seat, window), context);
  return { last, events: [...events, ...(last ? recordPlan(last.reply, seat) : [])] };
}

export function recordDropped({ mind }: MemberSeat, objections: readonly ReplyFault[]): WargameEvent[] {
  return objections.map((each) => override(mind.actor.name, each, "dropped"));
}

export interface WeighedMove<Move extends WargameMove = WargameMove> {
  readonly move: Move;
  readonly probability: number;
  /** Why the member might make it, if it is an alternative. */
  readonly reason?: string;
}

export function normalise<Move extends WargameMove>(moves: readonly WeighedMove<Move>[]): WeighedMove<Move>[] {
  const total = moves.reduce((sum, { probability }) => sum + probability, 0);
  return moves.map((each) => ({ ...each, probability: each.probability / total }));
}

/** The move that was made, and then the legal alternatives that the model stated. None counts as likelier than that move. */
export function weighMoves<Move extends WargameMove>(
  made: Move,
  { alternatives }: MemberReply,
  { teamRound }: MemberSeat,
  read: (moves: readonly WrittenTeamMove[]) => Move | undefined,
): WeighedMove<Move>[] {
  // Some models give percentages.
  const whole = alternatives.some(({ probability }) => probability > 1) ? 100 : 1;
  const others = alternatives.slice(0, ALTERNATIVES_KEPT).flatMap((alternative) => {
    const move = read(listAlternativeMoves(alternative, teamRound.menu.actions));
    const probability = Math.min(alternative.probability / whole, 1);
    return move && probability > 0 ? [{ move, probability, reason: alternative.reason }] : [];
  });
  const shares = others.map(({ probability }) => probability);
  const rest = shares.reduce((left, share) => left - share, 1);
  return normalise([{ move: made, probability: Math.max(rest, ...shares) }, ...others]);
}

/** The audit trail. The move that was made comes first. */
export function recordChoice(
  moves: readonly WeighedMove[],
  reply: MemberReply,
  seat: MemberSeat,
  isDrawn = false,
): Chose<WargameMove>[] {
  const [made, ...alternatives] = moves.map(({ move, probability }) => ({
    move,
    probability: roundFigure(probability),
  }));
  const { name: actor } = seat.mind.actor;
  const reasons = isDrawn ? [moves[0]?.reason ?? ""] : [reply.notes, reply.plan];
  const reason = reasons.map(trimText).filter(Boolean).join(" ") || "No reason was given.";
  const trail = { alternatives, reason, by: "model", memories: listLatestHeard(seat) } as const;
  return made ? [{ type: "chose", audience: [actor], actor, ...made, ...trail, ...(isDrawn && { drawn: true }) }] : [];
}
