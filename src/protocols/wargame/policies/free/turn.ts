import type { ActContext } from "../../../../core/protocol.js";
import type { Attempt, Fault } from "../../../../mind/events.js";
import { override, type ReplyFault, requireVoice } from "../../../../mind/exchange.js";
import { frameTask } from "../../../../mind/framing.js";
import { checkFreeSpeech, FAULT_REASONS } from "../../../../mind/free-speech.js";
import { findLeaks } from "../../../../mind/leaks-by-meaning.js";
import { recordChecks } from "../../../../mind/speak.js";
import { writeQuestion } from "../../moves/ask.js";
import { addressTeam, listRivals } from "../../moves/move.js";
import { skipTurn } from "../../moves/pass.js";
import { applyMove } from "../../moves/table.js";
import {
  listTalkMoves,
  type MemberSpoke,
  type TalkMove,
  type WargameEvent,
  type WargameMove,
} from "../../rules/events.js";
import { describeArgument } from "../../rules/words.js";
import { getMessageDiscretion, getTalkDiscretion, quotesObjective } from "../discretion.js";
import { type MemberSeat, recordStandings } from "../seat.js";
import { askMember, recordChoice, recordDropped, weighMoves } from "./act.js";
import { readTurnMoves, type Signal, type TurnMoves } from "./moves.js";
import type { MemberReply, WrittenTeamMove } from "./reply.js";

const LEAKY_MESSAGE: ReplyFault = {
  what: "message",
  reason:
    "It gave away your brief, confidential news, a secret or your team's talk, or quoted an objective. Say it without that.",
};

/** The model is asked for a first view only if its team will confer. */
export async function formFirstView(seat: MemberSeat, context: ActContext): Promise<WargameEvent[]> {
  if (seat.teamRound.floor.length === 0) return [recordStandings(seat, {})];
  const task =
    "Before your team confers, think alone. Give your `notes`, `plan`, `beliefs` and `holds`, and no moves or speech.";
  const judge = ({ moves }: MemberReply): TurnMoves => readTurnMoves(moves, [], seat);
  const { last, events } = await askMember({ purpose: "assess", task, judge }, seat, context);
  const standings = Object.entries(last?.holds ?? {}).map(([topic, held]) => [topic, { said: held, held }]);
  return [
    ...events,
    ...recordDropped(seat, last?.objections ?? []),
    recordStandings(seat, Object.fromEntries(standings)),
  ];
}

/** Leaves out each message that would give away what the team keeps from others, and adds it to `withheld`. */
async function screenMessages(
  read: TurnMoves,
  seat: MemberSeat,
  context: ActContext,
  withheld: Attempt[],
): Promise<TurnMoves> {
  const texts = read.signals.map(({ message }) => message.text);
  const leaks = await findLeaks(texts, getMessageDiscretion(seat), requireVoice(context).voice);
  const stopped = texts.filter((text) => leaks.some((leak) => leak.text === text) || quotesObjective(text, seat));
  withheld.push(...stopped.map((text): Attempt => ({ text, faults: ["secret"] })));
  return {
    ...read,
    signals: read.signals.filter(({ message }) => !stopped.includes(message.text)),
    objections: [...read.objections, ...stopped.map(() => LEAKY_MESSAGE)],
  };
}

function sendSignals(signals: readonly Signal[], seat: MemberSeat): WargameEvent[] {
  return signals.flatMap(({ message, ...meaning }) => [
    ...applyMove(message, seat),
    { type: "signalled", ...addressTeam(seat), to: message.to, ...meaning },
  ]);
}

/** A turn is known to the lab by its first move. `idle` stands for a turn with none. */
function recordTurn(
  made: Pick<TurnMoves, "talk" | "signals">,
  reply: MemberReply,
  { kinds, idle }: { kinds: readonly string[]; idle: WargameMove },
  seat: MemberSeat,
): WargameEvent[] {
  const getFirst = ({ talk, signals }: typeof made): WargameMove => talk[0] ?? signals[0]?.message ?? idle;
  function read(moves: readonly WrittenTeamMove[]): WargameMove | undefined {
    const other = readTurnMoves(moves, kinds, seat);
    return other.objections.length > 0 ? undefined : getFirst(other);
  }
  return recordChoice(weighMoves(getFirst(made), reply, seat, read), reply, seat);
}

/** The leader's chance to write to the other teams before its own confers. */
export async function sendMessages(seat: MemberSeat, context: ActContext): Promise<WargameEvent[]> {
  const kinds = ["message"];
  const withheld: Attempt[] = [];
  const task = `Before orders are given, you may send a back-channel message to ${listRivals(seat).join(", ")}. Your moves: message, or pass. No speech.`;
  const judge = ({ moves }: MemberReply): Promise<TurnMoves> =>
    screenMessages(readTurnMoves(moves, kinds, seat), seat, context, withheld);
  const { last, events } = await askMember({ purpose: "message", task, judge }, seat, context);
  return [
    ...events,
    ...recordDropped(seat, last?.objections ?? []),
    ...recordChecks(seat.mind.actor.name, withheld),
    ...(last ? recordTurn(last, last.reply, { kinds, idle: { kind: "pass" } }, seat) : []),
    ...(last?.signals.length ? sendSignals(last.signals, seat) : [skipTurn(seat, "message")]),
  ];
}

