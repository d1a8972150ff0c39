import { expect, test } from "vitest";
import { catchUp } from "./appraise.js";
import { withinMandate } from "./mandate.js";
import { newMind } from "./mind.js";

const topics = [
  { id: "term", question: "How long?", options: { short: "Short", medium: "Middling", long: "Long", new: "Rolling" } },
];

/** Whether an actor may sign the invented option, when a model finds it this like each listed one. */
async function signs(mandate, likeness) {
  const voice = likeness && { profile: {}, weigh: async () => likeness.map((yes) => [yes, 1 - yes]) };
  const actor = { name: "Port", stance: "Rebuild.", scores: { term: { short: 0, medium: 50, long: 70 } }, ...mandate };
  const { mind } = await catchUp(newMind(actor), topics, voice);
  return withinMandate(mind.actor, { term: "new" });
}

test("an invented option is worth what it resembles, and one that resembles nothing is taken for the worst", async () => {
  expect(await signs({ walkAway: 35 }, [0.02, 0.6, 0.02])).toBe(true);
  expect(await signs({ walkAway: 35 }, [0.02, 0.02, 0.02])).toBe(false);
});

test("an invented option that nobody can judge does not get round a red line", async () => {
  expect(await signs({}, null)).toBe(true);
  expect(await signs({ redLines: { term: ["medium"] } }, null)).toBe(false);
});
