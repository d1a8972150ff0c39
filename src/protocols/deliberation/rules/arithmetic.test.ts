import { expect, it } from "vitest";
import { findWrongSum } from "./arithmetic.js";

it.each([
  ["Rent is £2,400 a month, or £24,000 a year.", [[2400, 12]], 24_000, "2,400 × 12 = 28,800 ≠ 24,000"],
  ["Die Miete ist 2.400 Euro, im Jahr 24.000 Euro.", [[2400, 12]], 24_000, "2,400 × 12 = 28,800 ≠ 24,000"],
  ["Sales of 900 less costs of 350 leave 650.", [[900], [-350]], 650, "900 − 350 = 550 ≠ 650"],
  ["A 15% rise takes 200 to 215.", [[200, 1.15]], 215, "200 × 1.15 = 230 ≠ 215"],
  ["Three sites at 80,000 each cost 200,000.", [[3, 80_000]], 200_000, "3 × 80,000 = 240,000 ≠ 200,000"],
])("finds the slip in %j", (text, terms, stated, working) => {
  expect(findWrongSum({ terms, stated }, text)).toBe(working);
});

it.each([
  ["is right", "0.1 and 0.2 make 0.3.", [[0.1], [0.2]], 0.3],
  ["is rounded", "412 desks at £2,950 cost £1.2 million.", [[412, 2950]], 1_200_000],
  ["has a factor that the text lacks", "Desks at £300 cost £9,000.", [[40, 300]], 9000],
  ["has a result that the text lacks", "40 desks at £300 cost £12,000.", [[40, 300]], 9000],
  ["adds a number from the calendar", "40 desks and 30 chairs make 70.", [[40], [30], [12]], 70],
  ["has one figure", "We have 40 desks and 30 chairs.", [[40]], 30],
])("passes a sum that %s", (_, text, terms, stated) => {
  expect(findWrongSum({ terms, stated }, text)).toBeNull();
});
