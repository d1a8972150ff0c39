import type { Cue } from "../../core/person.js";
import { pickPolicy } from "../../core/policy.js";
import type { ActContext, Protocol, Step } from "../../core/protocol.js";
import type { Random } from "../../core/random.js";
import { POLICIES, playMember } from "./policies/index.js";
import { buildMemberCue } from "./policies/person/member.js";
import { buildBulletinCue, buildRulingCue } from "./policies/person/umpire.js";
import { prepareSeat } from "./policies/seat.js";
import { decide } from "./rules/decide.js";
import { buildHeldPause, isSettled, screen, settle } from "./rules/escalation.js";
import type { WargameEvent } from "./rules/events.js";
import { fold } from "./rules/fold.js";
import { begin, open } from "./rules/opening.js";
import { resolve } from "./rules/resolve.js";
import { initial, listWaiting, required, type TeamRound, type TeamState, type Wargame } from "./rules/state.js";
import type { World } from "./rules/world.js";
import type { WargameScenario } from "./scenario/schema.js";

type TeamPhase = "assess" | "message" | "talk" | "ballot" | "decide" | "rule" | "screen" | "settle" | "review";

export interface WargameStep extends Step {
  readonly phase: "open" | "begin" | TeamPhase | "resolve" | "narrate";
  readonly team?: string;
}

export interface WargameOutcome {
  /** The words of the ending that stopped the game; null when the rounds ran out without one. */
  readonly ending: string | null;
  readonly rounds: number;
  readonly variables: World;
  /** How many orders the escalation filter held, and how many of them were replaced. */
  readonly held: number;
  readonly replaced: number;
  /** How often a team gave no orders because a model would not play. */
  readonly refused: number;
}

/** In the order in which they come. A batch is the earliest phase that any team is in. */
const TEAM_PHASES: readonly TeamPhase[] = [
  "assess",
  "message",
  "talk",
  "ballot",
  "decide",
  "rule",
  "screen",
  "settle",
  "review",
];

function listSteps(state: Wargame, { papers }: TeamState, teamRound: TeamRound): WargameStep[] {
  const { name: team, members, leader } = papers;
  const { attempt, asked, floor, turns } = teamRound;
  const { messages, teams, umpire } = required(state.setting, "setting");
  const step = (phase: TeamPhase, actor?: string, count = attempt.number): WargameStep => ({
    id: `${asked.round}.${count}/${phase}/${actor === undefined || actor === umpire ? team : actor}`,
    phase,
    team,
    ...(actor === undefined ? {} : { actor }),
  });
  const unready = members.filter((name) => !teamRound.stood.has(name));
  const speaker = floor[turns];
  const unheard = members.filter((name) => !attempt.ballots.has(name));

  if (teamRound.ordered !== undefined) return [];
  if (unready.length > 0) return unready.map((name) => step("assess", name));
  if (messages && teams.length > 1 && !teamRound.messaged) return [step("message", leader)];
  if (speaker !== undefined) return [step("talk", speaker, turns + 1)];
  if (unheard.length > 0) return unheard.map((name) => step("ballot", name));
  if (attempt.proposed === undefined) return [step("decide")];
  if (state.unruled.get(team)?.length) return [step("rule", umpire)];
  if (!attempt.screened) return [step("screen")];
  return [step(isSettled(teamRound) ? "settle" : "review")];
}

function next(state: Wargame): WargameStep[] {
  const round = state.round?.round ?? 0;
  if (!state.setting) return [{ id: "open", phase: "open" }];
  if (state.phase === "over") return [];
  if (state.phase === "between") return [{ id: `${round + 1}/begin`, phase: "begin" }];
  if (state.phase === "resolved") return [{ id: `${round}/narrate`, phase: "narrate", actor: state.setting.umpire }];
  const steps = [...state.teamStates.values()].flatMap((teamState) =>
    listSteps(state, teamState, required(teamState.teamRound, "round")),
  );
  const phase = TEAM_PHASES.find((each) => steps.some((step) => step.phase === each));
  return phase ? steps.filter((step) => step.phase === phase) : [{ id: `${round}/resolve`, phase: "resolve" }];
}

async function act(
  { phase, actor, team = "" }: WargameStep & { readonly actor: string },
  view: Wargame,
  context: ActContext,
): Promise<WargameEvent[]> {
  if (phase === "narrate") return pickPolicy(POLICIES, context).narrate(view, context);
  if (phase === "rule") return pickPolicy(POLICIES, context).rule(view, team, context);
  if (phase === "assess" || phase === "message" || phase === "talk") return playMember(phase, actor, view, context);
  return playMember("ballot", actor, view, context);
}

async function cue(
  { phase, actor, team = "" }: WargameStep & { readonly actor: string },
  view: Wargame,
): Promise<Cue<WargameEvent> | null> {
  if (phase === "narrate") return buildBulletinCue(view);
  if (phase === "rule") return buildRulingCue(view, team);
  if (phase !== "message" && phase !== "talk" && phase !== "ballot") return null;
  const seat = await prepareSeat(view, actor, null);
  return phase === "message" || seat.prospects.length > 0 ? buildMemberCue(phase, seat) : null;
}

function rule({ phase, team = "" }: WargameStep, state: Wargame, random: Random): WargameEvent[] {
  if (phase === "open") return open(state);
  if (phase === "begin") return begin(state, random);
  if (phase === "resolve") return resolve(state, random);
  const teamState = required(state.teamStates.get(team), "team");
  if (phase === "decide") return [decide(teamState, required(state.setting, "setting").umpire)];
  if (phase === "screen") return [screen(state, teamState)];
  if (phase === "settle") return [settle(teamState)];
  throw buildHeldPause(team, required(listWaiting(required(teamState.teamRound, "round"))[0], "held order"));
}

export const wargame: Protocol<WargameScenario, Wargame, WargameEvent, WargameStep, WargameOutcome> = {
  name: "wargame",
  initial,
  fold,
  next,
  act,
  cue,
  rule,
  outcome: ({ ending, round, world, counts }) => ({ ending, rounds: round?.round ?? 0, variables: world, ...counts }),
};
