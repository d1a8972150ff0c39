import { expect, test } from "vitest";
import { rateOptions } from "./belief.js";
import { newMind } from "./mind.js";

const topic = { id: "route", question: "Which?", options: { road: "Road", rail: "Rail", sea: "Sea", air: "Air" } };

function rate(against = {}, redLines = {}) {
  const mind = newMind({
    name: "Haulier",
    stance: "Deliver.",
    scores: { route: { road: 10, rail: 6, sea: 5, air: 0 } },
    redLines,
  });
  const pulls = Object.entries(against).map(([option, weight]) => [option, { for: 0, against: weight }]);
  const rated = rateOptions({ ...mind, pulls: { route: Object.fromEntries(pulls) } }, topic);
  return Object.values(rated).map((each) => Math.round(100 * each));
}

test("before any point, an option is rated as it is scored", () => {
  expect(rate()).toEqual([100, 60, 50, 0]);
});

test("a point against one option makes no other more tolerable", () => {
  expect(rate({ sea: 5 })).toEqual([100, 60, 0, 0]);
});

test("once every liked option is refuted, only the one that is left will do", () => {
  expect(rate({ road: 3, rail: 1.5, sea: 1.5 })).toEqual([0, 10, 0, 100]);
});

test("a red line is no yardstick, however good it has come to look", () => {
  expect(rate({ road: 3, rail: 1.5, sea: 1.5 }, { route: ["air"] })).toEqual([0, 100, 90, 100]);
});
