import type { EngineEvent, Logged } from "../../../core/event.js";
import type { Settings } from "../../../core/settings.js";
import { briefed, foldMind, hear, type Mind } from "../../../mind/mind.js";
import type { Action, WargameScenario } from "../scenario/schema.js";
import type * as Events from "./events.js";
import type { ActionClaim, Order, WargameEvent } from "./events.js";
import { buildMenu, findPoint, type Menu } from "./menu.js";
import { describeArgument, describeSighting } from "./words.js";
import { recordOrder, type World } from "./world.js";

/** One try at a round's orders. Asking a team again starts another. */
interface OrderAttempt {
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
  turns: number;
  messaged: boolean;
  attempt: OrderAttempt;
  /** The first orders that the team gave, whatever became of them. */
  before?: readonly Order[] | null;
  ordered?: readonly Order[] | null;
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
  round: Events.RoundBegan | null;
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
}

/** How many of the latest things that it learned a team keeps. */
const CHRONICLE_LENGTH = 60;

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
  };
}

export function required<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new Error(`The wargame has no ${what} yet.`);
  return value;
}

export function fold(state: Wargame, event: Logged<WargameEvent | EngineEvent<WargameScenario>>): void {
  foldGame(state, event);
  foldHearing(state, event);
  const teamRound = "team" in event ? state.teamStates.get(event.team)?.teamRound : null;
  if (teamRound) foldTeamRound(state, teamRound, event as WargameEvent);
}

function foldGame(state: Wargame, event: Parameters<typeof fold>[1]): void {
  switch (event.type) {
    case "started":
      state.scenario = event.scenario;
      state.settings = event.settings;
      return;
    case "reconfigured":
      state.settings = event.settings;
      return;
    case "revised":
      state.scenario = event.scenario;
      return;
    case "opened":
      state.setting = event.setting;
      return;
    case "appointed":
      state.rules = event;
      return;
    case "formed": {
      const { papers, actions, theirs, plan, variables } = event;
      const learned = { seen: new Map(), chronicle: [], sightings: [], confidential: [], voiced: new Set<string>() };
      state.teamStates.set(event.team, { papers, actions, theirs, plan, variables, teamRound: null, ...learned });
      return;
    }
    case "briefed":
      state.minds.set(event.actor, briefed(state.minds.get(event.actor), event.brief, event.off));
      return;
    case "appraised":
    case "valued":
      foldMind(required(state.minds.get(event.actor), "mind"), event);
      return;
    case "round":
      Object.assign(state, { round: event, phase: "orders", latest: new Map(), bulletin: [] });
      return;
    case "asked":
      startTeamRound(state, event);
      return;
    case "injected":
      state.fired.add(event.id);
      return;
    case "moved":
      state.world = event.world;
      if (event.by === "orders") state.phase = "resolved";
      return;
    case "proposed":
      state.unruled.set(event.team, event.orders?.filter((order) => order.unlisted) ?? []);
      return;
    case "ruled":
      state.unruled.delete(event.team);
      return;
    case "resolved":
      for (const given of [state.latest, state.ever]) recordOrder(given, event.order.action, event.team);
      return;
    case "observed":
      if (!event.hidden) state.bulletin.push(describeSighting(event));
      return;
    case "narrated":
      state.phase = "between";
      return;
    case "ended":
      state.phase = "over";
      state.ending = event.ending;
      return;
  }
}

function startAttempt(number: number): OrderAttempt {
  return { number, ballots: new Map(), verdicts: new Map() };
}

function startTeamRound(state: Wargame, asked: Events.OrdersAsked): void {
  const teamState = required(state.teamStates.get(asked.team), "team");
  teamState.teamRound = {
    asked,
    menu: buildMenu(asked, teamState.actions),
    news: teamState.sightings,
    assessed: new Map(),
    stood: new Set(),
    remarks: [],
    turns: 0,
    messaged: false,
    attempt: startAttempt(1),
    ruled: [],
  };
  teamState.sightings = [];
  // Each round is a new decision, in which a point may count once more. Memories stay.
  for (const mind of teamState.papers.members.flatMap((name) => state.minds.get(name) ?? [])) {
    mind.pending = [];
    mind.evidence = [];
    mind.pulls = {};
    mind.known.clear();
  }
}

