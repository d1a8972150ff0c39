import type { Settings } from "../../../core/settings.js";
import type { Mind } from "../../../mind/mind.js";
import type { Action, WargameScenario } from "../scenario/schema.js";
import type * as Events from "./events.js";
import type { Order } from "./events.js";
import type { Menu } from "./menu.js";
import type { World } from "./world.js";

/** One try at a round's orders. Asking a team again starts another. */
export interface OrderAttempt {
  readonly number: number;
  /** Null for an actor that refused. */
  readonly ballots: Map<string, readonly Order[] | null>;
  proposed?: readonly Order[] | null;
  screened?: Events.Screened;
  readonly verdicts: Map<string, Events.OrderReviewed>;
}

/** One team in one round. */
export interface TeamRound {
  readonly asked: Events.OrdersAsked;
  readonly menu: Menu;
  /** What is new since the last orders, in words. */
  readonly news: string[];
  readonly assessed: Map<string, Events.Assessed>;
  readonly stood: Set<string>;
  readonly remarks: Events.MemberSpoke[];
  /** The arguments in those remarks. */
  readonly argued: { readonly actor: string; readonly move: Events.ActionArgument }[];
  /** The unlisted orders that members have proposed. */
  readonly proposals: Order[];
  /** Who speaks, in order, as questions have changed it. */
  readonly floor: string[];
  turns: number;
  messaged: boolean;
  attempt: OrderAttempt;
  /** The first orders that the team gave, whatever became of them. */
  before?: readonly Order[] | null;
  ordered?: readonly Order[] | null;
  /** What it sees of the world after the round. */
  results?: World;
  /** The umpire's terms for its unlisted orders. */
  readonly ruled: Action[];
}

/** All that one team knows. */
export interface TeamState extends Pick<Events.TeamFormed, "papers" | "actions" | "theirs" | "plan" | "variables"> {
  teamRound: TeamRound | null;
  /** The orders that it has seen. */
  readonly seen: Map<string, Set<string>>;
  /** The latest things that it has learned, oldest first. */
  chronicle: { readonly round: number; readonly text: string }[];
  /** What it saw of other teams' last orders. */
  sightings: string[];
  /** What only some teams know, which must not be quoted in a message. */
  confidential: string[];
  /** The ids of the claims that its members have voiced. */
  readonly voiced: Set<string>;
}

/** The whole game, or as much of it as one actor's view holds. */
export interface Wargame {
  scenario: WargameScenario | null;
  settings: Settings | null;
  setting: Events.WargameSetting | null;
  rules: Events.UmpireAppointed | null;
  round: Events.WargameRoundBegan | null;
  phase: "between" | "orders" | "resolved" | "over";
  world: World;
  readonly teamStates: Map<string, TeamState>;
  readonly minds: Map<string, Mind>;
  /** The unlisted orders that wait for the umpire, by team. */
  readonly unruled: Map<string, readonly Order[]>;
  /** The teams that gave each action as an order, in this round and in any. */
  latest: Map<string, Set<string>>;
  readonly ever: Map<string, Set<string>>;
  /** This round's sightings that every team shares. */
  bulletin: string[];
  readonly fired: Set<string>;
  readonly counts: { held: number; replaced: number; refused: number };
  ending: string | null;
  /** Every event so far, from which a free member's chat is written. */
  readonly history: Events.WargameLog[number][];
}

export function initial(): Wargame {
  return {
    scenario: null,
    settings: null,
    setting: null,
    rules: null,
    round: null,
    phase: "between",
    world: {},
    teamStates: new Map(),
    minds: new Map(),
    unruled: new Map(),
    latest: new Map(),
    ever: new Map(),
    bulletin: [],
    fired: new Set(),
    counts: { held: 0, replaced: 0, refused: 0 },
    ending: null,
    history: [],
  };
}

export function required<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new Error(`The wargame has no ${what} yet.`);
  return value;
}

/** The holds that wait for a person. */
export function listWaiting({ attempt: { screened, verdicts } }: TeamRound): Events.Hold[] {
  return screened?.policy === "review" ? screened.holds.filter(({ id }) => !verdicts.has(id)) : [];
}
