import type { Complain, Path } from "../../../core/format.js";
import type { Actor } from "../../../mind/actor.js";
import { quoted } from "../../../scenario/file/problem.js";
import { rekeyed, uniqueNames } from "../../../scenario/file/references.js";
import type { AuthoredWargame } from "./authored.js";
import { readReference, type Vocabulary } from "./expressions.js";
import { createFinder, findSide } from "./names.js";
import { type Draw, getKey, listActions, type Objective, ORDERS, OWN, type WargameScenario } from "./schema.js";

type TeamRules = Pick<WargameScenario, "actions" | "umpire">;

/** The teams and their actors. A team that lists no actor becomes one, under its own name. */
export function resolveTeams(
  authored: AuthoredWargame,
  rules: TeamRules,
  vocabulary: Vocabulary,
): Pick<WargameScenario, "teams" | "actors" | "draws"> {
  const { complain } = vocabulary;
  const findTeam = createFinder("a team", vocabulary.teams, complain);
  const listed = authored.actors.map((actor, at) => {
    const path = ["actors", at];
    return { path, actor: { ...actor, team: findTeam.one(actor.team, [...path, "team"]) ?? "" } };
  });
  const seats = authored.teams.flatMap(({ name, stance, model }, at) => {
    const members = listed.filter(({ actor }) => actor.team === name);
    const all = members.length > 0 ? members : [{ path: ["teams", at], actor: { name, stance, team: name } }];
    return all.map(({ path, actor }) => ({ path, actor: { ...(model === undefined ? {} : { model }), ...actor } }));
  });
  const checkName = uniqueNames("seats", complain);
  checkName(rules.umpire.name, ["umpire"]);
  for (const { actor, path } of seats) checkName(actor.name, [...path, "name"]);

  const teams = authored.teams.map(({ name, stance, brief, rule, ...team }, at) => {
    const path = ["teams", at];
    const members = seats.flatMap(({ actor }) => (actor.team === name ? actor.name : []));
    const findMember = createFinder(`a member of ${quoted(name)}`, members, complain);
    const leader = team.leader === undefined ? members[0] : findMember.one(team.leader, [...path, "leader"]);
    const objectives = team.objectives.map((each, place) =>
      buildObjective(each, name, [...path, "objectives", place], vocabulary),
    );
    if (listActions(rules, name).length === 0) {
      complain([...path, "name"], `No action is open to ${quoted(name)}.`, 'Add it to the "teams" of an action.');
    }
    return { name, stance, brief, rule, members, objectives, leader: leader ?? "" };
  });
  const names = [...seats, ...listed].map(({ actor }) => actor.name);
  const actors = seats.map(({ actor, path }) => buildActor(actor, path, rules, names, complain));
  const draws = [...listDraws("team", authored.teams), ...listDraws("actor", authored.actors)];
  return { teams, actors, ...(draws.length > 0 && { draws }) };
}

function listDraws(of: Draw["of"], owners: readonly { name: string; draw?: Draw["lists"] }[]): Draw[] {
  return owners.flatMap(({ name, draw }) => (draw ? { of, name, lists: draw } : []));
}

function buildObjective(
  authored: AuthoredWargame["teams"][number]["objectives"][number],
  team: string,
  path: Path,
  vocabulary: Vocabulary,
): Objective {
  if (typeof authored === "string") return { text: authored, weight: 1 };
  const { text, weight } = authored;
  const [way, other] = (["raise", "lower"] as const).filter((each) => authored[each] !== undefined);
  if (other) vocabulary.complain([...path, other], 'This has both "raise" and "lower".', "Split it in two.");
  const own = { ...vocabulary, teams: [OWN, ...vocabulary.teams] };
  const reference = way && readReference(authored[way] ?? "", [...path, way], own);
  if (!reference) return { text, weight };
  return { text, weight, measure: { key: getKey(reference, { team }), sign: way === "raise" ? 1 : -1 } };
}

function buildActor(
  { team, draw: _draw, statements, concerns, scores, redLines, trust, ...card }: AuthoredWargame["actors"][number],
  path: Path,
  rules: TeamRules,
  names: readonly string[],
  complain: Complain,
): Actor {
  const open = listActions(rules, team).map(({ id }) => id);
  const actions = createFinder(`an action of ${quoted(team)}`, open, complain);
  const actor: Actor = card;
  if (statements) actor.statements = statements.map((each) => (typeof each === "string" ? { text: each } : each));
  if (concerns) {
    actor.concerns = concerns.flatMap((concern, index) => {
      const at = [...path, "concerns", index];
      if ((concern.for ?? concern.against) === undefined) {
        complain(at, "This concern takes no side.", 'Add "for" or "against", with the id of an action.');
      }
      const about = findSide(concern, at, actions, complain);
      return about ? { topic: ORDERS, text: concern.text, [about.side]: about.action } : [];
    });
  }
  if (scores) {
    actor.scores = { [ORDERS]: rekeyed(scores, { path: [...path, "scores"], find: actions.one, complain }, Number) };
  }
  if (redLines) actor.redLines = { [ORDERS]: actions.all(redLines, [...path, "redLines"]) };
  if (trust) {
    const find = createFinder("an actor", [...new Set(names)], complain).one;
    actor.trust = rekeyed(trust, { path: [...path, "trust"], find, complain }, Number);
  }
  return actor;
}
