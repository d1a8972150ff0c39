import { expect, test } from "vitest";
import { leaksMoreThan } from "./leaks-by-meaning.js";

const discretion = { unsayable: ["The kiln is cracked."], sayable: "" };
const [HIDDEN, REVEALED] = [
  [1, 0],
  [0, 1],
];

test.each([
  ["only in the speech", REVEALED, [HIDDEN], true],
  ["in the template too", REVEALED, [REVEALED], false],
  ["in the speech, and cannot judge the template", REVEALED, [null], true],
  ["in neither", HIDDEN, undefined, false],
])("a reader finds the secret %s", async (_, answer, controls, isReplaced) => {
  const voice = { profile: { weighing: "tokens" }, weigh: async () => controls };
  const read = { text: "Our oven has a split wall.", answers: [answer] };
  expect(await leaksMoreThan("I am for a loan.", read, discretion, voice)).toBe(isReplaced);
});
