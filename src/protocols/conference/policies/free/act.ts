import type { ActContext } from "../../../../core/protocol.js";
import type { Attempt, Wording } from "../../../../mind/events.js";
import type { ReplyFault } from "../../../../mind/exchange.js";
import { exchange, override, requireVoice } from "../../../../mind/exchange.js";
import { FAULT_REASONS } from "../../../../mind/free-speech.js";
import type { Mind } from "../../../../mind/mind.js";
import { buildShelf } from "../../../../mind/shelf.js";
import { recordChecks } from "../../../../mind/speak.js";
import type { Move } from "../../moves/index.js";
import type { ConferenceEvent, Spoke } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import { describeStanding, writeActorRules, writeActorSystem } from "./actor-prompt.js";
import { CONFIDENCE_BROKEN, quotesPrivateTalk } from "./confidences.js";
import { buildHearing } from "./heard.js";
import { type ActorReply, type ReadMoves, readHolds, readMoves, replySchema } from "./reply.js";
import { checkFacts, findSpeechFaults, listOwnWords } from "./speech.js";

/** What an actor is asked for in one act. */
export interface ActorTask {
  readonly purpose: string;
  readonly task: string;
  /** The kinds of move that count. Any others are dropped without being sent back, since the task asked for none. */
  readonly kinds?: readonly string[];
  /** Nobody hears a speech, so none is checked. */
  readonly isMute?: true;
  /** Why this task does not allow a move that is otherwise legal. */
  refuse?(move: Move): string | undefined;
  /** What else the task finds wrong with a reply. */
  object?(read: ReadMoves, reply: ActorReply): ReplyFault[];
}

/** What stands of an actor's reply. */
export interface ActorResult extends Pick<ReadMoves, "moves" | "mind" | "room"> {
  /** Missing if its model gave none. */
  readonly reply?: ActorReply;
  /** Missing if the speech cannot stand, so that the caller must word the act itself. */
  readonly speech?: Pick<Spoke, "text" | "wording" | "inReply" | "cites" | "unsourced">;
  /** The wording of an act that the caller words. */
  readonly otherwise: Wording;
  /** The private events that come before the act's own. */
  readonly events: ConferenceEvent[];
}

/** A move without the words of the actor's own. Undefined for one that is nothing but such words. */
function stripWords(move: Move): Move | undefined {
  const { point: _point, ...bare } = move as Move & { point?: unknown };
  return listOwnWords(bare as Move).length === 0 ? (bare as Move) : undefined;
}

/** These say no more than a speech or a decision does, so nothing is lost without them. */
const IDLE_KINDS = ["", "pass", "comment", "answer", "dodge", "endorse", "accept", "decline"];

function listUnasked({ moves }: ActorReply, { kinds }: ActorTask): ReplyFault[] {
  const unasked = moves.filter(({ kind }) => kinds && ![...kinds, ...IDLE_KINDS].includes(kind));
  return [...new Set(unasked.map(({ kind }) => kind))].map((kind) => ({
    what: `${kind} move`,
    reason: "It can be made only when you have the floor.",
  }));
}

/** Asks an actor's model for one act, and keeps the part of the reply that the rules allow. */
export async function askActor(task: ActorTask, mind: Mind, room: Room, context: ActContext): Promise<ActorResult> {
  const speaking = requireVoice(context);
  const { name } = mind.actor;
  const shelf = buildShelf(room.documents, mind.documents, speaking.voice.profile);
  const attempts: Attempt[] = [];
  const select = (reply: ActorReply): ActorReply => ({
    ...reply,
    moves: reply.moves.filter(({ kind }) => task.kinds?.includes(kind) ?? true),
  });

  async function judge(reply: ActorReply) {
    const read = readMoves(select(reply), mind, room, task.refuse);
    const faults = task.isMute ? [] : await findSpeechFaults(reply.speech, read.moves, { mind, room, shelf }, speaking);
    if (!task.isMute && !context.silent) attempts.push({ text: reply.speech, faults });
    const inSpeech = faults.map((fault): ReplyFault => ({ what: "speech", reason: FAULT_REASONS[fault] }));
    const words = [reply.speech, ...read.moves.flatMap(listOwnWords)].join("\n");
    const isIndiscreet = !task.isMute && quotesPrivateTalk(words, name, room);
    if (isIndiscreet) inSpeech.push(CONFIDENCE_BROKEN);
    const inMoves = [...read.objections, ...(task.object?.(read, reply) ?? [])];
    return {
      read,
      faults,
      isIndiscreet,
      inMoves,
      objections: [...inMoves, ...inSpeech],
      holds: readHolds(reply, read.room),
    };
  }

  const opening = { shared: writeActorRules(mind, room), system: writeActorSystem(mind, room, shelf) };
  const asked = `${describeStanding(mind, room)}\n${task.task}`;
  const request = { actor: name, purpose: task.purpose, ...opening, task: asked, shelf, schema: replySchema, judge };
  const { last, events } = await exchange(request, buildHearing(room, name), context);
  const otherwise = context.silent ? "plain" : "template";
  if (!last) return { moves: [], mind, room, otherwise, events };

  const { reply, faults, isIndiscreet, inMoves } = last;
  const read =
    isIndiscreet || faults.includes("secret")
      ? readWithoutWords(last.read, select(reply), mind, room, task)
      : last.read;
  // A speech that only repeats is still the actor's own, and a template would repeat more.
  const fatal = faults.find((fault) => fault !== "repeat");
  const spoiling = isIndiscreet ? CONFIDENCE_BROKEN : inMoves.find(({ spoilsSpeech }) => spoilsSpeech);
  const spoiler = fatal ? FAULT_REASONS[fatal] : spoiling?.reason;
  const dropped = [...inMoves, ...(read === last.read ? [] : read.objections), ...listUnasked(reply, task)];
  const isHeard = !spoiler && !context.silent && !task.isMute;
  const wording: Wording = attempts.length > 1 ? "retry" : "model";
  return {
    ...{ reply, moves: read.moves, mind: read.mind, room: read.room, otherwise },
    ...(isHeard && {
      speech: { text: reply.speech.trim(), wording, inReply: true, ...checkFacts(reply, mind, room, shelf) },
    }),
    events: [
      ...events,
      ...read.values,
      ...dropped.map((each) => override(name, each, "dropped")),
      ...read.bounded.map((each) => override(name, each, "replaced")),
      ...(spoiler && !task.isMute ? [override(name, { what: "speech", reason: spoiler }, "replaced")] : []),
      ...recordChecks(name, attempts),
    ],
  };
}

/** After a leak, only moves with no words of the actor's own stand, since the check does not say where the leak was. */
function readWithoutWords(
  first: ReadMoves,
  reply: ActorReply,
  mind: Mind,
  room: Room,
  { refuse }: ActorTask,
): ReadMoves {
  const reason = "Its words could give away a secret.";
  const read = readMoves(reply, mind, room, (move) => (stripWords(move) ? refuse?.(move) : reason));
  const objections = read.objections.filter((each) => !first.objections.some(({ what }) => what === each.what));
  return { ...read, objections, moves: read.moves.flatMap((move) => stripWords(move) ?? []) };
}
