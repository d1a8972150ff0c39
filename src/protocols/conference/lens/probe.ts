import type { Probe, Remark, Standing } from "../../../core/lens.js";
import type { ActContext } from "../../../core/protocol.js";
import { saidBy } from "../moves/talks.js";
import { conference } from "../protocol.js";
import type { ConferenceEvent } from "../rules/events.js";
import type { Conference } from "../rules/state.js";

/** Beyond any real event's, so that a remark is the latest memory and never takes the place of another. */
const FIRST_SEQ = 2 ** 40;

/**
 * Plays a first round on the topic in a copy of the view: the remarks are spoken, the actor takes a turn without
 * wording it, and casts a secret ballot.
 */
export async function probe(
  { actor, topic, remarks }: Probe,
  view: Conference,
  context: ActContext,
): Promise<Standing> {
  const fork = structuredClone(view);
  let seq = FIRST_SEQ;
  const happen = (events: readonly ConferenceEvent[]): void => {
    for (const event of events) conference.fold(fork, { ...event, seq: seq++, step: "probe" });
  };
  const act = (phase: "turn" | "ballot"): Promise<ConferenceEvent[]> =>
    conference.act({ id: "probe", phase, actor }, fork, { ...context, silent: true });

  // A trade or a provocation that awaits an answer would take the turn away from the topic.
  fork.room.trades = fork.room.trades.filter(({ answer }) => answer !== undefined);
  fork.room.chairMove = { kind: "continue", topic };
  happen([
    { type: "round", audience: "all", topic, round: 1, turns: remarks.length + 1, vote: true },
    ...remarks.map((remark) => buildEvent(remark, topic)),
    { type: "floor", audience: "all", actor },
  ]);
  const before = saidBy(fork.room, actor, topic);
  const turn = await act("turn");
  happen(turn);
  const said = saidBy(fork.room, actor, topic);
  const ballot = (await act("ballot")).find((event) => event.type === "balloted");
  return {
    said: said ?? null,
    held: ballot?.option ?? null,
    ...(ballot && { leanings: ballot.leanings }),
    backing: buildBacking(turn, topic, before, said),
  };
}

/** The same words are one point, and count once, whoever says them. */
function buildEvent({ speaker, option, text }: Remark, topic: string): ConferenceEvent {
  const point = { id: `remark/${option}/${text}`, topic, option, side: "for", text, source: speaker } as const;
  if (speaker === null) return { type: "injected", audience: "all", point };
  const move = { kind: "argue", topic, option, point } as const;
  return { type: "spoke", audience: "all", actor: speaker, move, text, wording: "plain" };
}

/** A free actor's chosen move stands for its whole turn, in which a later move may have changed its position. */
function buildBacking(
  turn: readonly ConferenceEvent[],
  topic: string,
  before?: string,
  after?: string,
): Record<string, number> {
  const chose = turn.find((event) => event.type === "chose");
  const backing = new Map<string, number>();
  for (const { move, probability } of chose ? [chose, ...chose.alternatives] : []) {
    const isTurn = move === chose?.move && chose.by === "model";
    const option = isTurn ? after : "option" in move && move.topic === topic ? move.option : before;
    if (option !== undefined) backing.set(option, (backing.get(option) ?? 0) + probability);
  }
  return Object.fromEntries(backing);
}
