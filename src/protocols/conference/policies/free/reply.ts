import { z } from "zod";
import type { Revalued } from "../../../../mind/events.js";
import { listSchema, type ReplyFault } from "../../../../mind/exchange.js";
import { findRevaluation, type Mind, previewMind } from "../../../../mind/mind.js";
import { textField } from "../../moves/definition.js";
import type { Move } from "../../moves/index.js";
import { getDefinition, keepsMandate, readMove, writtenMoveSchema } from "../../moves/lookup.js";
import { isCounteroffer, offerFields, readChanges } from "../../moves/offer.js";
import { findRider, findTerm, LONGEST_POINT } from "../../moves/read.js";
import type { Room } from "../../rules/room.js";

const MOST_MOVES = 6;

/** A kind that does not exist spoils its own move, and not the whole reply. */
const moveSchema = writtenMoveSchema.extend({ kind: writtenMoveSchema.shape.kind.catch("") });

/** One schema serves all of an actor's acts, since providers count it as part of the prompt that they cache. */
export const replySchema = z.object({
  notes: textField,
  holds: listSchema(z.string()),
  values: listSchema(z.object({ item: textField, points: z.number(), reason: textField })),
  search: textField,
  moves: listSchema(moveSchema),
  alternatives: listSchema(z.object({ move: moveSchema, probability: z.number() })),
  decision: z.enum(["", "yes", "no"]).catch(""),
  facts: listSchema(z.object({ claim: textField, source: textField })),
  speech: textField,
});

export type ActorReply = z.infer<typeof replySchema>;

/** The legal part of a reply, with the mind and the room as they will be after it. */
export interface ReadMoves {
  readonly moves: readonly Move[];
  readonly values: readonly Revalued[];
  readonly objections: readonly ReplyFault[];
  /** The values that code brought within bounds. */
  readonly bounded: readonly ReplyFault[];
  readonly mind: Mind;
  readonly room: Room;
}

/** Applies the moves in order to a copy of the room. `refuse` may rule out a move that is otherwise legal. */
function playMoves(
  reply: ActorReply,
  mind: Mind,
  before: Room,
  refuse: (move: Move) => string | undefined,
): Pick<ReadMoves, "moves" | "objections" | "room"> {
  const room = { ...before, said: new Map(before.said), round: { ...before.round } };
  const moves: Move[] = [];
  const objections: ReplyFault[] = [];
  for (const [at, written] of reply.moves.entries()) {
    const what = `${written.kind || "unknown"} move`;
    const proposed = moves.flatMap((move) => (move.kind === "rider" ? [move.id] : []));
    const speaker = { mind, talks: room, proposed };
    const move = at < MOST_MOVES ? readMove(written, speaker) : `A turn has at most ${MOST_MOVES} moves.`;
    const refusal = typeof move === "string" ? undefined : refuse(move);
    if (typeof move === "string") objections.push({ what, reason: move });
    else if (refusal) objections.push({ what, reason: refusal, spoilsSpeech: true });
    else {
      getDefinition(move).apply?.(room, mind.actor.name, move);
      moves.push(move);
      if (
        move.kind === "offer" &&
        !isCounteroffer(move) &&
        readChanges({ ...written, ...z.object(offerFields).parse(written) }, speaker).unreadable
      ) {
        objections.push({ what: "demand", reason: "It names a term that does not exist, so it is a plain refusal." });
      }
    }
  }
  return { moves, objections, room };
}

/** An actor's points lie within the gap between its best package and its worst, or they would mean nothing beside its limit. */
function measureSpan({ actor }: Mind, { setting }: Room): number {
  const gaps = setting.topics.map(({ id, options }) => {
    const scores = Object.keys(options).map((option) => actor.scores?.[id]?.[option] ?? 0);
    return Math.max(...scores) - Math.min(...scores);
  });
  return gaps.reduce((sum, gap) => sum + gap, 0);
}

function readValues(reply: ActorReply, mind: Mind, room: Room): Revalued[] {
  if (reply.values.length === 0) return [];
  const { name, scores } = mind.actor;
  const span = measureSpan(mind, room);
  return reply.values.flatMap(({ item: named, points, reason }): Revalued[] => {
    const base = { type: "revalued", audience: [name], actor: name, reason: reason.slice(0, LONGEST_POINT) } as const;
    const within = (low: number, high: number): number => Math.min(Math.max(points, low - span), high + span);
    const rider = findRider(room, named);
    if (rider) return [{ ...base, item: { rider }, points: within(0, 0) }];
    const term = findTerm(room, named);
    if (!term) return [];
    const authored = room.setting.topics.find(({ id }) => id === term.topic)?.options ?? {};
    const known = Object.keys(authored).map((option) => scores?.[term.topic]?.[option] ?? 0);
    const item = term.option in authored ? term : { ...term, invented: true as const };
    const earlier = findRevaluation(mind, item)?.points;
    const isSame = points === (earlier ?? (term.option in authored ? scores?.[term.topic]?.[term.option] : undefined));
    return isSame ? [] : [{ ...base, item, points: within(Math.min(...known), Math.max(...known)) }];
  });
}

/** An invented option that the actor has not valued counts as the worst on its topic, so that no guess supplies a signature. */
export function assumeWorst(mind: Mind, { topics }: Room): Mind {
  const scores = topics.map(({ id, options }) => {
    const known = mind.actor.scores?.[id] ?? {};
    const unvalued = Object.keys(options).filter((option) => option.startsWith("new-") && known[option] === undefined);
    const worst = unvalued.length > 0 ? Math.min(0, ...Object.values(known)) : 0;
    return [id, worst < 0 ? { ...known, ...Object.fromEntries(unvalued.map((option) => [option, worst])) } : known];
  });
  return { ...mind, actor: { ...mind.actor, scores: Object.fromEntries(scores) } };
}

/** Values may be for what the moves add, and the mandate needs those values, so the moves are read twice. */
export function readMoves(
  reply: ActorReply,
  before: Mind,
  room: Room,
  refuse: (move: Move) => string | undefined = () => undefined,
): ReadMoves {
  const ahead = playMoves(reply, before, room, () => undefined).room;
  const stated = readValues(reply, before, ahead);
  const valuing = assumeWorst(previewMind(before, stated), ahead);
  const played = playMoves(reply, before, room, (move) =>
    keepsMandate(valuing, move)
      ? refuse(move)
      : "It crosses a red line of yours, or is worth less than your limit by the values that you have given.",
  );
  // A value for something that a refused move would have added must not pass to the next thing with its id.
  const values = readValues(reply, before, played.room);
  const bounded = values
    .filter(({ points }) => !reply.values.some((stated) => stated.points === points))
    .map(({ points }) => ({
      what: "value",
      reason: `It was beyond all that is at stake for you, and counts as ${points}.`,
    }));
  return { ...played, values, bounded, mind: assumeWorst(previewMind(before, values), played.room) };
}

/** The option that the actor privately holds on each topic that it named. */
export function readHolds({ holds }: ActorReply, room: Room): Record<string, string> {
  return Object.fromEntries(
    holds.flatMap((name) => findTerm(room, name) ?? []).map(({ topic, option }) => [topic, option]),
  );
}
