import { describe, expect, it } from "vitest";
import type { Question, SayRequest } from "../../../core/model.js";
import { estimateTokens } from "../../../core/usage.js";
import { pdfOf } from "../../../documents/files.fixture.js";
import { parseDocument } from "../../../documents/read.js";
import { findQuotation, listPlacedPassages } from "../../../mind/passages.js";
import { scriptedModel } from "../../../models/scripted.fixture.js";
import { deliberate, NOTHING_FOUND, promptOf, said } from "../seats.fixture.js";

const FLAW = "The only copy of the accounts is deleted before the move.";
const INVENTED = "The landlord may evict us at will.";
const ROLES = { roles: ["Finance", "Legal", "Sales"], rounds: 0 };

/** Objects to whichever sentences `pick` takes from the prompt, in either latitude. */
function reviewer(pick: (prompt: string) => string[]) {
  const objection = (quoted: string) =>
    quoted === FLAW ? "The accounts would be lost for good." : "The wording is rather loose.";
  return scriptedModel({
    say(request: SayRequest) {
      const picked = pick(promptOf(request));
      const task = request.messages.at(-1)?.content ?? "";
      if (task.includes('"objections"')) {
        return JSON.stringify({
          objections: picked.map((quotation) => ({
            quotation,
            objection: objection(quotation),
            fix: "Keep a second copy.",
          })),
        });
      }
      return task.includes('"conflicts"') ? NOTHING_FOUND : "Yes, move in the spring.";
    },
    weigh: ({ text, choices }: Question) =>
      choices.length === 2 ? [1, 0] : text.includes("lost for good") ? [0, 0, 1] : [1, 0, 0],
  });
}

describe.each(["guided", "free"] as const)("a %s review", { timeout: 60_000 }, (latitude) => {
  it("reads all of a long document, and brings the flaw on its last page to the ledger", async () => {
    const pages = Array.from({ length: 30 }, (_, page) =>
      Array.from(
        { length: 5 },
        (_, line) =>
          `Clause ${page * 5 + line} covers shelving and paint. ${"The parties will meet and confer. ".repeat(4)}`,
      ),
    );
    const document = await parseDocument("plan.pdf", await pdfOf([...pages, [FLAW]]));
    const model = reviewer((prompt) =>
      prompt.includes(FLAW) ? [FLAW] : (prompt.match(/Clause \d+ covers shelving/g)?.slice(0, 2) ?? []),
    );
    const { outcome, calls, memo } = await deliberate({ model, profile: { latitude, window: 4096 } }, ROLES, [
      document,
    ]);

    expect(outcome.ledger[0]).toMatchObject({
      quotation: { text: FLAW, place: "plan.pdf, page 31" },
      fix: "Keep a second copy.",
      raisedBy: ROLES.roles.map((role) => ({ role, rank: 1 })),
    });
    expect(memo).toContain(`“${FLAW}” (plan.pdf, page 31)`);
    expect(outcome.ledger.flatMap(({ raisedBy }) => raisedBy)).toHaveLength(9);
    expect(memo).toMatch(/log has \d+ more/);
    for (const role of ROLES.roles) {
      const readings = said(calls, "objections").filter(({ actor }) => actor === role);
      const read = readings.map(({ request }) => promptOf(request)).join();
      expect(document.passages.filter(({ text }) => !read.includes(text))).toEqual([]);
    }
    for (const request of model.said) expect(estimateTokens(promptOf(request)) + request.maxTokens).toBeLessThan(4096);
  });

  it("refuses an invented quotation", async () => {
    const models = { Finance: reviewer(() => [FLAW]), Legal: reviewer(() => [INVENTED]) };
    const document = await parseDocument("plan.md", `# Records\n${FLAW}`);
    const { outcome, memo } = await deliberate(
      { model: reviewer(() => [FLAW]), models, profile: { latitude } },
      ROLES,
      [document],
    );
    expect(outcome.ledger).toMatchObject([
      { quotation: { place: "plan.md, under “Records”" }, raisedBy: [{ role: "Finance" }, { role: "Sales" }] },
    ]);
    expect(memo).not.toContain(INVENTED);
    expect(memo).toContain("1 quotation was refused");
    // A role's objections are as private as its answer.
    expect(models.Legal.said.map(promptOf).join()).not.toContain("lost for good");
  });

  it("says which pages nobody could read", async () => {
    const document = await parseDocument("plan.pdf", await pdfOf([[FLAW], null]));
    const { memo } = await deliberate({ model: reviewer(() => [FLAW]), profile: { latitude } }, ROLES, [document]);
    expect(memo).toContain("nobody read them: 2.");
  });
});

describe("finding a quotation", () => {
  const passages = listPlacedPassages([
    {
      name: "a.pdf",
      passages: [
        { text: "It’s 1.5 times the rent. We do not insure it. Keys are kept", page: 1 },
        { text: "in the office.", page: 2 },
      ],
    },
  ]);

  it.each([
    ["IT'S 1.5  times", "It’s 1.5 times the rent."],
    ["insure it. Keys", "We do not insure it. Keys are kept"],
    ["are kept in the office", "Keys are kept in the office."],
    ["times the rent ... Keys", "It’s 1.5 times the rent. … Keys are kept"],
    ["We do ... insure it. Keys", "We do not insure it. Keys are kept"],
  ])("gives the document's own sentences for %j", (quoted, text) => {
    expect(findQuotation(quoted, passages)).toEqual({ text, place: "a.pdf, page 1" });
  });

  it("finds a short quotation only if it is a whole sentence", () => {
    const terms = listPlacedPassages([
      { name: "a.txt", passages: [{ text: "No refunds. No returns after May.", page: 1 }] },
    ]);
    expect(findQuotation("no refunds", terms)?.text).toBe("No refunds.");
    expect(findQuotation("no returns", terms)).toBeNull();
  });

  it.each(["It's 15 times the rent", "We do insure it", "the rent", "", "Keys are kept … times the rent"])(
    "refuses %j",
    (quoted) => {
      expect(findQuotation(quoted, passages)).toBeNull();
    },
  );
});
