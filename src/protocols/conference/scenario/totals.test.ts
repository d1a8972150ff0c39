import { expect, test } from "vitest";
import { stringify } from "yaml";
import { parseScenario } from "../../scenario.fixture.js";
import { playHarbour } from "../conference.fixture.js";
import { readMove } from "../moves/lookup.js";
import { addUp } from "../moves/totals.js";
import { conference } from "../protocol.js";
import { filesOf } from "../report/record.fixture.js";
import { count } from "../rules/rulings.js";
import { conferenceSchema } from "../schema.js";
import { findDeals } from "./check/deals.js";
import { searchForDeal } from "./check/search.js";
import { scenarioToYaml } from "./write.js";

const BUDGET = {
  title: "The budget",
  situation: "In this fiction, a firm must cut five million.",
  totals: { cuts: { atLeast: 5, unit: "million" } },
  topics: [
    {
      id: "sales",
      question: "Sales?",
      options: { keep: "Keep sales", cut: "Cut sales" },
      amounts: { Cuts: { "Cut sales": 3 } },
    },
    { id: "lab", question: "The lab?", range: { from: 0, to: 3 }, amounts: { cuts: 1 } },
  ],
  actors: [
    {
      name: "Sales",
      stance: "Spare sales.",
      scores: { sales: { keep: 60, cut: 0 }, lab: { 0: 40, 3: 10 } },
      walkAway: 0,
    },
    {
      name: "Lab",
      stance: "Spare the lab.",
      scores: { sales: { keep: 20, cut: 0 }, lab: { 0: 80, 3: 0 } },
      walkAway: 0,
    },
  ],
};
const read = (changes = {}) => conferenceSchema.parse(parseScenario(stringify({ ...BUDGET, ...changes }), "s.yaml"));
const PROPOSAL = { sales: "keep", lab: 1 };

function foldUntil(log, isLast) {
  const state = conference.initial();
  for (const event of log.slice(0, log.findIndex(isLast) + 1)) conference.fold(state, event);
  return state;
}

test("check counts only the packages that keep the totals, and so does its search", () => {
  expect(findDeals(read())).toMatchObject({ possible: true, withinTotals: 2, counts: { packages: 8, passing: 2 } });
  expect(findDeals(read({ totals: { cuts: { atLeast: 7 } } }))).toMatchObject({ possible: false, withinTotals: 0 });
  expect(searchForDeal(read({ totals: { cuts: { atLeast: 6, atMost: 6 } } }))).toEqual({ sales: "cut", lab: "3" });
});

test.each([{}, { chair: false }, { proposal: PROPOSAL }, { proposal: PROPOSAL, chair: false }])(
  "nobody wants any cut, and a deal still reaches the total: %j",
  async (changes) => {
    const scenario = read(changes);
    const [counted] = (await playHarbour(scenario)).all("counted");
    expect(counted.passed).toBe(true);
    expect(addUp({ topics: scenario.topics, setting: scenario }, counted.package)[0].sum).toBeGreaterThanOrEqual(5);
  },
);

test("the resolution gives code's sum", async () => {
  const { log } = await playHarbour(read());
  expect(filesOf({ log }).resolution).toMatch(/The total of cuts is [56] million, as required/);
});

test("the meeting opens on the proposal, as it was written", async () => {
  const [first] = (await playHarbour(read({ proposal: PROPOSAL }))).all("chaired");
  expect(first.move).toMatchObject({ kind: "draft", package: { sales: "keep", lab: "1" } });
});

test("a package that breaks a total cannot be offered, and fails though everyone signs", async () => {
  const { log } = await playHarbour(read({ proposal: PROPOSAL }));
  const state = foldUntil(log, ({ type }) => type === "round");
  const speaker = { mind: state.minds.get("Lab"), talks: state.room };
  expect(readMove({ kind: "offer", changes: ["sales:cut"] }, speaker)).toContain("4 million, 1 million short");
  expect(readMove({ kind: "endorse" }, speaker)).toContain("4 million short");
  expect(readMove({ kind: "argue", option: "sales", newOption: "Halve sales" }, speaker)).toContain("needs its amount");
  for (const name of ["Sales", "Lab"]) state.room.votes.set(name, true);
  expect(count(state).at(-1)).toMatchObject({ accepted: ["Sales", "Lab"], passed: false });
});

test("totals and a proposal are written back as they were read", () => {
  const scenario = read({ proposal: PROPOSAL });
  expect(parseScenario(scenarioToYaml(scenario), "s.yaml")).toEqual(scenario);
});

test.each([
  [{ totals: { cutz: { atLeast: 5 } } }, /"Cuts" is not one of the scenario's totals/],
  [{ totals: { cuts: {} } }, /has no bound/],
  [{ totals: { cuts: { atLeast: 5, atMost: 4 } } }, /above its "atMost"/],
  [{ totals: { ...BUDGET.totals, jobs: { atMost: 1 } } }, /No topic adds anything to "jobs"/],
  [{ proposal: { sales: "keep" } }, /no term on "lab"/],
  [{ proposal: { sales: "kep", lab: 1 } }, /"kep" is not an option/],
])("%j is refused with its cause", (changes, cause) => {
  expect(() => read(changes)).toThrow(cause);
});
