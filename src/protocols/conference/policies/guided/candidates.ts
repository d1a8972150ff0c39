import { sortByKey, tally } from "../../../../core/groups.js";
import type { Random } from "../../../../core/random.js";
import { getHeldOption, getPriority, rateOptions } from "../../../../mind/belief.js";
import type { Candidate } from "../../../../mind/choose.js";
import { crossesRedLine, withinMandate } from "../../../../mind/mandate.js";
import type { Memory } from "../../../../mind/memory.js";
import { listUnvoiced, type Mind } from "../../../../mind/mind.js";
import { contentWords, overlap } from "../../../../mind/text.js";
import { findNearestOption, type Point, type Topic, topicById } from "../../../../mind/topic.js";
import type { Move } from "../../moves/index.js";
import { phrase } from "../../moves/phrase.js";
import { findPledge, openTrade, saidBy } from "../../moves/talks.js";
import { findAlliances, findAlly } from "../../rules/alliances.js";
import { listPresent, mostBacked, type Room } from "../../rules/room.js";
import { WHAT_IS_KNOWN } from "./cue.js";
import { listDraftMoves, listTradeAnswers, listTrades } from "./deal-candidates.js";

/** An actor about to choose a move on a topic. */
interface TurnContext {
  readonly mind: Mind;
  readonly room: Room;
  readonly topic: Topic;
  /** The option that it would speak for. */
  readonly option: string;
  readonly recalled: readonly Memory[];
}

/** The moves that code can see for an actor who has the floor; never none. */
export function listCandidates(mind: Mind, room: Room, recalled: readonly Memory[], random: Random): Candidate<Move>[] {
  const trade = openTrade(room);
  if (trade) return listTradeAnswers(mind, room, trade);
  if (room.round.topic === null) return listDraftMoves(mind, room, random);
  const topic = topicById(room.topics, room.round.topic);
  const { name } = mind.actor;
  const said = saidBy(room, name, topic.id);
  const pledged = findPledge(room, name, topic.id) !== undefined;
  const held = getHeldOption(mind, topic);
  const option = (isProvoked(room, name) && !pledged ? held : null) ?? said ?? held ?? mostBacked(room, topic);
  const turn = { mind, room, topic, option, recalled };
  const stands = [buildArgument(turn), ...listChallenges(turn), ...listSupports(turn)];
  const isAsked = room.questions.some(({ target, words }) => target === name && words === WHAT_IS_KNOWN);
  const answers = stands.filter(({ move }) => "point" in move);
  if (isAsked && answers.length > 0) return answers;
  return pledged
    ? stands
    : [
        ...stands,
        ...listQuestions(turn),
        ...listConcessions(turn),
        ...listRangeSteps(turn),
        ...listTrades(mind, room, topic.id),
      ];
}

export function isProvoked(room: Room, actor: string): boolean {
  return room.chairMove?.kind === "provoke" && room.chairMove.target === actor;
}

/** Those whom the actor has promised to stand with on the topic. */
function listAllies({ mind, room, topic }: TurnContext): string[] {
  const { name } = mind.actor;
  return findAlliances(room, name).flatMap((alliance) =>
    alliance.term.topic === topic.id ? findAlly(alliance, name) : [],
  );
}

/** What would help the actor's option, by speaking for it or against another: unused news first, then its own concerns. */
function listPoints({ mind, room, topic, option, recalled }: TurnContext): Point[] {
  const cited = (point: Point): boolean =>
    room.remarks.some(({ move }) => move && "point" in move && move.point?.id === point.id);
  const news = recalled.flatMap(({ speaker, point, confidential }) =>
    speaker === null && !confidential && point?.topic === topic.id && point.side && !cited(point) ? [point] : [],
  );
  return [...news, ...listUnvoiced(mind, topic.id)].filter(
    (point) => (point.option === option) === (point.side === "for"),
  );
}

function withPoint(point: Point | undefined): { readonly point?: Point } {
  return point ? { point } : {};
}

/** A move with nothing new to say is worth much less. */
const NOTHING_NEW = -0.65;

/** What standing by an ally adds to a move, and deserting one takes away. */
const LOYALTY = 0.3;

/** Giving way without being persuaded is worth this much more to the least patient actor than to the most patient. */
const IMPATIENCE = 1;

/** The share of the gap to the nearest rival that one step along a range closes, for an actor of middling patience. */
const STEP = 0.25;

