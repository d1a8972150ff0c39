import fc from "fast-check";
import { expect, test } from "vitest";
import { withinMandate } from "../../../mind/mandate.js";
import { parseScenario } from "../../scenario.fixture.js";
import { passes } from "../rules/ratification.js";
import type { ConferenceScenario } from "../schema.js";
import { createTrial, DRAWS, drawTable } from "./draws.js";
import { findAdvice } from "./findings.js";

const options = ["low", "mid", "high"];
const score = ([low, mid, high]: readonly number[]) => ({ low, mid, high });
const card = (name: string, price: number[], term: number[], more: object = {}) => ({
  ...{ name, stance: "We want a good deal.", scores: { price: score(price), term: score(term) }, ...more },
});

function build(actors: readonly object[], more: object = {}): ConferenceScenario {
  const topics = ["price", "term"].map((id) => ({ id, question: `What ${id}?`, options }));
  return parseScenario(
    JSON.stringify({ title: "T", situation: "S", topics, actors, ...more }),
    "t",
  ) as ConferenceScenario;
}

const buyer = card("Buyer", [80, 40, 0], [20, 10, 0], { walkAway: 30 });
const seller = (more: object) => card("Seller", [0, 15, 30], [0, 35, 70], more);

test("it settles on the trade, which beats splitting the difference, and opens above it", () => {
  const { settle, split, openings, trades } = findAdvice(build([buyer, seller({ walkAway: [30, 60] })]), "Buyer", 1);
  expect(settle).toMatchObject({ terms: { price: "low", term: "high" }, worth: 80, passes: DRAWS });
  expect(split).toMatchObject({ terms: { price: "mid", term: "mid" }, worth: 50 });
  expect(openings[0]?.terms).toEqual({ price: "low", term: "mid" });
  expect(trades).toEqual([{ partner: "Seller", give: "term", get: "price" }]);
});

test("it names the guess that the advice hangs on, and not one that changes nothing", () => {
  const bystander = card("Bystander", [50, 50, 50], [0, 0, 0], { walkAway: [10, 40] });
  const { guesses } = findAdvice(build([buyer, seller({ walkAway: [30, 60] }), bystander]), "Buyer", 1);
  expect(guesses).toMatchObject([{ actor: "Seller", topic: null, high: 0 }]);
});

test("with no room for a deal it advises none, and says who prefers that", () => {
  const { settle, others } = findAdvice(build([buyer, seller({ walkAway: 95 })]), "Buyer", 1);
  expect(settle).toBeNull();
  expect(others).toMatchObject([{ name: "Seller", canBlock: true, prefersNoDeal: DRAWS }]);
});

test("under a majority only a veto blocks, and the advice keeps off its red line", () => {
  const [ally, bank] = [
    card("Ally", [9, 5, 0], [0, 0, 0]),
    card("Bank", [0, 0, 0], [0, 0, 0], { veto: true, redLines: { price: ["low"] } }),
  ];
  const { settle, others } = findAdvice(
    build([buyer, seller({ walkAway: 95 }), ally, bank], { rule: "majority" }),
    "Buyer",
    1,
  );
  expect(settle?.terms).toEqual({ price: "mid", term: "low" });
  expect(others.filter(({ canBlock }) => canBlock).map(({ name }) => name)).toEqual(["Bank"]);
});

test("a package passes in just those draws in which the meeting's own rules would pass it", () => {
  const row = fc.array(fc.integer({ min: 0, max: 50 }), { minLength: 3, maxLength: 3 });
  const other = fc.record({
    price: row,
    term: row,
    low: fc.nat(60),
    veto: fc.boolean(),
    votes: fc.integer({ min: 1, max: 3 }),
  });
  const [rule, option] = [fc.constantFrom("unanimous", "majority", "all-but-one", 2), fc.constantFrom(...options)];
  const property = fc.property(
    fc.array(other, { minLength: 1, maxLength: 3 }),
    rule,
    option,
    option,
    (all, rule, price, term) => {
      const cards = all.map(({ price, term, low, ...seat }, at) =>
        card(`Party ${at}`, price, term, {
          ...seat,
          walkAway: [low, low + 30],
          weights: { price: [0.5, 2], term: [0.5, 2] },
        }),
      );
      const scenario = build([buyer, ...cards], { rule });
      const table = drawTable(scenario, "Buyer", 1);
      const expected = Array.from({ length: DRAWS }, (_, draw) => {
        const signers = table.others.filter(({ draws }) => draws[draw] && withinMandate(draws[draw], { price, term }));
        return Number(passes(scenario.rule, scenario.actors, ["Buyer", ...signers.map(({ card }) => card.name)]));
      });
      expect([...createTrial(table)({ price, term }).passing]).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 15 });
});
