import { expect, it } from "vitest";
import type { Question } from "../../../core/model.js";
import { estimateTokens } from "../../../core/usage.js";
import { scriptedModel } from "../../../models/scripted.fixture.js";
import { deliberate, judge, NOTHING_FOUND, promptOf, said, saying, seats, synthesiser } from "../seats.fixture.js";

const OPENS = "We open to the public before Easter.";
const KEYS = "The landlord hands over the keys at midsummer.";
const RENT = "Rent is £2,400 a month.";
const BUDGET = "We budget £24,000 a year for rent.";
const PROBLEM = "The shop opens before we can get in.";

const filler = Array.from(
  { length: 700 },
  (_, at) => `Shelf ${at} is painted and then fixed to the wall of its aisle.`,
);
const PLAN = {
  name: "plan.txt",
  passages: [OPENS, RENT, ...filler, KEYS, BUDGET].map((text, at) => ({ text, paragraph: at + 1 })),
};
const CONFLICT = { first: OPENS, second: KEYS, problem: PROBLEM };
const SUM = { what: "Yearly rent", quotations: [RENT, BUDGET], terms: [[2400, 12]], stated: 24_000 };

/** A model that reports a conflict or a sum only when its prompt holds both ends. */
function reader(conflict = CONFLICT, sum = SUM, weigh = judge) {
  return scriptedModel({
    weigh,
    say(request) {
      const prompt = promptOf(request);
      if (!prompt.includes('"conflicts"')) return request.schema ? NOTHING_FOUND : "Yes, open the shop.";
      const conflicts = prompt.includes(OPENS) && prompt.includes(KEYS) ? [conflict] : [];
      const sums = prompt.includes(RENT) && prompt.includes(BUDGET) ? [sum] : [];
      return JSON.stringify({ conflicts, sums, claims: ["We open to the public"] });
    },
  });
}

function play(model: ReturnType<typeof reader>, window = 128_000) {
  return deliberate({ model, profile: { latitude: "free", window } }, { size: 2, rounds: 0 }, [PLAN]);
}

it("gives every reader the whole document at once, behind one opening", async () => {
  const { calls, memo } = await play(reader());
  const readings = [...said(calls, "conflicts"), ...said(calls, "objections")];
  expect(readings).toHaveLength(3);
  expect(new Set(readings.map(({ request }) => request.messages[0]?.content)).size).toBe(1);
  expect(memo).toContain("Documents read: plan.txt.");
  expect(memo).toContain("Yearly rent: 2,400 × 12 = 28,800 ≠ 24,000");
  expect(memo).toContain(`“${OPENS}” (plan.txt, paragraph 1)\n   - “${KEYS}” (plan.txt, paragraph 703)`);
});

it("carries a noted claim and a figure to a later portion, within the window", async () => {
  const model = reader();
  const { calls, outcome } = await play(model, 4096);
  expect(said(calls, "conflicts").length).toBeGreaterThan(5);
  expect(outcome.ledger.map(({ against }) => against?.[0]?.text)).toEqual([BUDGET, KEYS]);
  for (const request of model.said) {
    expect(estimateTokens(promptOf(request) + JSON.stringify(request.schema)) + request.maxTokens).toBeLessThan(4096);
  }
});

it("raises no conflict with an invented end, and no sum with an invented figure", async () => {
  const model = reader({ ...CONFLICT, second: "The keys are lost for good." }, { ...SUM, terms: [[2500, 12]] });
  const { outcome } = await play(model);
  expect(outcome.ledger).toEqual([]);
  expect(outcome.problems).toContain("1 quotation was refused, as not in the documents.");
});

it("drops what a second look finds compatible", async () => {
  const weigh = (question: Question) =>
    question.text.includes("contradict") && question.text.includes(PROBLEM) ? [0.2, 0.8] : judge(question);
  expect((await play(reader(CONFLICT, SUM, weigh))).outcome.ledger).toMatchObject([{ quotation: { text: RENT } }]);
});

it("merges objections that make one point, and leads with the three gravest", async () => {
  const raise = (...texts: string[]) =>
    JSON.stringify({ objections: texts.map((objection) => ({ quotation: RENT, objection, fix: "" })) });
  const [dear, costly, fire] = ["It is too dear.", "We cannot afford that.", "Nobody insures against fire."];
  const Clerk = scriptedModel({
    say: () => NOTHING_FOUND,
    weigh(question) {
      const { text, choices } = question;
      if (text.includes("same problem") && text.includes(dear) && text.includes(costly)) return [0, 1];
      return choices.includes("fatal") && text.includes(fire) ? [0, 0, 1] : judge(question);
    },
  });
  const models = {
    ...seats(),
    Finance: saying(raise(dear, "No index is named.", "It is due early."), "Yes, sign it."),
    Sales: saying(raise(costly, fire), "No, walk away."),
    Synthesiser: synthesiser(["We will take out a policy."]),
    Clerk,
  };
  const lease = { name: "lease.txt", passages: [{ text: RENT, paragraph: 1 }] };
  const { outcome, memo } = await deliberate({ models, profile: { latitude: "free" } }, { size: 2, rounds: 0 }, [
    lease,
  ]);
  expect(outcome.ledger).toMatchObject([
    { number: 1, text: fire, status: "answered", raisedBy: [{ role: "Sales" }] },
    { number: 2, text: dear, merged: [{ text: costly }], raisedBy: [{ role: "Finance" }, { role: "Sales" }] },
    { number: 3, status: "open" },
    { number: 4, status: "open" },
  ]);
  expect(memo.match(/^## .*/gm)?.slice(0, 3)).toEqual([
    "## The three findings that matter most",
    "## Recommendation",
    "## Other objections: 1 open",
  ]);
});
