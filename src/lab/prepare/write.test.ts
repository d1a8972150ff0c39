import { expect, test } from "vitest";
import type { Rehearsal } from "../../core/advice.js";
import { playInMemory } from "../../engine/play.fixture.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { findAdvice } from "../../protocols/conference/advice/findings.js";
import type { ConferenceScenario } from "../../protocols/conference/schema.js";
import { parseScenario } from "../../protocols/scenario.fixture.js";
import { renderMarkdown } from "../../report/markdown.js";
import type { Brief, Claim, Material } from "./brief.js";
import { createClaimCheck } from "./check.js";
import { writeCodeAdvice } from "./code-advice.js";
import { acceptLabels, LABELS } from "./labels.js";
import { buildBriefReport, describeTrust } from "./report.js";
import { listSources } from "./sources.js";
import { createAdviserStep } from "./step.js";
import { writeBrief } from "./write.js";

const SCENARIO = `
title: The lease
situation: It ends in June.
topics:
  - { id: rent, question: What rent?, options: { low: Low rent, mid: Middle rent, high: High rent } }
  - { id: term, question: How long?, options: { short: Short lease, mid: Middle lease, long: Long lease } }
actors:
  - { name: Marek, stance: Low rent., scores: { rent: { low: 80, mid: 40 }, term: { short: 20, mid: 10 } }, walkAway: 30 }
  - { name: Dunn, stance: Long lease., scores: { rent: { high: 30, mid: 15 }, term: { long: 70, mid: 35 } }, walkAway: [30, 60] }
`;
const findings = findAdvice(parseScenario(SCENARIO, "lease") as ConferenceScenario, "Marek", 1);

function rehearse(opening: number, passed: boolean): Rehearsal {
  const terms = findings.openings[opening]?.terms ?? {};
  const turns = [
    { speaker: "Dunn", text: "My bank will not lend on that.", action: "objects", kind: "objection" },
    { speaker: "Marek", text: "Then I will stay for longer.", action: "offers", kind: "other" },
    { speaker: "Dunn", text: "", action: "votes", kind: passed ? "assent" : "objection" },
  ] as const;
  const put = {
    terms,
    words: ["Low rent"],
    riders: ["Marek paints the front."],
    worth: 80,
    passed,
    refused: passed ? [] : ["Dunn"],
  };
  return { id: "run", opening: terms, turns, put };
}

const material: Material = {
  ...{ text: "I meet my landlord.", answers: [], grounds: [], findings },
  documents: [
    { name: "lease.pdf", passages: [{ page: 3, text: "The rent is 2,400 a month, and rises by 5% after 3 years." }] },
  ],
  rehearsals: [rehearse(0, false), rehearse(1, true)],
};

const CLAIM: Claim = { section: "plan", lead: "", text: "", say: "", quote: null, answeredAt: null, sources: ["D1"] };
const objection = (run: number) => ({
  quote: { text: "My bank will not lend", source: `R${run}.1` },
  answeredAt: `R${run}.2`,
});

test.each<[Partial<Claim>, RegExp | null]>([
  [{ text: "You pay 2400 to Dunn, so there are two things to fix on Monday." }, null],
  [{ text: "You pay 2,500." }, /number 2500/],
  [{ say: "It rises after four years." }, /number 4 /],
  [{ text: "You pay 2,400.", sources: ["U"] }, /occurs in D1/],
  [{ text: "Call her agent, Mr Pellow." }, /name Pellow/],
  [{ text: "It says “rises by 5% after 3 years”." }, null],
  [{ text: "It says “the rent may never rise”." }, /quotation/],
  [{ quote: { text: "My bank will not lend", source: "R1.2" } }, /word for word/],
  [{ sources: [] }, /no source/],
  [{ sources: ["D9"] }, /no source "D9"/],
  [objection(2), null],
  [objection(1), /objector agreed/],
])("the claim %j has the fault %s", (claim, fault) => {
  const faults = createClaimCheck(material, listSources(material))({ ...CLAIM, ...claim });
  expect(faults).toEqual(fault ? [expect.stringMatching(fault)] : []);
});

test("code works out a sum, and takes only one that starts from the sources", () => {
  const check = (text: string, left: number) =>
    createClaimCheck(material, listSources(material))({ ...CLAIM, text }, [{ left, operation: "times", right: 12 }]);
  expect(check("That is 28,800, or about 29,000.", 2400)).toEqual([]);
  expect(check("That is 28,000.", 2400)).toHaveLength(1);
  expect(check("That is 30,000.", 2500)).toHaveLength(1);
});

