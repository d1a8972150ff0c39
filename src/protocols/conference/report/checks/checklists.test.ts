import { describe, expect, it } from "vitest";
import type { ConferenceLog } from "../record/log.js";
import { readProceedings } from "../record/proceedings.js";
import {
  appraised,
  balloted,
  CHALLENGE,
  chaired,
  DEAL,
  debate,
  harbour,
  LONG,
  LOW,
  logOf,
  polled,
  rejected,
  SECRET,
  SHORT,
  spoke,
  TALKS,
  TRADE,
  vote,
} from "../record.fixture.js";
import { computeChecklists } from "./checklists.js";
import { checkDifferentiation } from "./differentiation.js";

const ALL = ["Port", "Ferry", "Town"];
const checksOf = (log: ConferenceLog) => computeChecklists(log).flatMap(({ checks }) => checks);
const resultOf = (id: string, log: ConferenceLog) => checksOf(log).find((check) => check.id === id)?.result;
const term = (...parts: Parameters<typeof logOf>[0]) => logOf([debate("term", ...parts)]);
const withPort = (changes: object) => ({
  actors: harbour.actors.map((actor) => (actor.name === "Port" ? { ...actor, ...changes } : actor)),
});

const port = (text: string) => spoke("Port", { kind: "argue", ...LONG }, text);
const ferry = (text: string) => spoke("Ferry", { kind: "challenge", ...SHORT, target: "Port", against: "long" }, text);
const sixEach = (speech: (at: number) => ReturnType<typeof port>[]) => [0, 1, 2, 3, 4, 5].flatMap(speech);
const DISTINCT = sixEach((at) => [
  port(`Concrete p${at} piles q${at} crumble`),
  ferry(`Tickets r${at} sell s${at} badly`),
]);
const ALIKE = sixEach(() =>
  ["Ferry", "Town"].map((actor) => spoke(actor, { kind: "argue", ...SHORT }, "I quite agree with that.")),
);

const sound = logOf([debate("term", DISTINCT, balloted("Port", "long")), TALKS, vote(ALL)]);
const failing: Record<string, ConferenceLog> = {
  voices: term(ALIKE),
  terms: term(ALIKE),
  ways: term(ALIKE),
  tics: term(ALIKE),
  repeats: term(ALIKE),
  drift: term(spoke("Ferry", { kind: "support", ...LONG, target: "Port" })),
  ballots: term(appraised("Ferry", 0), appraised("Ferry", 1, "rent"), appraised("Town", 1), balloted("Ferry", "long")),
  "on-move": term(rejected("Port", "Two years is best.", "off-move"), port("Ten.")),
  quotations: term(port("As I once said, “the quay will outlive us all”.")),
  conditions: logOf([polled("Town", true), vote(["Port", "Ferry"])]),
  secrets: term(port(`Frankly: ${SECRET.toUpperCase()}`)),
  topics: logOf([debate("term", CHALLENGE), debate("rent"), vote(ALL)]),
  actors: term(CHALLENGE),
  labels: term(port(" ")),
  resolution: logOf([TALKS, vote(ALL)], { recommendations: 9 }),
  seating: logOf([], withPort({ name: "The Port Authority ".repeat(9) })),
  conflict: logOf([debate("term", port("Ten.")), vote(ALL)]),
  compromise: logOf([debate("term", CHALLENGE), vote(ALL)]),
  capitulation: logOf([vote(ALL, { term: "short", rent: "low" })]),
};

describe("every check", () => {
  it("passes a sound run, with evidence", () => {
    expect(checksOf(sound).filter(({ result, evidence }) => result !== "passed" || evidence.length === 0)).toEqual([]);
  });

  it("has a log that fails it", () => {
    expect(Object.keys(failing)).toEqual(checksOf(sound).map(({ id }) => id));
  });

  it.each(Object.entries(failing))("%s can fail", (id, log) => {
    expect(resultOf(id, log)).toBe("failed");
  });

  it("lets a speaker quote its own concern, and nobody else", () => {
    const concerns = [{ topic: "term", for: "long", text: "The survey says “the piles are rotten through”." }];
    const judged = (speak: typeof port) =>
      resultOf("quotations", logOf([speak("I read that “the piles are rotten through”.")], withPort({ concerns })));
    expect([judged(port), judged(ferry)]).toEqual(["passed", "failed"]);
  });

  it("passes nothing about the talks before they begin", () => {
    expect(
      checksOf(logOf([]))
        .filter(({ result }) => result === "passed")
        .map(({ id }) => id),
    ).toEqual(["seating"]);
  });
});

