import { expect, test } from "vitest";
import { changeScenario } from "../../../scenario/change.js";
import { parseScenario } from "../../scenario.fixture.js";
import { wargameFormat } from "./format.js";
import type { WargameScenario } from "./schema.js";

const GAME = `protocol: wargame
title: The reef
situation: Two states claim one reef.
rounds: 2
variables:
  - { id: tension, start: 50 }
  - { id: fuel stock, start: { North: 10, Sun and Sand: 20 }, visibility: private }
teams:
  - name: North
    stance: It is ours.
    objectives: [{ text: Keep calm, lower: tension }]
  - { name: Sun and Sand, stance: It is not. }
actors:
  - { name: Ada, team: north, stance: I lead., redLines: raid }
actions:
  - { id: talk, text: Offer talks }
  - id: raid
    text: Raid the reef
    when: tension >= 20
    effects: { tension: +10, target.fuel stock: times 0.5 }
variants:
  hot: { variables: { tension: { start: 90 } }, actions: { raid: { severity: 4 } } }
`;

const read = (text = GAME, variant?: string) => parseScenario(text, "game.yaml", { variant }) as WargameScenario;

test("a team without actors is one, a variable may be each team's, and a target is implied", () => {
  const { teams, variables, actions } = read();
  expect(teams.map(({ leader }) => leader)).toEqual(["Ada", "Sun and Sand"]);
  expect(variables[2]).toMatchObject({ key: "Sun and Sand.fuel stock", start: 20, seenBy: ["Sun and Sand"] });
  expect(actions[1]).toMatchObject({
    targeted: true,
    effects: [
      { variable: "tension", how: "add", by: 10 },
      { variable: "fuel stock", of: "target", how: "times", by: 0.5 },
    ],
  });
});

test("a condition becomes plain data, though its names hold spaces and its own words", () => {
  const when = "sun and sand.fuel stock<own.fuel stock and not Sun and Sand has ordered talk or tension ≥ -1.5";
  expect(read(GAME.replace("tension >= 20", when)).actions[1]?.when).toEqual([
    [
      {
        not: false,
        left: { variable: "fuel stock", of: "Sun and Sand" },
        is: "<",
        right: { variable: "fuel stock", of: "own" },
      },
      { not: true, team: "Sun and Sand", ordered: "talk", ever: true },
    ],
    [{ not: false, left: { variable: "tension" }, is: ">=", right: -1.5 }],
  ]);
});

test("a variant merges variables and actions by id, and a fork can change a scenario that has been read", () => {
  const hot = read(GAME, "hot");
  expect([hot.variables[0]?.start, hot.actions[1]?.severity, hot.actions[1]?.text]).toEqual([90, 4, "Raid the reef"]);
  const changed = changeScenario(wargameFormat, hot, { source: "--card", text: "Ada: { style: Dry. }", cards: true });
  expect({ ...changed, authored: null }).toEqual({
    ...hot,
    authored: null,
    actors: [{ ...hot.actors[0], style: "Dry." }, hot.actors[1]],
  });
});

test.each([
  ["tension >= 20", "tenson >= 20", '19: "tenson" is not a variable. Did you mean "tension"?'],
  ["tension >= 20", "Nort orders talk", '19: "nort" is not a team that can be named here. Did you mean "North"?'],
  ["tension >= 20", "anyone orders tlk", '19: "tlk" is not the id of an action. Did you mean "talk"?'],
  ["tension >= 20", "tension", '19: "tension" is compared with nothing.'],
  ["tension >= 20", "tension >= 20 and", '19: "tension >= 20 and" lacks a variable.'],
  ["tension >= 20", "tension > 1 + 1", '19: "+ 1" cannot be read here.'],
  ["tension >= 20", "fuel stock > 1", '19: Every team has its own "fuel stock".'],
  ["tension >= 20", "process.exit(1) > 0", '19: "process" is not a team'],
  ["tension >= 20", "constructor > 0", '19: "constructor" is not a variable.'],
  ["tension >= 20", "tension > 1 or ".repeat(40), "19: This has 599 characters."],
  ["times 0.5", '"Math.random()"', '20: "Math.random()" is not a change.'],
  ["start: 50", "start: 150", '6: "tension" starts at 150, outside its range of 0 to 100.'],
  [", Sun and Sand: 20", "", '7: "fuel stock" has no start for "Sun and Sand".'],
  ["lower: tension", "lower: target.fuel stock", '11: "target" is not a team that can be named here.'],
  ["team: north", "team: Nroth", '14: "Nroth" is not a team. Did you mean "North"?'],
  ["redLines: raid", "redLines: riad", '14: "riad" is not an action of "North".'],
  ["name: Ada", "name: Umpire", '14: There are two seats called "Umpire".'],
  ["id: talk", "id: raid", '17: There are two actions called "raid".'],
  ["id: talk", "id: talk, severty: 1", '16: "severty" is not a key here. Did you mean "severity"?'],
  ["rounds: 2", "rounds: 201", '4: "rounds" is 201, which is too much.'],
  ["rounds: 2", "injects: [{ round: 4, text: Late. }]", "4: This inject arrives in round 4, but the game has 3."],
  ["start: 90", "start: -1", '22: In the variant "hot": "tension" starts at -1'],
])("%s → %s is refused at its line", (before, after, message) => {
  expect(() => read(GAME.replace(before, after))).toThrow(`game.yaml:${message}`);
});
