import { describe, expect, it } from "vitest";
import { estimateTokens } from "../../core/usage.js";
import { FRAMINGS } from "../../mind/engagement.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { removeSignature } from "./rules/rulings.js";
import {
  CHALLENGES,
  deliberate,
  judge,
  promptOf,
  RECOMMENDATION,
  RESPONSES,
  REVERSAL,
  said,
  saying,
  seats,
  synthesiser,
  VIEWS,
} from "./seats.fixture.js";

describe.each(["guided", "free"] as const)("a %s deliberation", (latitude) => {
  const profile = { latitude };
  const played = (models = {}, authored = {}, seed = 1) =>
    deliberate({ profile, seed, models: { ...seats(), ...models } }, authored);

  it("ends with a recommendation, a response to each challenge and a reversal", async () => {
    const { run, outcome } = await played();
    expect(run.outcome).toEqual(outcome);
    expect(outcome).toMatchObject({
      synthesis: [RECOMMENDATION, ...RESPONSES].join("\n\n"),
      reversal: REVERSAL,
      problems: [],
    });
    expect(outcome.ledger.map(({ text, status, response }) => [text, status, response])).toEqual([
      [CHALLENGES[0], "answered", RESPONSES[0]],
      [CHALLENGES[1], "accepted", RESPONSES[1]],
    ]);
  });

  it("keeps the dissent of one against three", async () => {
    const { outcome, memo } = await played();
    expect(outcome.perspectives.filter(({ dissents }) => dissents).map(({ role }) => role)).toEqual(["Drivers"]);
    expect(memo.split("## Minority view")[1]).toContain(VIEWS.Drivers);
    expect(memo).not.toContain(VIEWS.Sales);
  });

  it("keeps it even when the clerk agrees with everything", async () => {
    const { memo } = await played({ Clerk: scriptedModel({ weigh: () => [1, 0] }) });
    expect(memo).toContain(VIEWS.Drivers);
  });

  it("shows no perspective another's answer or focus", async () => {
    const roles = Object.keys(VIEWS).map((name) => ({ name, focus: `Focus of ${name}.` }));
    const { calls } = await played({}, { roles });
    expect(said(calls, "perspective")).toHaveLength(4);
    for (const { actor, request } of said(calls, "perspective")) {
      for (const view of Object.values(VIEWS)) expect(promptOf(request)).not.toContain(view);
      expect(promptOf(request).match(/Focus of \w+/g)).toEqual([`Focus of ${actor}`]);
    }
  });

  it.each([1, 2, 3])(
    "lets a named role argue its own side, and deals sides to the rest, with seed %d",
    async (seed) => {
      const Clerk = scriptedModel({ say: ['{"roles":["Sales","Legal"]}'], weigh: judge });
      const { calls, outcome } = await played({ Clerk }, { roles: ["Finance", "Drivers"], size: 4 }, seed);
      const dealt = said(calls, "perspective").filter(({ request }) => promptOf(request).includes("from the position"));
      expect(dealt.map(({ actor }) => actor).sort()).toEqual(["Legal", "Sales"]);
      expect(outcome.perspectives.slice(0, 2)).toMatchObject([
        { own: true, start: "for" },
        { own: true, start: "against" },
      ]);
      expect(
        outcome.perspectives
          .slice(2)
          .map(({ start }) => start)
          .sort(),
      ).toEqual(["against", "for"]);
    },
  );

  it("begins no sentence for the model, and asks for the question's language", async () => {
    const { calls } = await played({}, { question: "Sollen wir das Lager im Frühjahr in den Norden verlegen?" });
    const requests = calls.flatMap((call) => (call.kind === "say" ? call.request : []));
    expect(requests.filter(({ prefill }) => prefill)).toEqual([]);
    const asked = latitude === "guided" ? "Write in German." : "Write in the language of the question.";
    for (const { messages } of requests) expect(messages.at(-1)?.content).toContain(asked);
  });

  it("gives the challenger the perspectives unnamed, in an order that the seed decides", async () => {
    const orders = new Set<string>();
    for (const seed of [1, 2, 3]) {
      const { calls } = await played({ Legal: saying(`As the legal lead, ${VIEWS.Legal}`) }, {}, seed);
      const prompt = said(calls, "challenge").map(({ request }) => promptOf(request))[0] ?? "";
      expect(prompt).not.toMatch(/finance|sales|legal|drivers/i);
      for (const view of Object.values(VIEWS)) expect(prompt).toContain(view);
      orders.add(prompt);
    }
    expect(orders.size).toBeGreaterThan(1);
  });

  it("renews the profile's framing on every chat turn", async () => {
    const { calls } = await deliberate({ profile: { latitude, challenge: 5 }, models: seats() });
    const messages = said(calls, "challenge")[1]?.request.messages ?? [];
    expect(messages.map(({ role, content }) => [role, content.includes(FRAMINGS[5])])).toEqual([
      ["system", false],
      ["user", true],
      ["assistant", false],
      ["user", true],
    ]);
    expect(messages[2]?.content).toContain("priced the cold store's wiring");
  });

  it("asks once more for a challenge that repeats the first in other words", async () => {
    const reworded = "The wiring for the cold store was never priced.";
    const mended = await played({ Challenger: saying(CHALLENGES[0], reworded, CHALLENGES[1]) });
    expect(mended.outcome.challenges.map(({ text }) => text)).toEqual(CHALLENGES);
    const stuck = await played({ Challenger: saying(CHALLENGES[0], reworded, reworded) });
    expect(stuck.outcome.challenges.map(({ repeats }) => repeats)).toEqual([false, true]);
    expect(stuck.memo).toContain("Challenge 2 repeats an earlier objection");
  });

  it("shows an objection that the synthesis skips as open", async () => {
    const { outcome, memo } = await played({ Synthesiser: synthesiser(RESPONSES.slice(0, 1)) });
    expect(outcome.ledger[1]).toMatchObject({ status: "open", response: null });
    expect(memo).toContain(`**Open.** ${CHALLENGES[1]}`);
  });

  it.each([
    ["the clerk rejects", RESPONSES[0], [0.2, 0.8]],
    ["the clerk reads as a promise to look into it", "We will conduct a thorough analysis.", [0.1, 0.9, 0]],
    ["the clerk cannot read", RESPONSES[0], null],
    ["only echoes it", CHALLENGES[0], [1, 0]],
  ])("leaves an objection open after a response that %s", async (_, sentence, answer) => {
    const { outcome } = await played({
      Synthesiser: synthesiser([sentence]),
      Clerk: scriptedModel({
        weigh: (question) => (question.choices.includes("postponed") ? answer : judge(question)),
      }),
    });
    expect(outcome.ledger[0]).toMatchObject({ status: "open", response: sentence });
  });

  it("asks the perspectives the same with no rounds as with two", async () => {
    const [none, two] = await Promise.all([played({}, { rounds: 0 }), played()]);
    const requests = ({ calls }: typeof none) =>
      new Map(said(calls, "perspective").map(({ actor, request }) => [actor, request]));
    expect(requests(none)).toEqual(requests(two));
    expect(none.outcome.challenges).toEqual([]);
    expect(none.memo).toContain("the recommendation is untested");
  });

  it("has the model name the roles that are missing", async () => {
    const Clerk = scriptedModel({
      weigh: judge,
      say: ['{"roles":["finance","challenger","drivers"]}'],
    });
    const { outcome } = await played({ Clerk }, { roles: ["Legal", "Finance"] });
    expect(outcome.perspectives.map(({ role }) => role)).toEqual(["Legal", "Finance", "Drivers"]);
  });

  it("shortens what does not fit the reader's window, and says so", async () => {
    const long = Array.from({ length: 900 }, (_, index) => `reason${index}`).join(" ");
    const models = { ...seats(), Sales: saying(long) };
    const { calls, outcome } = await deliberate({ profile: { latitude, window: 2048 }, models });
    for (const { request } of [...said(calls, "challenge"), ...said(calls, "recommendation").slice(-1)]) {
      expect(estimateTokens(promptOf(request)) + request.maxTokens).toBeLessThan(2048);
      expect(promptOf(request)).toContain(VIEWS.Drivers);
    }
    expect(outcome.problems.join()).toContain("shortened");
  });

  it.each([
    ["nothing", "", "The synthesis gave no usable recommendation."],
    ["rubbish", "}{ <|x|> ### @@@", "gave no usable answer."],
    ["one sentence for ever", "I agree with all of that.", "said nearly the same as"],
  ])("ends when the model gives %s, and says what went wrong", async (_, reply, problem) => {
    const model = scriptedModel({ say: () => reply, weigh: () => null });
    const documents = [{ name: "plan.txt", passages: [{ text: "We move the depot in May." }] }];
    const { run, memo, outcome } = await deliberate(
      { profile, model },
      { question: "Where should we move?", roles: [], rounds: 3 },
      documents,
    );
    expect(run.status).toBe("finished");
    expect(outcome.perspectives).toHaveLength(3);
    expect(outcome.ledger.filter(({ status }) => status !== "open")).toEqual([]);
    expect(memo.split("## What went wrong")[1]).toContain(problem);
  });

  it("ends the same after a pause", async () => {
    const paused = await deliberate({ profile, models: seats(), budget: { maxRequests: 5 } });
    expect(paused.run.status).toBe("paused");
    expect((await paused.resume({ maxRequests: 50 })).run.outcome).toEqual((await played()).outcome);
  });
});

