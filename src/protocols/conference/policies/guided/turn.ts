import type { ActContext } from "../../../../core/protocol.js";
import { type Candidate, choose } from "../../../../mind/choose.js";
import { getEscalationPolicy } from "../../../../mind/escalation.js";
import { withinMandate } from "../../../../mind/mandate.js";
import { recall } from "../../../../mind/memory.js";
import type { Mind } from "../../../../mind/mind.js";
import { type Script, speak } from "../../../../mind/speak.js";
import type { Move } from "../../moves/index.js";
import { saidBy } from "../../moves/talks.js";
import { writeTemplate } from "../../moves/words.js";
import { listLastAnswers } from "../../rules/answers.js";
import { screenMove, urges } from "../../rules/escalation.js";
import type { ConferenceEvent } from "../../rules/events.js";
import { findStrawVote, type Room, withOption } from "../../rules/room.js";
import { listCandidates } from "./candidates.js";
import { catchUpWithTable } from "./riders.js";
import { writeScript } from "./speech-prompt.js";

const MEMORIES_RECALLED = 8;

/** What came of choosing: the move to make, or none while it waits for review. */
interface ChosenMove {
  readonly events: ConferenceEvent[];
  readonly move?: Move;
}

/** One turn: appraise, recall, choose, speak, check. */
export async function takeTurn(before: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  const { events, mind } = await catchUpWithTable(before, room, context.voice);
  const { name } = mind.actor;
  const { move, events: chosen } = findReviewedMove(room) ?? chooseMove(mind, room, context);
  if (!move) return [...events, ...chosen];

  const ahead = { ...room, topics: withOption(room.topics, move) };
  // Reworded, the lack of an answer could come out as a yes or a no.
  const script = (): Script | null => ("unanswered" in move ? null : writeScript(mind, ahead, move));
  const speech = await speak(name, writeTemplate(ahead.topics, move), context, script);
  return [
    ...events,
    ...chosen,
    ...speech.events,
    { type: "spoke", audience: "all", actor: name, move, text: speech.text, wording: speech.wording },
  ];
}

/** The move that a reviewer has settled on, if one has. */
function findReviewedMove({ review }: Room): ChosenMove | undefined {
  const [held, verdict] = [review?.holds.at(-1), review?.verdict?.verdict];
  if (!held || verdict === "again") return undefined;
  return { events: [], move: verdict === "approve" ? held.move : held.instead };
}

function chooseMove(mind: Mind, room: Room, context: ActContext): ChosenMove {
  const { random } = context;
  const cue = { turn: room.turns, topic: room.round.topic, text: mind.memories.at(-1)?.gist ?? "" };
  const recalled = recall(mind, cue, MEMORIES_RECALLED);

  const listed = listCandidates(mind, room, recalled, random);
  // Code decides from the model's appraisals, so it decides nothing for a mute actor, whose model has given none.
  const by = mind.mute ? "fallback" : "code";
  const sentBack = room.review?.holds ?? [];
  const open = (mind.mute ? [standStill(mind, room, listed)] : listed).filter(
    ({ move }) => !sentBack.some(({ severe }) => urges(move, severe)),
  );
  const milder = open.length === 0 ? sentBack.at(-1)?.instead : undefined;
  const candidates = milder ? [onlyMove(milder, "A reviewer sent back all else, so code took the milder move.")] : open;
  const chose = choose(mind, candidates, { by, recalled }, random);
  if (milder) return { events: [chose], move: milder };

  const held = screenMove(mind, room, chose.move, getEscalationPolicy(context));
  if (!held) return { events: [chose], move: chose.move };
  return {
    events: [chose, held],
    move: { review: undefined, flag: held.move, replace: held.instead }[held.policy],
  };
}

function onlyMove(move: Move, reason: string): Candidate<Move> {
  return { move, reason, temper: "steady", value: 0 };
}

/** The move of an actor whose model gave none: it stays where it is, and agrees to nothing new. */
function standStill({ actor }: Mind, room: Room, listed: readonly Candidate<Move>[]): Candidate<Move> {
  const reason = "The model gave no usable move, so my position stands.";
  const { draft, round } = room;
  if (round.topic === null && draft) {
    const last = findStrawVote(room, actor.name)?.unanswered ? undefined : listLastAnswers(room, draft).get(actor.name);
    if (last?.accepts && withinMandate(actor, draft)) return onlyMove({ kind: "endorse", package: draft }, reason);
    return onlyMove({ kind: "offer", package: draft, changes: [], ...(!last && { unanswered: true }) }, reason);
  }
  // Code lists first the refusal of a trade, the case for the actor's own option, or an opening offer.
  const move = listed[0]?.move;
  if (!move) throw new RangeError("Code lists a move for every turn.");
  if (move.kind === "decline") {
    return onlyMove({ kind: "decline", target: move.target, give: move.give, get: move.get, unanswered: true }, reason);
  }
  if (move.kind !== "argue") return onlyMove(move, reason);
  const option = saidBy(room, actor.name, move.topic) ?? move.option;
  return onlyMove(option === move.option ? move : { kind: "argue", topic: move.topic, option }, reason);
}
