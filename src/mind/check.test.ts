import { expect, test } from "vitest";
import { findFaults } from "./check.js";
import { givesAway } from "./discretion.js";

const standard = {
  mentions: ["a long lease from the bank"],
  earlier: ["A bridge may open within four summers, so we must stay free to go."],
  unsayable: ["No other company has asked about the berth.", "Our limit is 4500 euros."],
  sayable: "The quay must be rebuilt. We cannot defer the repairs again. The lease, the company, the berth, in euros.",
};

test.each([
  ["The bank wants ten years before it lends a cent.", []],
  ['As I said of this lease, "we cannot defer the repairs again".', []],
  ['This so-called "flexible" lease helps nobody.', []],
  ["  ", ["empty"]],
  ["lease lease lease lease lease lease lease lease lease lease lease lease", ["garbled", "repeat"]],
  ["The bank wants a long lease from us, and I say so because the bank wants a long lease from us.", ["repeat"]],
  ['{"speech": "The lease"}', ["garbled"]],
  ["What lovely weather we are having today.", ["off-move"]],
  ["A bridge may open within four summers, so no lease.", ["repeat"]],
  ["Take the lease, since nobody else even asked.", ["secret"]],
  ["The lease could go to 4500, I suppose.", ["secret"]],
  ["Zur lease sagte er „das wird die Insel ruinieren“.", ["misquote"]],
  ["The minister said “this lease will ruin the island”.", ["misquote"]],
])("%j has the faults %j", (text, faults) => {
  expect(findFaults(text, standard)).toEqual(faults);
});

test.each([
  ["The bridge will not open.", "Well, the bridge will not open.", true],
  ["The bridge will not open.", "The bridge may well open.", false],
  ["Our board's ceiling is 95,000.", "We stop at 95000.", true],
  ["Our board's ceiling is 95,000.", "Dredging costs 12,000.", false],
  ["董事会批准的底线是4500欧元。", "最多4500吧。", true],
])("of the secret %j, that %j gives it away is %j", (secret, text, given) => {
  expect(givesAway(text, { unsayable: [secret], sayable: "A bridge may open within four summers." })).toBe(given);
});
