import { isDeepStrictEqual } from "node:util";
import { DissensusError } from "../../../core/errors.js";
import type { News } from "../../../core/lens.js";
import { wargame } from "../protocol.js";
import type { WargameEvent, WargameLog } from "../rules/events.js";
import { buildTerm, NO } from "../rules/menu.js";
import { required, type Wargame } from "../rules/state.js";
import { type ActionSide, listActions, type WargameScenario } from "../scenario/schema.js";

/**
 * A speech becomes a pass, and news is told to nobody. What an actor made of the actions after that news is asked again,
 * and its notes from then on are hidden, since they may repeat what was removed.
 */
export function without(log: WargameLog, removed: ReadonlySet<number>): WargameLog[number][] {
  let newsRemoved = false;
  const steps = new Set(log.flatMap(({ seq, step }) => (removed.has(seq) ? step : [])));
  const first = log.find(({ step }) => steps.has(step))?.seq ?? Number.POSITIVE_INFINITY;
  const isMessageRemoved = (seq: number): boolean => removed.has(seq - 1);
  return log.map((event): WargameLog[number] => {
    const isNote = event.type === "noted" || event.type === "summarised";
    if ((isNote && event.seq >= first) || (event.type === "signalled" && isMessageRemoved(event.seq))) {
      return { ...event, audience: [] as never };
    }
    if (event.type === "spoke" && event.seq >= first && !removed.has(event.seq))
      return { ...event, inReply: undefined };
    if (event.type === "assessed" && newsRemoved) return { ...event, stale: true as const };
    if (event.type === "appraised") {
      return { ...event, appraisals: event.appraisals.filter(({ heard }) => !removed.has(heard)) };
    }
    if (!removed.has(event.seq)) return event;
    if (event.type === "spoke" || event.type === "messaged") {
      const { seq, step, audience, team, actor } = event;
      return { seq, step, audience, team, actor, type: "passed", turn: event.type === "spoke" ? "talk" : "message" };
    }
    if (event.type === "returned") return { ...event, text: "" };
    if (event.type !== "injected" && event.type !== "observed") return event;
    newsRemoved = true;
    return { ...event, to: [] };
  });
}

function getAbout({ topic, option, side }: News, scenario: WargameScenario): ActionSide | undefined {
  if (option === undefined || side === undefined) return undefined;
  for (const [at, { ask }] of scenario.rounds.entries()) {
    for (const { name: team } of ask === "any" ? scenario.teams : []) {
      const menu = { team, round: at + 1, ask };
      const action = listActions(scenario, team).find(({ id }) => buildTerm(menu, id).topic === topic)?.id;
      if (action !== undefined) return { action, side: (side === "for") === (option === NO) ? "against" : "for" };
    }
  }
  return { action: option, side };
}

export function announce(news: News, state: Wargame): WargameEvent[] {
  const scenario = required(state.scenario, "scenario");
  const audience = news.to ?? scenario.actors.map(({ name }) => name);
  const teams = scenario.teams.filter(({ members }) => members.some((name) => audience.includes(name)));
  const only = teams.flatMap(({ members }) => members).length > audience.length ? audience : undefined;
  const to = teams.map(({ name }) => name);
  return [{ type: "injected", audience, id: news.id, to, only, text: news.text, about: getAbout(news, scenario) }];
}

/** In the last round, a member's last decision is its ballot. */
export function canAct({ to }: News, state: Wargame, isPlaying: boolean): boolean {
  if (state.phase === "over") return false;
  if ((state.round?.round ?? 0) < (state.setting?.rounds ?? 1)) return true;
  const underWay = isPlaying ? wargame.next(state).filter(({ phase }) => phase === "ballot") : [];
  return [...state.teamStates.values()].some(({ papers, teamRound }) =>
    papers.members.some(
      (name) =>
        (to?.includes(name) ?? true) &&
        !teamRound?.attempt.ballots.has(name) &&
        !underWay.some(({ actor }) => actor === name),
    ),
  );
}

/** Only cards can change once the teams have their papers. */
export function revise(scenario: WargameScenario, state: Wargame): WargameEvent[] {
  const before = required(state.scenario, "scenario");
  const { actors } = before;
  const fixed = Object.keys({ ...before, draws: undefined })
    .filter((key) => key !== "actors" && key !== "authored")
    .find((key) => !isDeepStrictEqual(Reflect.get(before, key), Reflect.get(scenario, key)));
  if (fixed) {
    const message = `The scenario's "${fixed}" cannot change once the game has begun.`;
    throw new DissensusError("input.change", message, "Fork from the start (turn 0), where anything can change.");
  }
  const changed = scenario.actors.filter((actor) => !actors.some((old) => isDeepStrictEqual(old, actor)));
  return [
    { type: "revised", scenario },
    ...changed.map((card) => {
      // The same person stays in the seat, whatever the fork's seed.
      const outlook = state.minds.get(card.name)?.actor.outlook;
      const brief = { ...card, ...(outlook && { outlook }) };
      return { type: "briefed", audience: [brief.name], actor: brief.name, brief } as const;
    }),
  ];
}