function buildArgument(turn: TurnContext): Candidate<Move> {
  const points = listPoints(turn);
  const point = points.find((each) => each.side === "for") ?? points[0];
  return {
    move: { kind: "argue", topic: turn.topic.id, option: turn.option, ...withPoint(point) },
    reason: point ? "I have a point that the room has not heard." : "I have nothing new, so I restate my position.",
    temper: "steady",
    value: 0.35 + (point ? 0 : NOTHING_NEW),
  };
}

/** The latest recalled speech of each other actor on the topic. */
function listLatestSpeeches({ mind, topic, recalled }: TurnContext): (Memory & { readonly speaker: string })[] {
  const bySpeaker = new Map<string, Memory & { readonly speaker: string }>();
  for (const memory of [...recalled].sort((a, b) => a.seq - b.seq)) {
    const { speaker } = memory;
    if (speaker !== null && speaker !== mind.actor.name && memory.topic === topic.id)
      bySpeaker.set(speaker, { ...memory, speaker });
  }
  return [...bySpeaker.values()];
}

function listChallenges(turn: TurnContext): Candidate<Move>[] {
  const { mind, room, topic, option } = turn;
  const provoked = isProvoked(room, mind.actor.name);
  return listLatestSpeeches(turn).flatMap(({ speaker, point: theirs }): Candidate<Move>[] => {
    const against = saidBy(room, speaker, topic.id);
    if (against === undefined || against === option) return [];
    const theirWords = contentWords(theirs?.text ?? "");
    const aptness = (point: Point): number =>
      (point.side === "against" ? 0.2 : 0) + Math.min(overlap(contentWords(point.text), theirWords), 0.3);
    const [point] = listPoints(turn)
      .filter((each) => each.side === "for" || each.option === against)
      .sort((a, b) => aptness(b) - aptness(a));
    const theirMove = room.debate.spoken.get(speaker);
    const attacked = theirMove?.kind === "challenge" && theirMove.target === mind.actor.name;
    const myMove = room.debate.spoken.get(mind.actor.name);
    const again = myMove?.kind === "challenge" && myMove.target === speaker;
    const justSpoke = room.round.speakers.at(-1) === speaker;
    return [
      {
        move: { kind: "challenge", topic: topic.id, option, target: speaker, against, ...withPoint(point) },
        reason: `${speaker} ${attacked ? "attacked me and " : ""}backs ${phrase(room.topics, { topic: topic.id, option: against })}, which I oppose.`,
        temper: "attack",
        value:
          0.3 +
          (justSpoke ? 0.4 : 0) +
          (attacked ? 0.15 : 0) +
          (again ? -0.35 : 0) +
          (provoked ? 0.6 : 0) +
          (point ? aptness(point) : NOTHING_NEW),
      },
    ];
  });
}

function listSupports(turn: TurnContext): Candidate<Move>[] {
  const { room, topic, option } = turn;
  const point = listPoints(turn).find((each) => each.side === "for");
  return listLatestSpeeches(turn)
    .filter(({ speaker }) => saidBy(room, speaker, topic.id) === option)
    .map(({ speaker }) => ({
      move: { kind: "support", topic: topic.id, option, target: speaker, ...withPoint(point) },
      reason: `${speaker} is ${listAllies(turn).includes(speaker) ? "my ally" : "on my side"}.`,
      temper: "follow",
      value:
        0.45 +
        (listAllies(turn).includes(speaker) ? LOYALTY : 0) +
        (room.round.speakers.at(-1) === speaker ? 0.4 : 0) +
        (point ? 0 : NOTHING_NEW),
    }));
}

/** Where others have given reasons, an actor who has none left draws out those who have not spoken on the topic. */
function listQuestions(turn: TurnContext): Candidate<Move>[] {
  const { mind, room, topic } = turn;
  const hasReasons = room.remarks.some(({ move }) => move && "point" in move && move.point?.topic === topic.id);
  const { speakers, calls, turns, spare } = room.round;
  const isLastTurn = speakers.length + calls.length + 1 >= turns + spare;
  const isCalledOn =
    isProvoked(room, mind.actor.name) || room.questions.some(({ target }) => target === mind.actor.name);
  if (!hasReasons || isLastTurn || isCalledOn || listPoints(turn).length > 0) return [];
  const unheard = listPresent(room).filter(({ name }) => name !== mind.actor.name && !room.debate.spoken.has(name));
  return sortByKey(unheard, ({ name }) => name).map(({ name }) => ({
    move: { kind: "ask", target: name, words: WHAT_IS_KNOWN },
    reason: `I have nothing new, and ${name} has not been heard on this.`,
    temper: "steady",
    value: 0.5,
  }));
}

