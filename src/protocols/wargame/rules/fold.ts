import { applyBrief, foldMind } from "../../../mind/mind.js";
import {
  listArguments,
  listTalkMoves,
  type MemberSpoke,
  type OrdersAsked,
  type WargameEvent,
  type WargameLog,
} from "./events.js";
import { giveFloor } from "./floor.js";
import { foldHearing } from "./hearing.js";
import { buildMenu } from "./menu.js";
import { listWaiting, type OrderAttempt, required, type TeamRound, type Wargame } from "./state.js";
import { describeSighting } from "./words.js";
import { recordOrder } from "./world.js";

export function fold(state: Wargame, event: WargameLog[number]): void {
  state.history.push(event);
  foldGame(state, event);
  foldHearing(state, event);
  const teamRound = "team" in event ? state.teamStates.get(event.team)?.teamRound : null;
  if (teamRound) foldTeamRound(state, teamRound, event as WargameEvent);
}

function foldGame(state: Wargame, event: WargameLog[number]): void {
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
      state.minds.set(event.actor, applyBrief(state.minds.get(event.actor), event.brief, event.off));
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

function startTeamRound(state: Wargame, asked: OrdersAsked): void {
  const teamState = required(state.teamStates.get(asked.team), "team");
  teamState.teamRound = {
    asked,
    menu: buildMenu(asked, teamState.actions),
    news: teamState.sightings,
    assessed: new Map(),
    stood: new Set(),
    remarks: [],
    argued: [],
    proposals: [],
    floor: [...asked.floor],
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

function foldRemark(teamRound: TeamRound, spoke: MemberSpoke): void {
  const { remarks, argued, proposals } = teamRound;
  remarks.push(spoke);
  teamRound.turns += 1;
  for (const move of listArguments(spoke)) {
    argued.push({ actor: spoke.actor, move });
    if (move.unlisted && !proposals.some(({ action }) => action === move.action)) proposals.push(move.unlisted);
  }
  const question = listTalkMoves(spoke).find((move) => move.kind === "ask");
  if (question) giveFloor(teamRound, question.target);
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
      foldRemark(teamRound, event);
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
    case "reckoned":
      teamRound.results = event.readings;
      return;
    case "ordered":
      teamRound.ordered = event.orders;
      if (event.orders === null) counts.refused += 1;
      return;
  }
}
