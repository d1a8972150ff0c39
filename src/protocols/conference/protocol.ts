import { pickPolicy } from "../../core/policy.js";
import type { ActContext, Protocol, Step } from "../../core/protocol.js";
import type { Random } from "../../core/random.js";
import { withDifficulty } from "../../mind/difficulty.js";
import type { Rider } from "./moves/move.js";
import { POLICIES } from "./policies/index.js";
import { findCue } from "./policies/person/cue.js";
import type { ActorAct, ConferencePolicy } from "./policies/policy.js";
import { callRecess } from "./rules/caucus.js";
import { proceed } from "./rules/chair.js";
import { heldPause } from "./rules/escalation.js";
import type { ConferenceEvent } from "./rules/events.js";
import { giveFloor } from "./rules/floor.js";
import { listVoters } from "./rules/ratification.js";
import { canStillPass, listPresent, type Room } from "./rules/room.js";
import { beginRound, count, declare, open, tally } from "./rules/rulings.js";
import { type Conference, fold, getMind, initial, type Phase } from "./rules/state.js";
import type { ConferenceScenario } from "./schema.js";

export interface ConferenceStep extends Step {
  readonly phase: Phase;
}

export interface ConferenceOutcome {
  /** The ratified package, with a number for each range; null without one. */
  readonly deal: Readonly<Record<string, string | number>> | null;
  /** The riders that the deal carries, if it has any. */
  readonly riders?: readonly Rider[];
  /** Who signed the package that was put, whether or not it passed. */
  readonly accepted: readonly string[];
  /** Speeches, turns in caucus, secret ballots and straw votes. */
  readonly turns: number;
}

type ConferenceRuling = (state: Conference, random: Random) => ConferenceEvent[];

const RULINGS: Partial<Record<Phase, ConferenceRuling>> = {
  open,
  declare,
  chair: proceed,
  recess: (state, random) => {
    const called = callRecess(state, random);
    return called ? [called] : beginRound(state, random);
  },
  round: beginRound,
  floor: giveFloor,
  review: ({ room }) => {
    throw heldPause(room);
  },
  tally,
  count,
};

function mayClose(room: Room): boolean {
  return room.count !== null || !canStillPass(room) || (room.drafting && !room.draft);
}

function next({ phase, room, unreflected }: Conference): ConferenceStep[] {
  // Counts of public acts name a moment, so a step keeps its id when other events join the log, as in a resumed run.
  const id = `${room.chairMoves}.${room.round.speakers.length}${room.review ? `.${room.review.holds.length}` : ""}/${phase}`;
  const each = (seats: readonly { name: string }[]): ConferenceStep[] =>
    seats.map(({ name }) => ({ id: `${id}/${name}`, phase, actor: name }));
  switch (phase) {
    case "over":
      return each(room.setting.seats.filter(({ name }) => unreflected.has(name)));
    case "seal":
    case "ballot":
      return each(listPresent(room));
    case "poll":
    case "vote":
      return each(listVoters(listPresent(room)));
    case "chair":
      // Direct talks move on by rule, but their last step needs the seat, whose model writes the minutes.
      return room.setting.chair.absent && !mayClose(room)
        ? [{ id, phase }]
        : [{ id, phase, actor: room.setting.chair.name }];
    case "invite":
    case "answer":
      return [{ id, phase, actor: room.caucus?.members[phase === "invite" ? 0 : 1] }];
    case "whisper":
      return [{ id: `${id}/${room.aside?.spoken}`, phase, actor: room.aside?.speakers[room.aside.spoken] }];
    case "turn":
      return room.floor ? [{ id, phase, actor: room.floor.actor }] : [];
    default:
      return [{ id, phase }];
  }
}

async function actAsChair(policy: ConferencePolicy, view: Conference, context: ActContext): Promise<ConferenceEvent[]> {
  const events = view.room.setting.chair.absent ? proceed(view, context.random) : await policy.chair(view, context);
  const isOver = events.some((event) => event.type === "chaired" && event.move.kind === "close");
  return isOver ? [...events, ...(await policy.minutes(view, context))] : events;
}

/** A view holds no mind but its own actor's. */
function applyDifficulty(view: Conference, { difficulty, person }: ActContext): Conference {
  if (!difficulty || person) return view;
  return { ...view, minds: new Map([...view.minds].map(([name, mind]) => [name, withDifficulty(mind, difficulty)])) };
}

function findDeal({ count, topics }: Room): ConferenceOutcome["deal"] {
  if (!count?.passed) return null;
  return Object.fromEntries(
    topics.map(({ id, range }) => [id, range ? Number(count.package[id]) : (count.package[id] ?? "")]),
  );
}

export const conference: Protocol<ConferenceScenario, Conference, ConferenceEvent, ConferenceStep, ConferenceOutcome> =
  {
    name: "conference",
    initial,
    fold,
    next,
    async act({ phase, actor }, own, context) {
      const view = applyDifficulty(own, context);
      const policy = pickPolicy(POLICIES, context);
      if (phase === "chair") return actAsChair(policy, view, context);
      if (phase === "whisper") return policy.whisper(actor, view, context);
      const acts: Partial<Record<Phase, ActorAct>> = {
        ...policy,
        chair: undefined,
        whisper: undefined,
      };
      return acts[phase]?.(getMind(view, actor), view.room, context) ?? [];
    },
    cue: async ({ phase, actor }, view) => findCue(phase, actor, view),
    rule: ({ phase }, state, random) => RULINGS[phase]?.(state, random) ?? [],
    outcome: ({ room }) => ({
      deal: findDeal(room),
      ...(room.count?.passed &&
        room.count.riders && { riders: room.riders.filter(({ id }) => room.attached.includes(id)) }),
      accepted: room.count?.accepted ?? [],
      turns: room.turns,
    }),
  };