test("a failing claim goes back once, and is then dropped and counted", async () => {
  const write = (text: string) => ({ ...CLAIM, text, quote: "", quoteFrom: "", answeredAt: "", sums: [] });
  const replies = [
    "My notes.",
    {
      ladder: [{ term: "Rent", open: "2,150", aim: "2,300", limit: "2,520" }],
      opening: "P9",
      settle: "P9",
      claims: ["It is 2,400: offer 2,150.", "It is 777.", "It is 888."].map(write),
    },
    { repairs: ["It rises by 5%.", "It is 999."].map((text, at) => ({ number: at + 2, claim: write(text) })) },
  ];
  const model = scriptedModel({ say: () => JSON.stringify(replies.shift()) });
  const protocol = createAdviserStep((voice) => writeBrief(voice, material));
  const brief = (await playInMemory(protocol, null, { model, profile: { latitude: "free", window: 32_000 } })).run
    .outcome as Brief;
  expect(brief.claims.map(({ text }) => text)).toEqual(["It is 2,400: offer 2,150.", "It rises by 5%."]);
  expect(brief).toMatchObject({ writer: "model", dropped: 1, settle: findings.settle });
  expect(renderMarkdown(buildBriefReport(brief))).toContain("1 of 2. That is too few to count on.");
  expect(describeTrust(brief)).toContain("dropped: 1");
  expect(renderMarkdown(buildBriefReport(brief))).toContain("| Rent | 2,150 | 2,300 | 2,520 |");
  const [thinking, writing] = model.said.map(({ messages }) => messages.at(-1)?.content);
  expect(thinking).toContain("The rent is 2,400");
  expect(thinking).not.toMatch(/draws|My bank/);
  expect(writing).toContain("My notes.");
});

test("a brief says how many passages its writer had no room for", async () => {
  const passages = Array.from({ length: 40 }, (_, page) => ({ page: page + 1, text: "The rent is due. ".repeat(60) }));
  const claims = [{ ...CLAIM, text: "Stay.", sources: ["U"], quote: "", quoteFrom: "", answeredAt: "", sums: [] }];
  const model = scriptedModel({ say: () => JSON.stringify({ ladder: [], opening: "", settle: "", claims }) });
  const long = { ...material, documents: [{ name: "lease.pdf", passages }] };
  const protocol = createAdviserStep((voice) => writeBrief(voice, long));
  const { run } = await playInMemory(protocol, null, { model, profile: { latitude: "free", window: 12_000 } });
  expect(renderMarkdown(buildBriefReport(run.outcome))).toMatch(/had no room to read: [1-9]/);
});

test("code's own claims pass the same checks, and follow what happened in rehearsal", () => {
  const { claims, opening } = writeCodeAdvice(material);
  const check = createClaimCheck(material, listSources(material));
  expect(claims.flatMap((claim) => check(claim))).toEqual([]);
  expect(opening).toBe(findings.openings[1]);
  expect(
    claims
      .filter(({ section }) => section === "plan")
      .map(({ text }) => text)
      .join(),
  ).toContain("paints the front");
});

test("a translation cannot drop a count or add one", () => {
  const labels = acceptLabels({ say: "Sagen Sie", meetings: "Alle endeten gut.", tooFew: "Das sind 99." });
  expect(labels).toEqual({ ...LABELS, say: "Sagen Sie" });
});

test("the brief says what was assumed of which question, and what its counts and verdicts rest on", async () => {
  const answers = [{ text: "Could you move?", assumption: "Yes", answer: null }];
  const grounds = [{ actor: "Marek", part: "walkAway", claim: "A limit.", mark: "guessed" }] as const;
  const brief = await writeBrief(null, { ...material, answers, grounds, caveats: ["Page 4 was not read."] });
  const render = (claims = brief.claims) => renderMarkdown(buildBriefReport({ ...brief, claims }));
  expect(render()).toMatch(
    /Guessed, so check it: the limit.*only reflects the guesses.*Could you move\? \*Yes.*Page 4/s,
  );

  const objected = (run: number): Claim => ({
    ...CLAIM,
    ...objection(run),
    section: "objections",
    answeredAt: null,
    sources: [`R${run}.1`],
  });
  expect(render([objected(1)])).toContain(LABELS.noneWorked);
  expect(render([objected(2)])).toContain(LABELS.agreedLater);
  expect(render([{ ...objected(2), quote: null }])).not.toContain(LABELS.untried);
});
