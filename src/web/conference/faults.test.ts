import { expect, it } from "vitest";
import { HARBOUR } from "../../scenario/harbour.fixture.js";
import type { RequestProblem } from "../api/request.js";
import { toFormWords } from "../editor/faults.js";
import { played, shown } from "./editing.fixture.js";
import { describeFault } from "./faults.js";
import { BLANK, type EditedScenario } from "./scenario.js";

/** As the editor gets them: by sending the forms' object, which the server reads with one value a line. */
function listFaults(scenario: EditedScenario): string[] {
  try {
    played(JSON.stringify(scenario, null, 1));
    return [];
  } catch (error) {
    return (error.problems as RequestProblem[])
      .map((problem) => toFormWords(problem, (each) => describeFault(each, scenario)))
      .map(({ path, cause, fix }) => `${path.join(".")}: ${cause} ${fix}`);
  }
}

const RANGED = HARBOUR.replace(
  "options: { low: A low rent, high: A high rent }",
  "range: { from: 10, to: 30, step: 10 }",
)
  .replace("{ low: 0, high: 65 }", "{ 10: 0, 30: 65 }")
  .replace("rent: low", "rent: 20");

it.each([
  ["Five years", '""', "topics.0.options.medium: Option 2 is empty. Fill it in, or remove it."],
  ["    stance: The route barely pays.\n", "", "actors.1.stance: “Stance” is empty. Fill it in."],
  ["from: 10, ", "", "topics.1.range.from: “From” is empty. Fill it in."],
  [
    "rent: 20",
    "rent: 25",
    "actors.1.positions.rent: “25” is not a step of the range of “What is the rent?”. The nearest is 20.",
  ],
  [
    "10: 0, ",
    "",
    "actors.0.scores.rent: “Port” has points for only one value of “What is the rent?”. Give points to both ends of the range, or to neither.",
  ],
  [
    "walkAway: 45",
    "positions: { term: short }",
    "actors.0.positions.term: “Port” starts from “Two years”, which is one of their own red lines. Change the position or the red line.",
  ],
  [
    "[short]",
    "[short, medium, long]",
    "actors.0.redLines.term: “Port” has a red line on every option of “How long is the lease?”. Leave one option that they could sign.",
  ],
  [
    "    trust:",
    "    walkAway: 3\n    trust:",
    "actors.1.walkAway: “Café Ferry” has a limit, but no points to measure it in. Give the options points, or empty this field.",
  ],
  [
    "    trust:",
    "    adjust: { when: { term: long }, add: 3 }\n    trust:",
    "actors.1.adjust: “Café Ferry” has combinations, but no points to add them to. Give the options points, or remove the combinations.",
  ],
  [
    "name: Port",
    "name: Port\n    traits: { risk: 2 }",
    "actors.0.traits.risk: “Risk” is 2, which is too much. The most is 1.",
  ],
  [
    "rounds: 2",
    "rounds: 1",
    "injects.0.round: This news arrives in round 2, but a topic has at most 1. Choose an earlier round, or raise “Most rounds on a topic”.",
  ],
  [
    "rounds: 2",
    "chair: Port",
    "actors.0.name: “Port” is also the name of the chair, who has no stake. Rename the actor, or give the chair another name.",
  ],
])("a fault has its field, no id, and a remedy in the forms: %j to %j", (from, to, expected) => {
  expect(listFaults(shown(RANGED.replace(from, to)))).toEqual([expected]);
});

it("a blank scenario is drawn, and each thing that it lacks is named", () => {
  expect(listFaults(shown(BLANK)).map((fault) => fault.replace(/^.*?: | Fill.*/g, ""))).toEqual(
    expect.arrayContaining(["“Title” is empty.", "“Question” is empty.", "Option 1 is empty.", "Option 2 is empty."]),
  );
});