/** Evidence moves belief; the room's head count and the clock move only what the actor is willing to say. */
function listConcessions(turn: TurnContext): Candidate<Move>[] {
  const { mind, room, topic, option: from, recalled } = turn;
  const { name } = mind.actor;
  if (from !== saidBy(room, name, topic.id)) return [];
  const ratings = rateOptions(mind, topic);
  const held = getHeldOption(mind, topic);
  const rest = room.setting.seats.length - 1;
  const backers = tally(
    room.setting.seats.flatMap((seat) => (seat.name === name ? [] : (saidBy(room, seat.name, topic.id) ?? []))),
  );
  const share = (option: string): number => (backers.get(option) ?? 0) / rest;
  const loyalty = listAllies(turn).length > 0 ? LOYALTY : 0;
  const lateness = (room.round.round - 1) / room.setting.rounds;
  return sortByKey(Object.keys(topic.options)).flatMap((option): Candidate<Move>[] => {
    if (option === from || crossesRedLine(mind.actor, { topic: topic.id, option })) return [];
    const gain = (ratings[option] ?? 0) - (ratings[from] ?? 0);
    const pressure = isProvoked(room, name) ? 0 : 2 * mind.traits.conformity * (share(option) - share(from));
    const cause = recalled.find(
      ({ meaning, point }) => meaning === "convincing" && point?.topic === topic.id && favours(point, option, from),
    );
    const persuaded = option === held && gain > 0 && cause !== undefined;
    if (!persuaded && (share(option) === 0 || option === room.first.get(name)?.[topic.id])) return [];
    if (topic.range && !couldStillSign(turn, option)) return [];
    const weariness = lateness * (1 - getPriority(mind, topic.id)) + IMPATIENCE * (0.5 - mind.traits.patience);
    const moved = persuaded && !cause.confidential ? cause.point : undefined;
    return [
      {
        move: {
          kind: "concede",
          topic: topic.id,
          option,
          from,
          ...withPoint(moved),
          ...(moved?.source ? { persuader: moved.source } : {}),
        },
        reason: persuaded
          ? `I was persuaded. ${cause.gist}`
          : pressure > weariness
            ? "More of the room backs this option, though my own view has not changed."
            : "Time is passing, and this concession costs me little.",
        temper: persuaded ? "steady" : "yield",
        value: 1.2 * gain + pressure + (persuaded ? 1.6 : weariness - loyalty),
      },
    ];
  });
}

/** Whether the actor could still sign with this option, if it had its way on everything else. */
function couldStillSign({ mind, room, topic }: TurnContext, option: string): boolean {
  const best = room.topics.map((each) => [each.id, each === topic ? option : (getHeldOption(mind, each) ?? "")]);
  return withinMandate(mind.actor, Object.fromEntries(best));
}

/** On a range an actor can meet a rival part of the way. It does so more readily in answer to the same, and as time passes. */
function listRangeSteps(turn: TurnContext): Candidate<Move>[] {
  const { mind, room, topic, option: from } = turn;
  const { name } = mind.actor;
  if (!topic.range || from !== saidBy(room, name, topic.id)) return [];
  const [gap] = room.setting.seats
    .map((seat) => Number(saidBy(room, seat.name, topic.id) ?? from) - Number(from))
    .filter((each) => each !== 0)
    .sort((a, b) => Math.abs(a) - Math.abs(b) || a - b);
  if (gap === undefined) return [];
  const option = findNearestOption(topic, Number(from) + gap * STEP * (1.5 - mind.traits.patience));
  if (option === from || !couldStillSign(turn, option)) return [];
  const answering = [...room.debate.spoken].some(([actor, { kind }]) => actor !== name && kind === "concede");
  const unanswered = !answering && room.debate.spoken.get(name)?.kind === "concede";
  const lateness = (room.round.round - 1) / room.setting.rounds;
  return [
    {
      move: { kind: "concede", topic: topic.id, option, from },
      reason: answering ? "Another has moved, so I move too." : "I move part of the way, and expect the same back.",
      temper: "yield",
      value:
        0.5 * lateness + (answering ? 0.3 : unanswered ? -0.8 : -0.3) - (listAllies(turn).length > 0 ? LOYALTY : 0),
    },
  ];
}

function favours(point: Point, option: string, from: string): boolean {
  return point.side === undefined || (point.side === "for" ? point.option === option : point.option === from);
}