it("removes a role's signature and keeps its subject", () => {
  expect(removeSignature("R&D (EU): stop. From the R&D (EU) point of view, it is late.", "R&D (EU)")).toBe(
    "Stop. It is late.",
  );
  expect(removeSignature("The legal risk is high.", "legal")).toBe("The legal risk is high.");
  expect(removeSignature("As sales fall, costs rise. As Sales, I object.", "Sales")).toBe(
    "As sales fall, costs rise. I object.",
  );
});

it.each([
  { alone: 0.9, heard: 0.6, side: "for", close: false },
  { alone: 0.9, heard: 0.3, side: "for", close: true },
  { alone: 0.1, heard: 0.4, side: "against", close: false },
])(
  "a guided synthesiser decides $side at $alone alone and $heard after the room",
  async ({ alone, heard, ...wanted }) => {
    const Synthesiser = scriptedModel({
      weigh: ({ text }) => (text.includes(VIEWS.Drivers) ? [heard, 1 - heard] : [alone, 1 - alone]),
      say: () => RECOMMENDATION,
    });
    const { outcome } = await deliberate({ profile: { latitude: "guided" }, models: { ...seats(), Synthesiser } });
    expect(promptOf(Synthesiser.said[0])).toContain(`You have decided ${wanted.side} it.`);
    expect(outcome.close).toBe(wanted.close);
  },
);