describe("differentiation", () => {
  it("leaves out template speech", () => {
    const templates = DISTINCT.map((event) => ({ ...event, wording: "template" as const }));
    expect(checkDifferentiation(readProceedings(term(templates)))).toMatchObject({ result: "unknown", voices: null });
  });

  it("gives no credit for names", () => {
    const named = sixEach(() => [port("Ferry, I disagree."), ferry("Port, I disagree.")]);
    expect(checkDifferentiation(readProceedings(term(named))).voices?.score).toBeCloseTo(0);
  });
});

describe("fidelity", () => {
  it.each([
    ["a concession", [spoke("Ferry", { kind: "concede", ...LONG, from: "short" })]],
    ["a trade, for both parties", [...TRADE, spoke("Port", { kind: "argue", ...LOW })]],
    ["a new option", [spoke("Ferry", { kind: "argue", topic: "term", option: "five", adds: "Five years" })]],
    [
      "the chair's call to object",
      [
        chaired({ kind: "provoke", ...SHORT, target: "Ferry", because: "ballot" }),
        spoke("Ferry", { kind: "argue", ...LONG }),
      ],
    ],
  ])("takes %s as a cause", (_, events) => {
    expect(resultOf("drift", term(events))).toBe("passed");
  });

  it("lets one point explain one change of ballot, and no more", () => {
    const moved = [appraised("Ferry", 0.4), balloted("Ferry", "long")];
    expect(resultOf("ballots", term(moved))).toBe("passed");
    expect(resultOf("ballots", term(moved, balloted("Ferry", "short")))).toBe("failed");
  });

  it("allows quotations from one's own card and from earlier speeches only", () => {
    const [own, echo] = ['I said "we cannot defer the repairs".', "You say “ten years would trap the island”."];
    expect(resultOf("quotations", term(port(own), CHALLENGE, port(echo)))).toBe("passed");
    expect(resultOf("quotations", term(ferry(own)))).toBe("failed");
    expect(resultOf("quotations", term(port(echo), CHALLENGE))).toBe("failed");
  });

  it("fails a signature against a red line or below the walk-away value", () => {
    const scores = { term: { long: 30 }, rent: { high: 70 } };
    expect(resultOf("conditions", logOf([vote(ALL)], withPort({ redLines: { rent: ["low"] } })))).toBe("failed");
    expect(resultOf("conditions", logOf([vote(ALL)], withPort({ scores, walkAway: 31 })))).toBe("failed");
    expect(resultOf("conditions", logOf([vote(ALL)], withPort({ scores, walkAway: 30 })))).toBe("passed");
  });

  it("allows a change of vote after a point, or towards yes as time runs out", () => {
    const log = logOf([polled("Town", true), polled("Port", false), appraised("Town", -1), vote(["Port", "Ferry"])]);
    expect(resultOf("conditions", log)).toBe("passed");
  });
});

describe("convergence", () => {
  const endorse = (terms: object, draft = DEAL) => spoke("Ferry", { kind: "endorse", package: draft, ...terms });
  const priced = { give: LONG, get: LOW };

  it.each([
    ["passed", "a priced endorsement of the deal", [endorse(priced), vote(ALL)]],
    ["passed", "an accepted trade with no deal", [TRADE, vote([])]],
    ["failed", "an endorsement with no price", [endorse({ get: LOW }), vote(ALL)]],
    ["failed", "an endorsement of another draft", [endorse(priced, { term: "long", rent: "high" }), vote(ALL)]],
    ["failed", "an endorsement of a package that fell", [endorse(priced), vote(["Ferry"])]],
    ["failed", "a trade that nobody accepted", [TRADE.slice(0, 1), vote(ALL)]],
    ["unknown", "talks that are not over", [endorse(priced)]],
  ])("is %s on %s", (result, _, parts) => {
    expect(resultOf("compromise", logOf(parts))).toBe(result);
  });

  it("finds no conflict in challenges among actors who began agreed", () => {
    const log = logOf([debate("term", CHALLENGE), vote(ALL)], withPort({ positions: { term: "short" } }));
    expect(resultOf("conflict", log)).toBe("failed");
  });
});
