import { expect, it } from "vitest";
import type { Document } from "../../core/document.js";
import { estimateTokens } from "../../core/usage.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { deliberate, promptOf, saying, seats } from "./seats.fixture.js";

const profile = { latitude: "free" } as const;
const RENT = "The rent is fixed at ninety a year.";
const INVENTED = "the landlord may evict us at will";
const LEASE: Document = { name: "lease.txt", passages: [{ text: RENT, paragraph: 1 }] };

function raising(...objections: (string | { objection: string; quotation: string })[]): string {
  const filled = objections.map((each) => (typeof each === "string" ? { objection: each, quotation: RENT } : each));
  return JSON.stringify({ objections: filled.map((each) => ({ ...each, fix: "Ask again." })) });
}

/** A review of the lease in which each role named gives these replies, and the others object to nothing. */
function reviewed(replies: Record<string, string[]>, documents = [LEASE]) {
  const roles = ["Finance", "Legal", "Sales"];
  const models = roles.map((role) => {
    const left = [...(replies[role] ?? [])];
    const say = ({ schema }: { schema?: object }) => left.shift() ?? (schema ? raising() : "Yes, sign it now.");
    return [role, scriptedModel({ say, weigh: () => null })];
  });
  return deliberate(
    { profile, models: { ...seats(), ...Object.fromEntries(models) } },
    { roles, rounds: 0 },
    documents,
  );
}

it.each([
  "No. We do not know the rent. We do not know the term. We do not know who pays for the roof.",
  "No, never.",
  "[page 3] The bridge closes to lorries every winter.",
])("keeps a perspective that says %j", async (text) => {
  const { memo, outcome } = await deliberate({
    profile,
    models: { ...seats(), Drivers: saying(text) },
  });
  expect(outcome.problems).toEqual([]);
  expect(memo.replaceAll("\\", "")).toContain(text);
});

it("keeps terse objections, and counts a fourth and a garbled one", async () => {
  const texts = ["Unenforceable.", "[page 1] Nobody indexed it.", "€90 > €60 (+50%) vs. plan"];
  const { outcome } = await reviewed({ Finance: [raising(...texts, "It is due too early.")], Legal: [raising("}{")] });
  expect(outcome.ledger.map(({ text }) => text)).toEqual(texts);
  expect(outcome.unranked).toBe(1);
  expect(outcome.problems.join()).toContain("Legal gave no usable reply");
});

it("keeps apart two objections that differ in one word", async () => {
  const [high, low] = ["The rent is too high for the first year.", "The rent is too low for the first year."];
  const { outcome } = await reviewed({ Finance: [raising(high)], Legal: [raising(low)], Sales: [raising(high)] });
  expect(outcome.ledger.map(({ text, raisedBy }) => [text, raisedBy.length])).toEqual([
    [high, 2],
    [low, 1],
  ]);
});

it("loses no sound objection when it asks again about a refused one", async () => {
  const sound = ["Nobody indexed it to prices.", "It names no currency at all."] as const;
  const first = raising({ objection: "We could be thrown out.", quotation: INVENTED }, ...sound);
  const { outcome } = await reviewed({ Finance: [first, raising(sound[0])] });
  expect(outcome.ledger.map(({ text }) => text)).toEqual(sound);
});

it("says when prose quotes words that the documents lack", async () => {
  const { outcome } = await reviewed({
    Legal: [raising(`It adds that “${INVENTED}”.`), 'No, since "rent is fixed at ninety" and that is "too much".'],
  });
  expect(outcome.problems.filter((problem) => problem.includes("quotation marks"))).toEqual([
    `Legal put words in quotation marks that are not in the documents: “${INVENTED}”`,
  ]);
});

it("says when the objections to a long document could not be ranked", async () => {
  const long = { name: "lease.txt", passages: Array.from({ length: 500 }, () => ({ text: RENT })) };
  const Finance = [raising("It is too dear.", "Nobody indexed it."), raising("No currency is named.", "Due when?")];
  expect((await reviewed({ Finance }, [long])).outcome.problems.join()).toContain("Finance could not rank");
});

it("tells apart two documents of one name", async () => {
  const other = { ...LEASE, passages: [{ text: "The roof is sound.", paragraph: 1 }] };
  const { outcome } = await reviewed({ Legal: [raising("Nobody indexed it.")] }, [other, LEASE]);
  expect(outcome.ledger[0]?.quotation?.place).toBe("lease.txt (2), paragraph 1");
});

it("stays within the window when the question, the document and every reply are at their longest", async () => {
  let count = 0;
  const words = (length: number) => Array.from({ length }, () => `w${1000 + count++}x`).join(" ");
  const passages = Array.from({ length: 30 }, () => ({ text: words(50) }));
  const model = scriptedModel({
    weigh: ({ choices }) => choices.map(() => 1 / choices.length),
    say(request) {
      if (!request.schema) return `Yes, ${words(200)}.`;
      const shown = passages.filter(({ text }) => promptOf(request).includes(text)).slice(0, 3);
      return promptOf(request).includes('"responses"')
        ? JSON.stringify({ responses: [], reversal: "" })
        : raising(...shown.map(({ text }) => ({ quotation: text, objection: `Bad: ${words(30)}` })));
    },
  });
  const authored = { question: `${words(690)}. Should we sign?`, roles: [..."abcdefgh"] };
  const { outcome } = await deliberate({ profile, model }, authored, [{ name: "a.txt", passages }]);
  expect(outcome.ledger).toHaveLength(26);
  for (const request of model.said) {
    expect(estimateTokens(promptOf(request) + JSON.stringify(request.schema)) + request.maxTokens).toBeLessThan(8192);
  }
});
