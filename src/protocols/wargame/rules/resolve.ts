import { sortByKey } from "../../../core/groups.js";
import { type Random, seeded } from "../../../core/random.js";
import type { Observed, Resolved, RoundReckoned, WargameEvent } from "./events.js";
import { listMembers } from "./opening.js";
import { required, type Wargame } from "./state.js";
import {
  combineEffects,
  forecastAction,
  type ResolvedEffect,
  readVariables,
  recordOrder,
  updateWorld,
} from "./world.js";

/**
 * Applies every team's orders at once: each is worked out from the world as the round began, and their effects
 * fall together. Each order has dice of its own, so one team's choice never changes another's luck.
 */
export function resolve(state: Wargame, random: Random): WargameEvent[] {
  const scenario = required(state.scenario, "scenario");
  const umpire = scenario.umpire.name;
  const seed = random();
  const given = sortByKey(state.teamStates, ([team]) => team).flatMap(([team, { teamRound }]) =>
    (teamRound?.ordered ?? []).map((order) => {
      const action = [...scenario.actions, ...(teamRound?.ruled ?? [])].find(({ id }) => id === order.action);
      return { team, order, action: required(action, "such action") };
    }),
  );
  const latest = new Map<string, Set<string>>();
  for (const { team, order } of given) recordOrder(latest, order.action, team);

  const effects: ResolvedEffect[] = [];
  const results = given.map(({ team, order, action }): [Resolved, Observed] => {
    const die = (...labels: string[]): number => Math.floor(seeded(seed, team, action.id, ...labels)() * 1000) / 1000;
    const prospect = forecastAction(action, { ...state, latest }, { team, target: order.target });
    const { odds } = prospect;
    const roll = die();
    const success = roll < odds;
    const changes = success ? prospect.success : prospect.failure;
    effects.push(...prospect.effects[success ? "success" : "failure"]);
    const hidden = action.visibility !== "public";
    const sees = (name: string): boolean =>
      !hidden ||
      name === team ||
      (action.visibility === "private" && name === order.target) ||
      die(name) < action.detection;
    const to = scenario.teams.map(({ name }) => name).filter(sees);
    return [
      { type: "resolved", audience: [umpire], team, order, severity: action.severity, odds, roll, success, changes },
      { type: "observed", audience: [...listMembers(scenario, to), umpire], team, to, order, success, hidden },
    ];
  });
  const world = updateWorld(scenario.variables, state.world, combineEffects(effects, state.world));
  const reckoned = scenario.teams.map(
    ({ name: team, members }): RoundReckoned => ({
      type: "reckoned",
      audience: members,
      team,
      readings: readVariables(team, scenario.variables, world),
    }),
  );
  return [...results.flat(), { type: "moved", audience: [umpire], by: "orders", world }, ...reckoned];
}
