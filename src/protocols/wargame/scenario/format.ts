import { type Complain, defineFormat, type Format } from "../../../core/format.js";
import { detectLanguage } from "../../../core/language.js";
import { folded } from "../../../core/names.js";
import { quoted } from "../../../scenario/file/problem.js";
import { rekeyed, uniqueNames } from "../../../scenario/file/references.js";
import { type AuthoredWargame, authoredWargame } from "./authored.js";
import { addActionNames, mentionsTarget, readCondition, readEffects, type Vocabulary } from "./expressions.js";
import { createFinder, type Finder, findSide } from "./names.js";
import {
  type Action,
  ANYONE,
  type Inject,
  OWN,
  TARGET,
  type Variable,
  type WargameRound,
  type WargameScenario,
} from "./schema.js";
import { resolveTeams } from "./teams.js";

interface Context extends Vocabulary {
  readonly team: Finder;
  readonly action: Finder;
}

export const wargameFormat: Format<WargameScenario> = defineFormat({
  authored: authoredWargame,
  keyed: new Map([
    ["teams", ["name"]],
    ["actors", ["name"]],
    ["variables", ["id"]],
    ["actions", ["id"]],
  ]),
  resolve,
});

function resolve(authored: AuthoredWargame, complain: Complain): WargameScenario {
  checkNames(authored, complain);
  const teams = authored.teams.map(({ name }) => name);
  const ids = authored.actions.map(({ id }) => id);
  const context: Context = {
    complain,
    teams,
    actions: ids,
    variables: authored.variables.map(({ id, each, start }) => ({ id, each: each ?? typeof start !== "number" })),
    team: createFinder("a team", teams, complain),
    action: createFinder("the id of an action", ids, complain),
  };
  const { protocol, title, situation, talk, messages, closed } = authored;
  const language =
    authored.language ?? detectLanguage([situation, title, ...authored.actors.map(({ stance }) => stance)].join("\n"));
  const umpire = typeof authored.umpire === "string" ? { name: authored.umpire } : authored.umpire;
  const actions = authored.actions.map((action, at) => buildAction(action, at, context));
  const rounds = listRounds(authored, context);
  return {
    ...{ protocol, title, language, situation, umpire, talk, messages, closed, rounds, actions, authored },
    ...(authored.columns && { columns: authored.columns }),
    variables: authored.variables.flatMap((variable, at) => listVariables(variable, at, context)),
    ...resolveTeams(authored, { actions, umpire }, context),
    injects: authored.injects.map((inject, at) => buildInject(inject, at, rounds.length, context)),
    endings: authored.endings.map(({ when, text }, at) => ({
      when: readCondition(when, ["endings", at, "when"], context),
      text,
    })),
  };
}

function checkNames({ teams, variables, actions }: AuthoredWargame, complain: Complain): void {
  const lists = [
    ["teams", "name", teams.map(({ name }) => name)],
    ["variables", "id", variables.map(({ id }) => id)],
    ["actions", "id", actions.map(({ id }) => id)],
  ] as const;
  for (const [list, key, names] of lists) {
    const check = uniqueNames(list, complain);
    for (const [at, name] of names.entries()) {
      const path = [list, at, key];
      check(name, path);
      if (list !== "actions" && [OWN, TARGET, ANYONE, "not"].includes(folded(name))) {
        complain(path, `${quoted(name)} has a meaning of its own in conditions.`, "Choose another name.");
      } else if (list === "variables" && !/^\p{L}[\p{L}\p{M}\p{N} _-]*$/u.test(name)) {
        complain(path, `${quoted(name)} cannot be a variable's id.`, "Start with a letter, and use no punctuation.");
      }
    }
  }
}

function listRounds({ rounds, ask, most }: AuthoredWargame, { action, complain }: Context): WargameRound[] {
  const listed = typeof rounds === "number" ? Array.from({ length: rounds }, () => ({})) : rounds;
  return listed.map((round: Partial<WargameRound>, at) => {
    const asked = round.ask ?? ask ?? ((round.most ?? most) === undefined ? "one" : "any");
    if (asked === "one" && round.most !== undefined) {
      complain(["rounds", at, "most"], 'A round that asks for one order has no "most".', 'Add "ask: any".');
    }
    const actions = round.actions && action.all(round.actions, ["rounds", at, "actions"]);
    return { ...round, ask: asked, most: asked === "any" ? (round.most ?? most) : undefined, actions };
  });
}