function listOpenKinds(seat: MemberSeat): string[] {
  const { closed, messages } = seat.setting;
  return [
    "argue",
    "ask",
    ...(closed ? [] : ["propose"]),
    ...(messages && listRivals(seat).length > 0 ? ["message"] : []),
  ];
}

function writeTurnTask({ mind, teamRound: { remarks, floor, turns } }: MemberSeat, kinds: readonly string[]): string {
  const previous = remarks.at(-1);
  const isAsked =
    previous && listTalkMoves(previous).some((move) => move.kind === "ask" && move.target === mind.actor.name);
  return [
    "Your team is conferring in private, and you have the floor.",
    isAsked ? `Answer or dodge the question from ${previous.actor}.` : "",
    frameTask(mind, "Find what is wrong with the way that it is leaning.", ""),
    turns === floor.length - 1 ? "Yours is the last word before the ballot." : "",
    `Your moves: ${kinds.join(", ")}, or pass.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function listOwnWords(move: TalkMove): string[] {
  return move.kind === "argue" ? [move.claim?.text, move.unlisted?.text].filter((text) => text !== undefined) : [];
}

async function findSpeechFaults(
  speech: string,
  talk: readonly TalkMove[],
  seat: MemberSeat,
  context: ActContext,
): Promise<Fault[]> {
  if (speech.trim() === "" && talk.length === 0) return [];
  const whole = [speech, ...talk.flatMap(listOwnWords)].join("\n").trim();
  const earlier = seat.teamRound.remarks.map(({ text }) => text);
  return checkFreeSpeech(speech, whole, { ...getTalkDiscretion(seat), earlier }, requireVoice(context));
}

/** After a leak, a move stands only without the member's own words, since the check does not say where the leak was. */
function stripWords(move: TalkMove, { teamRound }: MemberSeat): TalkMove[] {
  if (move.kind !== "argue") return [move];
  const { claim: _claim, ...bare } = move;
  return !move.unlisted || teamRound.proposals.includes(move.unlisted) ? [bare] : [];
}

function writeTemplate(talk: readonly TalkMove[], { teamState }: MemberSeat): string {
  const write = (move: TalkMove): string =>
    move.kind === "argue"
      ? describeArgument(teamState.actions, move)
      : move.kind === "ask"
        ? writeQuestion(move.target)
        : "";
  return talk.map(write).join(" ");
}

/** One request gives the notes, the moves and the speech. */
export async function takeTurn(seat: MemberSeat, context: ActContext): Promise<WargameEvent[]> {
  const { name } = seat.mind.actor;
  const kinds = listOpenKinds(seat);
  const attempts: Attempt[] = [];
  async function judge({ moves, speech }: MemberReply) {
    const read = await screenMessages(readTurnMoves(moves, kinds, seat), seat, context, attempts);
    const faults = await findSpeechFaults(speech, read.talk, seat, context);
    if (!context.silent && (speech !== "" || faults.length > 0)) attempts.push({ text: speech, faults });
    const inSpeech = faults.map((fault): ReplyFault => ({ what: "speech", reason: FAULT_REASONS[fault] }));
    return { ...read, faults, inMoves: read.objections, objections: [...read.objections, ...inSpeech] };
  }
  const { last, events } = await askMember({ purpose: "turn", task: writeTurnTask(seat, kinds), judge }, seat, context);
  if (!last) return [...events, skipTurn(seat, "talk")];

  const { reply, faults, inMoves, signals } = last;
  const talk = faults.includes("secret") ? last.talk.flatMap((move) => stripWords(move, seat)) : last.talk;
  const leaky = last.talk
    .slice(talk.length)
    .map((): ReplyFault => ({ what: "propose move", reason: FAULT_REASONS.secret }));
  // A speech that only repeats is still the member's own, and a template would repeat more.
  const fatal = faults.find((fault) => fault !== "repeat");
  const spoiler = fatal ? FAULT_REASONS[fatal] : inMoves.find(({ spoilsSpeech }) => spoilsSpeech)?.reason;
  const isRetry = events.some(({ type }) => type === "overridden");
  const said: Pick<MemberSpoke, "text" | "wording" | "inReply"> =
    spoiler || context.silent
      ? { text: writeTemplate(talk, seat), wording: context.silent ? "plain" : "template" }
      : { text: reply.speech.trim(), wording: isRetry ? "retry" : "model", inReply: true };
  const [move = { kind: "comment" } as const, ...also] = talk;
  return [
    ...events,
    ...recordDropped(seat, [...inMoves, ...leaky]),
    ...(spoiler ? [override(name, { what: "speech", reason: spoiler }, said.text ? "replaced" : "dropped")] : []),
    ...recordChecks(name, attempts),
    ...recordTurn({ talk, signals }, reply, { kinds, idle: { kind: "comment" } }, seat),
    said.text
      ? { type: "spoke", ...addressTeam(seat), move, ...(also.length > 0 && { also }), ...said }
      : skipTurn(seat, "talk"),
    ...sendSignals(signals, seat),
  ];
}
