import { describe, expect, it } from "vitest";
import { buildRecommendations } from "../findings/recommendations.js";
import { readProceedings } from "../record/proceedings.js";
import { debate, filesOf, LONG, logOf, polled, spoke, TALKS, vote } from "../record.fixture.js";

type Parts = Parameters<typeof logOf>[0];
const recommended = (parts: Parts, recommendations = 9) =>
  buildRecommendations(readProceedings(logOf(parts, { recommendations })));
const resolutionOf = (...parts: Parts) => filesOf({ log: logOf(parts) }).resolution;
const outvoted = [TALKS, polled("Town", false, { term: "short", rent: "low" }), vote(["Port", "Ferry"])];

describe("recommendations", () => {
  it("ranks topics by backing, then trades, then safeguards, and calls only the vote's terms agreed", () => {
    const { items, shortfall } = recommended(outvoted);
    expect(items.map(({ title, status }) => [title, status])).toEqual([
      ["A low rent", "agreed"],
      ["Ten years", "agreed"],
      ["Keep the trade between Ferry and Port", "agreed"],
      ["Take up the offer from Town", "not put to a vote"],
      ["Answer the objection from Town", "not put to a vote"],
    ]);
    expect(shortfall).toBe("The scenario asks for 9 recommendations, but the record supports 5.");
  });

  it.each([0, 1, 4])("lists exactly %i when asked to", (asked) => {
    expect(recommended(outvoted, asked)).toMatchObject({ items: { length: asked }, shortfall: undefined });
  });

  it("says who acts, on what condition, who backs it, and quotes the most direct objection", () => {
    expect(recommended(outvoted).items[1]).toMatchObject({
      action: { text: "Port and Ferry will adopt “Ten years”." },
      condition: expect.stringContaining("Ferry backs it in return for “A low rent”."),
      backing: "Port and Ferry.",
      dissent: [
        {
          text: "Town last stood for “Two years” and refused the package.",
          quotation: { text: "Ten years would trap the island.", speech: 2 },
        },
      ],
    });
  });

  it("draws no safeguard from an objection that was answered", () => {
    const reply = spoke("Port", { kind: "challenge", ...LONG, target: "Town", against: "short" });
    const { items } = recommended([TALKS, debate("term", reply), vote(["Port", "Ferry"])]);
    expect(items.map(({ source }) => source)).toEqual(["topic", "topic", "trade"]);
  });

  it.each([
    ["a lost vote", [TALKS, vote(["Port"])], "proposals that did not pass"],
    ["no vote", [TALKS], "with no vote yet"],
  ])("claims no agreement after %s", (_, parts, label) => {
    expect(recommended(parts).items.map(({ status }) => status)).not.toContain("agreed");
    expect(resolutionOf(...parts)).toContain(label);
    expect(resolutionOf(...parts)).not.toMatch(/Agreed|will adopt|signer/);
  });

  it("names an option that an actor invented", () => {
    const invents = spoke("Town", { kind: "argue", topic: "term", option: "new-1", adds: "Five years" });
    const resolution = resolutionOf(debate("term", invents), vote(["Port", "Town"], { term: "new-1", rent: "low" }));
    expect(resolution).toContain("Port and Town will adopt “Five years”.");
    expect(resolution).not.toContain("new-1");
  });
});

describe("compromises", () => {
  it("gives a trade's two halves, and what each signer gave up", () => {
    const resolution = resolutionOf(...outvoted);
    expect(resolution).toContain("**Given:** Ferry backs “Ten years”.\n- **In return:** Port backs “A low rent”.");
    expect(resolution).toContain("**Result:** The deal honours it.");
    expect(resolution).toContain("| Port | “A high rent”. | “Ten years”. |");
    expect(resolution).not.toContain("| Town |");
  });

  it("says when the deal broke a trade", () => {
    expect(resolutionOf(TALKS, vote(["Ferry", "Town"], { term: "short", rent: "low" }))).toContain(
      "Not honoured: the deal leaves out “Ten years”.",
    );
  });
});