function foldTeamRound({ counts }: Wargame, teamRound: TeamRound, event: WargameEvent): void {
  switch (event.type) {
    case "assessed":
      if (!event.stale) teamRound.assessed.set(event.actor, event);
      return;
    case "stood":
      teamRound.stood.add(event.actor);
      return;
    case "spoke":
      teamRound.remarks.push(event);
      teamRound.turns += 1;
      return;
    case "passed":
      if (event.turn === "talk") teamRound.turns += 1;
      else teamRound.messaged = true;
      return;
    case "messaged":
      teamRound.messaged = true;
      return;
    case "balloted":
    case "refused":
      teamRound.attempt.ballots.set(event.actor, event.type === "balloted" ? event.orders : null);
      return;
    case "proposed":
      teamRound.attempt.proposed = event.orders;
      if (teamRound.attempt.number === 1) teamRound.before = event.orders;
      return;
    case "ruled":
      teamRound.ruled.push(event.action);
      return;
    case "screened":
      teamRound.attempt.screened = event;
      counts.held += event.holds.length;
      if (event.policy === "replace") counts.replaced += event.holds.length;
      return;
    case "reviewed":
      if (!listWaiting(teamRound).some(({ id }) => id === event.hold)) return;
      teamRound.attempt.verdicts.set(event.hold, event);
      if (event.verdict === "replace") counts.replaced += 1;
      return;
    case "returned":
      teamRound.attempt = startAttempt(teamRound.attempt.number + 1);
      return;
    case "ordered":
      teamRound.ordered = event.orders;
      if (event.orders === null) counts.refused += 1;
      return;
  }
}

/** The holds that wait for a person. */
export function listWaiting({ attempt: { screened, verdicts } }: TeamRound): Events.Hold[] {
  return screened?.policy === "review" ? screened.holds.filter(({ id }) => !verdicts.has(id)) : [];
}

function foldHearing(state: Wargame, event: Parameters<typeof fold>[1]): void {
  const round = state.round?.round ?? 0;
  const findTeams = (teams: readonly string[]): TeamState[] =>
    teams.flatMap((team) => state.teamStates.get(team) ?? []);
  const learn = (teamState: TeamState, text: string): void => {
    teamState.chronicle = [...teamState.chronicle, { round, text }].slice(-CHRONICLE_LENGTH);
  };
  const confide = (teamState: TeamState, text: string): void => {
    teamState.confidential = [...teamState.confidential, text].slice(-CHRONICLE_LENGTH);
  };
  const tell = (teamState: TeamState, speaker: string | null, gist: string, claim?: ActionClaim): void => {
    const point = claim?.text && teamState.teamRound ? findPoint(teamState.teamRound.menu, claim, speaker) : undefined;
    const heard = { seq: event.seq, turn: round, topic: point?.topic ?? null, speaker, gist, confidential: false };
    for (const mind of teamState.papers.members.flatMap((name) => state.minds.get(name) ?? [])) {
      hear(mind, { ...heard, importance: speaker === null ? 0.8 : 0.5, ...(point ? { point } : {}) });
    }
  };

  if (event.type === "injected") {
    for (const teamState of findTeams(event.to)) {
      const { about, text } = event;
      learn(teamState, `News: ${text}`);
      tell(teamState, null, `News: ${text}`, about && { ...about, text, id: event.id });
      if (!about) {
        teamState.teamRound?.news.push(text);
        teamState.teamRound?.assessed.clear();
      }
      if (event.to.length < (state.setting?.teams.length ?? 0)) confide(teamState, text);
    }
  } else if (event.type === "observed") {
    for (const teamState of findTeams(event.to)) {
      const text = describeSighting(event);
      recordOrder(teamState.seen, event.order.action, event.team);
      learn(teamState, text);
      tell(teamState, null, text);
      if (teamState.papers.name !== event.team) teamState.sightings.push(text);
      else if (event.hidden) confide(teamState, event.order.text);
    }
  } else if (event.type === "spoke") {
    for (const teamState of findTeams([event.team])) {
      const { claim } = event.move;
      if (claim) teamState.voiced.add(claim.id);
      tell(teamState, event.actor, `${event.actor}: ${describeArgument(teamState.actions, event.move)}`, claim);
    }
  } else if (event.type === "messaged") {
    const { about, text, team, to } = event;
    const gist = `Back channel, ${team} to ${to}: ${text}`;
    for (const teamState of findTeams([team, to])) learn(teamState, gist);
    for (const teamState of findTeams([to]))
      tell(teamState, event.actor, gist, about && { ...about, text, id: `message/${team}` });
  } else if (event.type === "returned" && event.text !== "") {
    const { action, text } = event;
    for (const teamState of findTeams([event.team])) {
      learn(teamState, text);
      tell(teamState, null, text, { id: `review/${action}`, action, side: "against", text });
    }
  }
}
