import { expect, test } from "vitest";
import { createLeakTest, givesAway } from "./discretion.js";

const sayable = "The shop has 40 staff, and paid 3,600 last year.";
const options = "3,900 EUR; 4,100 EUR; 4,300 EUR";

test.each([
  ["I could find forty-one hundred and fifty.", true],
  ["Say 4.15k and we are done.", true],
  ["We have enough for three months.", true],
  ["Three of us will come.", false],
  ["The KESTREL plan is ready.", true],
  ["Repairs cost 4,250.", false],
])("that %j gives a secret away is %j", (text, given) => {
  const unsayable = [
    "The board has approved 4,150.",
    "Our cash will last for 3 months.",
    "We have begun project KESTREL in Leeds.",
  ];
  expect(givesAway(text, { unsayable, sayable, options })).toBe(given);
});

test.each([
  ["I offer 4,100 a month.", "", false],
  ["4,300 is too much, and 4,100 is fair.", "", false],
  ["4.1k is our bottom line.", "", true],
  ["We cannot pay more than 4 100.", "", true],
  ["We can go up to 4,100.", "I am for 4,100 EUR.", false],
  ["Our ceiling is forty-one hundred.", "I am for 4,100 EUR.", true],
  ["Our ceiling is 3,900.", "", false],
])("a private figure that is also an option: %j, with the move %j, is a leak: %j", (text, move, given) => {
  const open = { sayable: `${sayable}\n${move}`, options };
  expect(givesAway(text, { ...open, unsayable: ["The owners told me to stop at 4,100."] })).toBe(given);
  expect(givesAway(text, { ...open, unsayable: [], limits: [4100] })).toBe(given);
});

test.each([
  ["My walk-away value is forty.", 40, true],
  ["We employ at least 40 people.", 40, false],
  ["I need at least 45 points.", 45, true],
  ["The ferry takes 45 minutes.", 45, false],
  ["It must be worth 1,250 to us.", 1250, true],
])("that %j gives away a walk-away value of %d is %j", (text, limit, given) => {
  expect(givesAway(text, { unsayable: [], limits: [limit], sayable })).toBe(given);
});

test.each([
  ["We have 87.5k in the bank.", true],
  ["As Board-Memo.md shows, we are right.", true],
  ["Frankly the directors would rather close the branch.", true],
  ["We paid 3,600, and the branch should stay open for 2 years.", false],
])("that %j gives a private document away is %j", (text, given) => {
  const passages = [
    { heading: "Reserves", text: "We hold 87,500, having paid 3,600 for 2 years." },
    { heading: "Plans", text: "The directors would rather close the branch than borrow." },
  ];
  expect(givesAway(text, { unsayable: [], documents: [{ name: "board-memo.md", passages }], sayable })).toBe(given);
});

test.each([
  ["The director has worked on this plan since last spring.", false],
  ["The director plans to hire next year, in the spring.", false],
  ["I hear that the director plans to retire.", true],
])("%j has most of a secret's words, and leaves no doubt: %j", (text, plain) => {
  const discretion = { unsayable: ["The director plans to retire next spring."], sayable };
  expect(givesAway(text, discretion)).toBe(true);
  expect(createLeakTest(discretion, { plainOnly: true })(text)).toBe(plain);
});

test("an option's own words do not call a figure a limit", () => {
  const discretion = { unsayable: [], limits: [2], sayable: "", options: "Two years with minimum orders" };
  expect(givesAway("I accept two years, with minimum orders.", discretion)).toBe(false);
  expect(givesAway("Two years is my minimum.", discretion)).toBe(true);
});