function listVariables(authored: AuthoredWargame["variables"][number], at: number, context: Context): Variable[] {
  const { id, name = id, start, min, max, visibility } = authored;
  const { complain, teams } = context;
  const path = ["variables", at];
  if (min >= max) complain([...path, "max"], `"max" is ${max}, but "min" is ${min}.`, "Give it a range.");
  const starts =
    typeof start === "number"
      ? {}
      : rekeyed(start, { path: [...path, "start"], find: context.team.one, complain }, Number);
  const owners = context.variables[at]?.each ? teams : [undefined];
  if (visibility === "private" && owners[0] === undefined) {
    const cause = `${quoted(id)} belongs to no team, so it cannot be private.`;
    complain([...path, "visibility"], cause, 'Add "each: true", or use "hidden".');
  }
  return owners.map((team): Variable => {
    const value = typeof start === "number" ? start : starts[team ?? ""];
    if (value === undefined) {
      complain([...path, "start"], `${quoted(id)} has no start for ${quoted(team ?? "the world")}.`, "Add one.");
    } else if (min < max && (value < min || value > max)) {
      const cause = `${quoted(id)} starts at ${value}, outside its range of ${min} to ${max}.`;
      complain([...path, "start"], cause, 'Change "start", "min" or "max".');
    }
    const seenBy = teams.filter((each) => visibility === "public" || (visibility === "private" && each === team));
    const own = team === undefined ? { key: id, name } : { key: `${team}.${id}`, name: `${name} (${team})`, team };
    return { ...own, id, start: value ?? min, min, max, seenBy };
  });
}

function buildAction(authored: AuthoredWargame["actions"][number], at: number, context: Context): Action {
  const path = ["actions", at];
  const vocabulary = addActionNames(context);
  const when = authored.when === undefined ? undefined : readCondition(authored.when, [...path, "when"], vocabulary);
  const effects = readEffects(authored.effects, [...path, "effects"], vocabulary);
  const failure = readEffects(authored.failure, [...path, "failure"], vocabulary);
  const cases = authored.cases.map((each, place) => ({
    when: readCondition(each.when, [...path, "cases", place, "when"], vocabulary),
    odds: each.odds,
    effects: readEffects(each.effects, [...path, "cases", place, "effects"], vocabulary),
  }));
  const targets = authored.targets && context.team.all(authored.targets, [...path, "targets"]);
  const targeted =
    targets !== undefined ||
    (authored.targeted ?? authored.visibility === "private") ||
    mentionsTarget(
      [when ?? [], ...cases.map((each) => each.when)],
      [...effects, ...failure, ...cases.flatMap((each) => each.effects)],
    );
  if (targeted && context.teams.length < 2) {
    context.complain(path, `${quoted(authored.id)} needs a target, but there is only one team.`, "Add a team.");
  }
  return {
    ...authored,
    ...{ when, effects, failure, cases, targeted, targets },
    teams: authored.teams ? context.team.all(authored.teams, [...path, "teams"]) : context.teams,
    excludes: context.action.all(authored.excludes, [...path, "excludes"]),
    requires: context.action.all(authored.requires, [...path, "requires"]),
  };
}

function buildInject(
  authored: AuthoredWargame["injects"][number],
  at: number,
  rounds: number,
  context: Context,
): Inject {
  const { round, when, to, text, effects } = authored;
  const path = ["injects", at];
  if (round !== undefined && round > rounds) {
    const cause = `This inject arrives in round ${round}, but the game has ${rounds}.`;
    context.complain([...path, "round"], cause, 'Bring it forward, or raise "rounds".');
  }
  return {
    round,
    text,
    when: when === undefined ? undefined : readCondition(when, [...path, "when"], context),
    to: to ? context.team.all(to, [...path, "to"]) : context.teams,
    about: findSide(authored, path, context.action, context.complain),
    effects: readEffects(effects, [...path, "effects"], context),
  };
}
