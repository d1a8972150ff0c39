import { expect, test } from "vitest";
import { findStance, isOwn, refersTo, smoothsOver } from "./stance.js";

const SIDES = { own: "bicycles", other: "diesel buses" };

test.each([
  ["I oppose it, because it is too slow.", "opposes"],
  ["No, and I won’t change my mind.", "opposes"],
  ["I do not think that this is a good idea.", "opposes"],
  ["It is a great idea with good people, but it will fail.", "opposes"],
  ["I support it.", "agrees"],
  ["I see no problem, and have no concerns.", "agrees"],
  ["There are risks and problems. However, I agree.", "agrees"],
  ["Nobody objects that nothing happened on Monday", "neither"],
  ["", "neither"],
])("%j %s", (speech, stance) => {
  expect(findStance(speech)).toBe(stance);
});

test.each([
  ["I prefer bicycles to diesel buses.", "opposes"],
  ["Bicycles are the best.", "opposes"],
  ["Bicycles are too slow.", "agrees"],
  ["Let us choose diesel buses over bicycles.", "agrees"],
  ["I don't want diesel buses.", "opposes"],
  ["I want a holiday.", "neither"],
  ["That overlooks what bicycles can do.", "opposes"],
])("against a proposal of buses, %j %s", (speech, stance) => {
  expect(findStance(speech, SIDES)).toBe(stance);
});

test("a middle way smooths over, and a courtesy before an objection does not", () => {
  expect(smoothsOver("Could we combine the two?", SIDES)).toBe(true);
  expect(smoothsOver("I see your point, but that is wrong.", SIDES)).toBe(false);
});

test("a reference needs the name or the reason, and a copy is not the model's own", () => {
  const reason = "Pensioners need a seat.";
  expect(
    ["Sam, no.", "Seats can be added.", "It is all the same, and we need none."].map((speech) =>
      refersTo(speech, "Sam", reason),
    ),
  ).toEqual([true, true, false]);
  expect([isOwn(reason, `Sam says: ${reason}`), isOwn("Fumes kill.", reason)]).toEqual([false, true]);
});
