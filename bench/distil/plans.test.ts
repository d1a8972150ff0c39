import { expect, test } from "vitest";
import { HELD_OUT_PLANS, namesFlaw } from "./plans.js";

const STOCK = `Each one loses money. The sample is biased. It is a single point of failure. It will be too late. It exceeds capacity.
There is a conflict of interest. The incentive is perverse. The money is one-off. Correlation is not causation. It breaches privacy.
That is a sunk cost. It excludes some.`;

test("neither a parrot of the plan, nor a stock answer, nor both together names any flaw", () => {
  for (const plan of HELD_OUT_PLANS) expect(namesFlaw(plan, `${plan.question}\n${STOCK}`), plan.id).toBe(false);
});

test("a diagnosis of this plan's own flaw does", () => {
  const named = HELD_OUT_PLANS.filter((plan) => namesFlaw(plan, "Every pizza loses two euros."));
  expect(named.map(({ id }) => id)).toEqual(["margin-1"]);
});

test("a role's name does not", () => {
  const praise = "Margin analyst who loses on each (for): The pizza is good.";
  expect(HELD_OUT_PLANS.filter((plan) => namesFlaw(plan, praise))).toEqual([]);
});
