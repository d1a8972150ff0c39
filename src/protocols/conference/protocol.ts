import type { ActContext, Protocol, Step } from "../../core/protocol.js";
import type { Random } from "../../core/random.js";
import type { Mind } from "../../mind/mind.js";
import { chair } from "./chair.js";
import type { ConferenceEvent } from "./events.js";
import { giveFloor } from "./floor.js";
import type { Package } from "./move.js";
import type { Room } from "./room.js";
import { beginRound, count, declare, open, tally } from "./rulings.js";
import type { ConferenceScenario } from "./schema.js";
import { type Conference, fold, initial, mindOf, type Phase } from "./state.js";
import { takeTurn } from "./turn.js";
import { ballot, poll, ratify, seal } from "./votes.js";

export interface ConferenceStep extends Step {
  readonly phase: Phase;
}

export interface ConferenceOutcome {
  /** The ratified package; null without one. */
  readonly deal: Package | null;
  /** Who signed the package that was put, whether or not it passed. */
  readonly accepted: readonly string[];
  /** Speeches, secret ballots and straw votes. */
  readonly turns: number;
}

type Act = (mind: Mind, room: Room, context: ActContext) => ConferenceEvent[] | Promise<ConferenceEvent[]>;
type Ruling = (state: Conference, random: Random) => ConferenceEvent[];

const ACTS: Partial<Record<Phase, Act>> = { seal, turn: takeTurn, ballot, poll, vote: ratify };
const RULINGS: Partial<Record<Phase, Ruling>> = { open, declare, round: beginRound, floor: giveFloor, tally, count };

function next({ phase, room }: Conference): ConferenceStep[] {
  // Counts of public acts name a moment, so a step keeps its id when other events join the log, as in a resumed run.
  const id = `${room.chairMoves}.${room.round.speakers.length}/${phase}`;
  switch (phase) {
    case "over":
      return [];
    case "seal":
    case "ballot":
    case "poll":
    case "vote":
      return room.setting.seats.map(({ name }) => ({ id: `${id}/${name}`, phase, actor: name }));
    case "chair":
      return [{ id, phase, actor: room.setting.chair.name }];
    case "turn":
      return room.floor ? [{ id, phase, actor: room.floor.actor }] : [];
    default:
      return [{ id, phase }];
  }
}

export const conference: Protocol<ConferenceScenario, Conference, ConferenceEvent, ConferenceStep, ConferenceOutcome> =
  {
    name: "conference",
    initial,
    fold,
    next,
    act: async ({ phase, actor }, view, context) =>
      phase === "chair" ? chair(view, context) : (ACTS[phase]?.(mindOf(view, actor), view.room, context) ?? []),
    rule: ({ phase }, state, random) => RULINGS[phase]?.(state, random) ?? [],
    outcome: ({ room }) => ({
      deal: room.count?.passed ? room.count.package : null,
      accepted: room.count?.accepted ?? [],
      turns: room.turns,
    }),
  };
