import { expect, it } from "vitest";
import { wilson } from "./wilson.js";

it.each([
  [5, 10, 0.2366, 0.7634],
  [0, 10, 0, 0.2775],
  [10, 10, 0.7225, 1],
  [0, 0, 0, 1],
])("bounds %i of %i", (successes, trials, low, high) => {
  expect(wilson(successes, trials)).toEqual({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
});
