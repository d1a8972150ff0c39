import type { ActContext } from "../../../../core/protocol.js";
import { getEscalationPolicy } from "../../../../mind/escalation.js";
import type { Chose } from "../../../../mind/events.js";
import { override } from "../../../../mind/exchange.js";
import type { Mind } from "../../../../mind/mind.js";
import type { Move } from "../../moves/index.js";
import { readMove } from "../../moves/lookup.js";
import { readOpenTrade } from "../../moves/read.js";
import { openTrade } from "../../moves/talks.js";
import { sayPlainly, writeTemplate } from "../../moves/words.js";
import { screenMove, urges } from "../../rules/escalation.js";
import type { ConferenceEvent, Held } from "../../rules/events.js";
import { type Room, withOption } from "../../rules/room.js";
import { type ActorResult, type ActorTask, askActor } from "./act.js";
import { writeTurnTask } from "./actor-prompt.js";

const ALTERNATIVES_KEPT = 2;

/** The moves of this turn, if a reviewer has settled them. */
function findSettledMoves({ review }: Room): Move[] | undefined {
  const [held, verdict] = [review?.holds.at(-1), review?.verdict?.verdict];
  if (!held || verdict === "again") return undefined;
  return [...(held.earlier ?? []), verdict === "approve" ? held.move : held.instead];
}

function buildTask(mind: Mind, room: Room): ActorTask {
  const moves = findSettledMoves(room);
  if (moves) {
    const move = moves.map((each) => sayPlainly(moves.reduce(withOption, room.topics), each)).join(" ");
    return {
      purpose: "turn",
      task: `You have the floor, and a reviewer has settled your move: ${move} Say it, and make no moves.`,
      kinds: [],
    };
  }
  const holds = room.review?.holds ?? [];
  const sentBack = holds.map(
    ({ severe, milder }) =>
      `A reviewer sent back your move for ${severe.topic}:${severe.option}, since ${milder.topic}:${milder.option} serves you as well.`,
  );
  return {
    purpose: "turn",
    task: [...sentBack, room.review?.verdict?.note, writeTurnTask(mind, room)].filter(Boolean).join(" "),
    refuse: (move) =>
      holds.some(({ severe }) => urges(move, severe)) ? "A reviewer has sent that option back." : undefined,
    object: (read) =>
      openTrade(room) && openTrade(read.room) === openTrade(room)
        ? [{ what: "answer to the trade", reason: "It is missing. Begin with accept or decline." }]
        : [],
  };
}

/** The audit trail: the first move, and the alternatives that the model stated. They are never drawn from. */
function recordChoice(move: Move, { reply }: ActorResult, mind: Mind, room: Room): Chose<Move> {
  const alternatives = (reply?.alternatives ?? []).slice(0, ALTERNATIVES_KEPT).flatMap((stated) => {
    const other = readMove(stated.move, { mind, talks: room });
    // Some models give percentages.
    const probability = Math.min(
      Math.max(stated.probability > 1 ? stated.probability / 100 : stated.probability, 0),
      1,
    );
    return typeof other === "string" ? [] : [{ move: other, probability }];
  });
  const { name } = mind.actor;
  return {
    ...{ type: "chose", audience: [name], actor: name, move, alternatives, by: reply ? "model" : "fallback" },
    reason: reply ? reply.notes || "No reason was given." : "The model gave no usable reply, so my position stands.",
    probability: Math.max(Number(alternatives.reduce((left, { probability }) => left - probability, 1).toFixed(3)), 0),
    memories: listLatestHeard(room, name),
  };
}

/** What the actor has heard since it last spoke, which is what a turn most directly answers. */
function listLatestHeard({ history }: Room, name: string): number[] {
  const since = history.findLastIndex(({ event }) => event.type === "spoke" && event.actor === name);
  return history
    .slice(since + 1)
    .flatMap(({ event }) => (["spoke", "injected", "whispered"].includes(event.type) ? [event.seq] : []))
    .slice(-8);
}

/** One request gives the notes, the moves and the speech. */
export async function takeTurn(mind: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  const { name: actor } = mind.actor;
  const result = await askActor(buildTask(mind, room), mind, room, context);
  const settled = findSettledMoves(room);
  // Silence never accepts a trade.
  const unanswered = openTrade(result.room) === openTrade(room) && !settled ? readOpenTrade(room) : undefined;
  const made: Move[] = settled ?? [
    ...(unanswered ? [{ kind: "decline", ...unanswered, unanswered: true } as const] : []),
    ...result.moves,
  ];
  const [first = { kind: result.speech ? "comment" : "pass" } as const, ...rest] = made;
  const events: ConferenceEvent[] = [...result.events, ...(settled ? [] : [recordChoice(first, result, mind, room)])];

  const policy = getEscalationPolicy(context);
  const holds = (settled ? [] : made).flatMap((move): Held[] => {
    const held = screenMove(result.mind, { ...room, topics: result.room.topics }, move, policy);
    return held ? [held] : [];
  });
  if (holds[0] && policy === "review") {
    const earlier = made.slice(0, made.indexOf(holds[0].move));
    return [
      ...events.filter(({ type }) => type !== "revalued"),
      { ...holds[0], ...(earlier.length > 0 && { earlier }) },
    ];
  }
  const replaced = policy === "replace" ? holds : [];
  const soften = (move: Move): Move => replaced.find((held) => held.move === move)?.instead ?? move;
  const [move, also] = [soften(first), rest.map(soften)];
  const topics = [move, ...also].reduce(withOption, result.room.topics);
  const template = [move, ...also].map((each) => writeTemplate(topics, each)).join(" ");
  const isChanged = replaced.length > 0 || unanswered !== undefined;
  const reason = unanswered
    ? "It did not answer the trade, so the trade lapses."
    : "The escalation filter softened a move.";
  return [
    ...events,
    ...holds,
    ...(isChanged && result.speech ? [override(actor, { what: "speech", reason }, "replaced")] : []),
    {
      ...{ type: "spoke", audience: "all", actor, move, ...(also.length > 0 && { also }) },
      ...((!isChanged && result.speech) || { text: template, wording: result.otherwise }),
    },
  ];
}
