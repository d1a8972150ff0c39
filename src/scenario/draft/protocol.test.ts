import { describe, expect, it } from "vitest";
import { seeded } from "../../core/random.js";
import { drawn } from "../../protocols/conference/rules/briefs.js";
import { findDeals } from "../../protocols/conference/scenario/check/deals.js";
import { buildBrief, playDraft } from "./draft.fixture.js";
import { matchName } from "./names.js";
import { buildCardReply, buildOutlineReply, replyOnRoof } from "./replies.fixture.js";

const TEXT = "I buy cartons from Nordpack, who want 12% more. I cannot go above 7%. We have 900 to spend.";
const FILES = { "memo.md": "# Memo\n\nThe bank must consent to any contract. Paying early costs us almost nothing." };
const OUTLINE = {
  parties: [
    { name: "the buyer" },
    { name: "Nordpack", quotation: "who want 12% more" },
    { name: "Bank", veto: true, vetoQuotation: "The bank must consent" },
  ],
  topics: [
    { question: "What price rise?", range: { from: 0, to: 12, step: 1, unit: "%" } },
    { question: "When is payment?", options: ["Early", "Late"], quotation: "Paying early costs us" },
  ],
};
const RISING = [{ points: { 0: 0, 12: 6 } }, { points: { 1: 4, 2: 0 } }];
const FALLING = [{ points: { 0: 9, 12: 0 } }, { points: { 1: 0, 2: 1 } }];

async function draftCartons(
  cards: Record<string, object> = {},
  outline = {},
  text = TEXT,
  answer?: (about: string | null) => string | null,
) {
  const reply = (prompt: string): object => {
    const party = /The party is (.*?)\./.exec(prompt)?.[1];
    if (!party) return buildOutlineReply({ ...OUTLINE, ...outline });
    return cards[party] ?? buildCardReply(party === "Nordpack" ? RISING : FALLING);
  };
  return playDraft(await buildBrief(text, FILES, { as: "Buyer" }), "free", reply, answer);
}

describe("a capable model's draft", () => {
  it("marks each claim as given, quoted or guessed, in the file, and keeps no red line without its words", async () => {
    const { scenario, model } = await draftCartons({
      "The buyer": buildCardReply([{ ...FALLING[0], highest: 7, limitQuotation: "I cannot go above 7%" }, FALLING[1]]),
      Nordpack: buildCardReply([{ ...RISING[0], lowest: 9, limitQuotation: "We never go under nine" }, RISING[1]]),
    });
    const find = (actor: string, part: string) =>
      scenario.grounds.find((each) => each.actor === actor && each.part === part);
    expect(scenario.user).toBe("The buyer");
    expect(scenario.actors.map(({ redLines }) => redLines)).toEqual([
      { "price-rise": ["8", "9", "10", "11", "12"] },
      undefined,
      undefined,
    ]);
    expect(find("The buyer", "redLines")).toMatchObject({ mark: "given", quotation: "I cannot go above 7%." });
    expect(find("Bank", "veto")).toMatchObject({ mark: "quoted", place: "memo.md, under “Memo”" });
    expect(scenario.actors[2].veto).toBe(true);
    expect(find("Nordpack", "walkAway").mark).toBe("guessed");
    for (const { mark, question } of scenario.grounds) expect(Boolean(question)).toBe(mark === "guessed");
    expect(model.said).toHaveLength(4);
  });

  it("gives a guess a range, from which each seed draws priorities that still add up", async () => {
    const walkAway = { low: 4, high: 4, stated: true, quotation: "" };
    const { scenario } = await draftCartons({ Nordpack: buildCardReply(RISING, { walkAway }) });
    const seller = scenario.actors[1];
    expect(seller).toMatchObject({ scores: { "price-rise": { 0: 0, 12: 60 } }, walkAway: 35, walkAwaySpread: 5 });
    const draws = [1, 2, 3, 4].map((seed) => drawn(seller, seeded(seed)).scores);
    expect(new Set(draws.map((scores) => scores["price-rise"][12])).size).toBe(4);
    for (const scores of draws) expect(scores["price-rise"][12] + scores["when-payment"].early).toBeCloseTo(100, 0);
  });

  it("keeps stated points exactly, and takes for a guess those that the text lacks", async () => {
    const stated = [
      { points: { 0: 3, 12: 41 }, stated: true },
      { points: { 1: 17, 2: 0 }, stated: true },
    ];
    const walkAway = { low: 22, high: 22, stated: true, quotation: "" };
    const { scenario } = await draftCartons(
      {
        Nordpack: buildCardReply(stated, { walkAway }),
        Bank: buildCardReply([{ points: { 0: 66, 12: 0 }, stated: true }]),
      },
      {},
      `${TEXT} Nordpack scores no rise at 3, the full rise at 41 and early payment at 17. It needs 22.`,
    );
    const [, seller, bank] = scenario.actors;
    expect(seller.scores).toEqual({ "price-rise": { 0: 3, 12: 41 }, "when-payment": { early: 17, late: 0 } });
    expect([seller.walkAway, seller.walkAwaySpread, seller.weights]).toEqual([22, undefined, undefined]);
    expect(bank.scores["price-rise"][0]).toBe(100);
  });

  it("lowers guessed limits that leave no deal, and says so", async () => {
    const walkAway = { low: 8, high: 9, stated: false, quotation: "" };
    const { scenario, notes } = await draftCartons({
      Nordpack: buildCardReply(RISING, { walkAway }),
      Bank: buildCardReply(FALLING, { walkAway }),
    });
    expect(findDeals(scenario).possible).toBe(true);
    expect(notes.join()).toContain("were lowered");
    expect(scenario.actors[0]).toMatchObject({ walkAway: 5, walkAwaySpread: 5 });
  });

  it("keeps a total only if its bound is in the brief and is not the user's limit", async () => {
    const total = (name: string, atMost: number) => ({
      name,
      atLeast: null,
      atMost,
      quotation: "",
      amounts: [{ topic: 2, values: [5, 1] }],
    });
    const buyer = buildCardReply([{ ...FALLING[0], highest: 7, limitQuotation: "I cannot go above 7%" }]);
    const { scenario, notes } = await draftCartons(
      { "The buyer": buyer },
      { totals: [total("Spend", 900), total("Cash", 640), total("Cap", 7)] },
    );
    expect(scenario.totals).toEqual({ Spend: { atMost: 900 } });
    expect(scenario.topics[1].amounts).toEqual({ Spend: { early: 5, late: 1 } });
    expect(notes.join()).toMatch(/"Cash" is left out.*"Cap" is left out/);
  });

  it("asks at most five questions, and shares a document only on a plain answer", async () => {
    const questions = [..."abcdefg"].map((text) => ({ about: "nordpack", text, assumption: "No." }));
    for (const [answer, shared] of [
      ["Memo.md", true],
      ["all", true],
      ["not memo.md", false],
      [null, false],
    ] as const) {
      const { outline, scenario } = await draftCartons({}, { questions }, TEXT, (about) => (about ? null : answer));
      expect(outline.questions.map(({ about }) => about)).toEqual([...Array(4).fill("Nordpack"), null]);
      expect([scenario.documents, scenario.actors[0].documents]).toEqual(
        shared ? [["memo.md"], undefined] : [undefined, ["memo.md"]],
      );
    }
  });

  it("fails with a reason when the model finds nobody", async () => {
    await expect(draftCartons({}, { parties: [{ name: "Buyer" }, { name: "the buyer" }] })).rejects.toThrow(
      "no two parties",
    );
  });
});

