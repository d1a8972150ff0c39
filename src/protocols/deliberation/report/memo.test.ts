import markdown from "markdown-it";
import { expect, it } from "vitest";
import { scriptedModel } from "../../../models/scripted.fixture.js";
import { deliberate, seats } from "../seats.fixture.js";

it("leads with the gravest findings, then the recommendation, the minority view and the reversal", async () => {
  expect((await deliberate({ models: seats(), profile: { latitude: "free" } })).memo).toMatchInlineSnapshot(`
    "# Should we move the depot?

    Private: this is your own side's thinking, and may quote your documents. Share it only with those who may read them.

    ## The two findings that matter most

    1. **Answered.** Nobody has priced the cold store's wiring. (challenge 1)
       - Response: We will get a fixed quote for the wiring first.
    2. **Accepted.** Half of the packers cannot reach the site by bus. (challenge 2)
       - Response: Some packers will leave over the bus, and we bear that.

    ## Recommendation

    Yes, move in the spring, for the lower rent.

    ## Minority view

    The recommendation departs from 1 of the 4 perspectives.

    - **Drivers** (its own side): No, because the bridge closes to lorries every winter.

    ## What would reverse the recommendation

    A quote above the first year's saving would reverse it.

    ## Method

    Simulated by scripted with seed 1: Finance, Sales, Legal, Drivers; 2 challenges. Each role argued one side, so the split is not a vote. No model has been tested against real people in these roles. Check the facts before you act.
    "
  `);
});

it("keeps the words of users and models as text", async () => {
  const text =
    "Look <b>here</b> at the [long report](x) about the depot and its rent\n# Heading \u001b[2J and some more plain words";
  const model = scriptedModel({ say: () => text, weigh: () => [0, 1] });
  const { memo } = await deliberate(
    { model, profile: { latitude: "free" } },
    { question: text, roles: ["__proto__", "<i>", "*a*"] },
  );
  const html = markdown({ html: true }).render(memo);
  expect(html).toContain("&lt;b&gt;here");
  expect(html).toContain("__proto__");
  expect(html).not.toMatch(/<b>|<a |<i>|<em>|<h1>Heading/);
  expect(memo).not.toContain("\u001b");
});

it("shows the lone supporter of a rejected plan when the clerk finds no dissent", async () => {
  const support = "Go ahead, since the rent saved pays for the move.";
  const model = scriptedModel({
    say: ({ messages }) => (messages.at(-1)?.content.includes("it is right, and") ? support : "Stay where we are."),
    weigh: () => [1, 0],
  });
  expect((await deliberate({ model, profile: { latitude: "free" } }, { roles: [] })).memo).toContain(support);
});

it.each(["Move the depot, or else…", "Rents are up.\nMove the depot."])(
  "gives the question %j once",
  async (question) => {
    const { memo } = await deliberate({ models: seats(), profile: { latitude: "free" } }, { question });
    expect(memo.match(/Move the depot/g)).toHaveLength(1);
  },
);

it("says what the roles started for and against", async () => {
  const Clerk = scriptedModel({ say: ["Move to the north side."], weigh: () => [0, 1] });
  const setup = { models: { ...seats(), Clerk }, profile: { latitude: "free" } } as const;
  expect((await deliberate(setup, { question: "Where to?" })).memo).toContain("test: Move to the north side.");
});
