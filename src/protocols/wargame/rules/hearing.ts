import { hear } from "../../../mind/mind.js";
import { type ActionClaim, listArguments, type WargameLog } from "./events.js";
import { findPoint } from "./menu.js";
import type { TeamState, Wargame } from "./state.js";
import { describeArgument, describeSighting } from "./words.js";
import { recordOrder } from "./world.js";

/** How many of the latest things that it learned a team keeps. */
const CHRONICLE_LENGTH = 60;

/** Adds what an event tells each team to its chronicle and to its members' memories. */
export function foldHearing(state: Wargame, event: WargameLog[number]): void {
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
      for (const move of listArguments(event)) {
        if (move.claim) teamState.voiced.add(move.claim.id);
        tell(teamState, event.actor, `${event.actor}: ${describeArgument(teamState.actions, move)}`, move.claim);
      }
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