it("turns a small model's choices into scores, and gives private documents to nobody if the user has no seat", async () => {
  const brief = await buildBrief("Who pays for the roof? The tenants oppose a higher rent.", FILES);
  const { scenario, outline, yaml } = await playDraft(brief, "guided", (prompt) => JSON.parse(replyOnRoof(prompt)));
  expect(scenario.actors[0]).toMatchObject({
    scores: { "pays-roof": { "a-higher-rent": 0, "half-each": 50, "the-owner-pays": 100 } },
    walkAway: 40,
    walkAwaySpread: 15,
  });
  expect(yaml).not.toContain("documents:");
  expect(outline.questions).toEqual([]);
});

it.each([
  ["rossi", "Elena Rossi"],
  ["Elena Rosi", "Elena Rossi"],
  ["the Plant Manager", "Plant manager"],
  ["sales manager", undefined],
])("takes %s for %s", (typed, meant) => {
  expect(matchName(typed, ["Nordpack", "Elena Rossi", "Plant manager"])).toBe(meant);
});

it("gives each party of a small model's outline the option that it asks for, even one left out of the list", async () => {
  const asks = { Devi: "Extra pay", Finance: "Time off", Marcus: "A night team" };
  const reply = (prompt: string): object => {
    const id = /starting \{"wants":\{"(.*?)"/.exec(prompt)?.[1];
    if (id) return { wants: { [id]: "Time off" }, worst: { [id]: "Extra pay" } };
    const parties = Object.entries(asks).map(([name, own]) => ({ name, wants: `${own}.`, why: "", asks: [own] }));
    return { parties, topics: [{ question: "What of on-call?", options: ["Extra pay", "Time off"] }], situation: "" };
  };
  const text = "Devi wants extra pay for being on call, Finance prefers time off, and Marcus wants a night team.";
  const { scenario } = await playDraft(await buildBrief(text), "guided", reply);
  const [{ id, options }] = scenario.topics;
  expect(Object.fromEntries(scenario.actors.map(({ name, positions }) => [name, options[positions[id]]]))).toEqual(
    asks,
  );
});

describe("a small model's poor reply on a limit", () => {
  const RENT = "Dunn wants 2,600 a month. I want to stay at 2,000. I cannot pay more than 2,450.";
  async function draftRent(usersLimit: string, othersLimit: string) {
    const [low, high] = ["2,000 a month", "2,600 a month"];
    const party = (name: string) => ({ name, wants: "A fair rent.", why: "" });
    const reply = (prompt: string): object => {
      if (prompt.includes("Outline the negotiation")) {
        const topics = [{ question: "What rent?", options: [low, high] }];
        return { writer: party("Marek"), parties: [party("Marek"), party("Dunn")], topics, situation: "" };
      }
      const id = /starting \{"wants":\{"(.*?)"/.exec(prompt)?.[1] ?? "";
      const [wants, limit] = prompt.includes("The party is Dunn") ? [high, othersLimit] : [low, usersLimit];
      return { wants: { [id]: wants }, limit, refuses: [low, "2,300 a month", high], withoutDeal: "" };
    };
    const { scenario } = await playDraft(await buildBrief(RENT, {}, { as: "Author" }), "guided", reply);
    const [{ id, options }] = scenario.topics;
    const barred = scenario.actors.map(({ redLines }) => redLines?.[id].map((option) => options[option]));
    return { barred, user: scenario.actors[0] };
  }

  it("bars just the amounts past the user's own, and gives that limit to nobody else", async () => {
    const { barred, user } = await draftRent("I cannot pay more than 2,450", "I cannot pay more than 2,450");
    expect(barred).toEqual([["2,500 a month", "2,600 a month"], undefined]);
    expect(user.walkAway + user.walkAwaySpread).toBe(50);
  });

  it("makes no red line of a wish", async () => {
    expect((await draftRent("I want to stay at 2,000", "Dunn wants 2,600")).barred).toEqual([undefined, undefined]);
  });
});
