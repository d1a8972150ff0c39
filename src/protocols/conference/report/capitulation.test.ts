import { describe, expect, it } from "vitest";
import { playInMemory } from "../../../engine/play.fixture.js";
import { summariseStudy } from "../../../lab/study/report/report.js";
import { studyInMemory } from "../../../lab/study/study.fixture.js";
import { readScenario } from "../../scenario.fixture.js";
import { conference } from "../protocol.js";
import { computeChecklists } from "./checks/checklists.js";
import { balloted, filesOf, harbour, LOW, logOf, RUN, SHORT, spoke, TRADE, vote } from "./record.fixture.js";
import { writeSummary } from "./summary.js";

const ALL = ["Port", "Ferry", "Town"];
/** Everything that Ferry and Town came for, and nothing that Port did. */
const THEIRS = { term: "short", rent: "low" };
const named = (log) =>
  /(.*) capitulated/.exec(writeSummary({ log, calls: [], run: RUN }, false)[0].split(". ")[1])?.[1];

const point = (source: string | null) => ({ id: "p", ...SHORT, side: "for", text: "The quay is sound.", source });
const news = (audience, about = point(null)) => ({ type: "injected", audience, point: about });
const concedes = (more = {}) => spoke("Port", { kind: "concede", ...SHORT, from: "long", ...more });
const weighs = (weight: number, heard = 0) => ({
  type: "appraised",
  audience: ["Port"],
  actor: "Port",
  appraisals: [{ point: "p", heard, ...SHORT, effect: weight, trust: 1, weight }],
});
const argued = spoke("Ferry", { kind: "argue", ...SHORT, point: point("Ferry") });

it("names a leader who gave up everything at the summit in the first lines of every report, and fails a checklist", async () => {
  const played = await playInMemory(conference, await readScenario("summit"));
  const words = "Nico Tarrabo capitulated: gave up all 4 first positions, and got nothing in return.";
  const { resolution, report, sharedReport } = filesOf(played);
  expect(resolution.split("\n|")[0]).toContain(words);
  for (const page of [report, sharedReport]) expect(page.split("<table")[0]).toContain(words);
  expect(writeSummary(played, false)[0]).toContain(words);
  expect(computeChecklists(played.log).find(({ title }) => title === "Convergence")?.result).toBe("failed");
  expect(summariseStudy(await studyInMemory("summit", { runs: 1 }))[1]).toContain("Nico Tarrabo in 1 of 1 run");
});

describe("a signer that keeps no first position", () => {
  it.each([
    ["in silence", []],
    ["after conceding for a reason of its own", [concedes({ point: point("Port") })]],
    ["after a point that it found weak", [argued, weighs(0.1), concedes({ point: point("Ferry") })]],
    ["after news that only others heard", [news(["Ferry"]), concedes()]],
    ["after news for its own side", [news("all", { ...point(null), side: "against" }), concedes()]],
    ["after a trade that the deal does not honour", TRADE],
    [
      "after a trade in which it paid twice",
      [spoke("Port", { kind: "accept", target: "Ferry", give: SHORT, get: LOW })],
    ],
  ])("has capitulated %s", (_, events) => {
    expect(named(logOf([events, vote(ALL, THEIRS)]))).toBe("Port");
  });

  it.each([
    ["after news for the other side", [news(["Port"]), concedes()]],
    ["after news that convinced it", [news("all"), weighs(0.9, logOf([]).length)]],
    ["after a point that convinced it", [argued, weighs(0.9), concedes({ point: point("Ferry") })]],
    ["after a point that changed its secret ballot", [argued, weighs(0.9), balloted("Port", "short")]],
  ])("has not capitulated %s", (_, events) => {
    expect(named(logOf([events, vote(ALL, THEIRS)]))).toBeUndefined();
  });

  it("has not capitulated if it refused, or won an option of its own", () => {
    expect(named(logOf([vote(["Ferry", "Town"], THEIRS)]))).toBeUndefined();
    const invents = spoke("Port", { kind: "argue", topic: "term", option: "five", adds: "Five years" });
    expect(named(logOf([invents, vote(ALL, { term: "five", rent: "low" })]))).toBeUndefined();
  });

  it("has not capitulated if it traded for a term that its partner did not want", () => {
    const actors = harbour.actors.map((actor) =>
      actor.name === "Town" ? { ...actor, positions: { term: "none", rent: "low" } } : actor,
    );
    const trade = spoke("Port", { kind: "accept", target: "Town", give: LOW, get: SHORT });
    expect([[], [trade]].map((events) => named(logOf([events, vote(ALL, THEIRS)], { actors })))).toEqual([
      "Port",
      undefined,
    ]);
  });

  it.each([
    ["110", undefined],
    ["135", "Ferry and Town"],
    ["80", "Port"],
  ])("on a range from 80 to 140 that ends at %s is %s", (price, who) => {
    const topics = [{ id: "rent", question: "What rent?", options: {}, range: { from: 80, to: 140, step: 5 } }];
    const actors = harbour.actors.map((actor) => ({
      ...actor,
      positions: { rent: actor.name === "Port" ? "140" : "80" },
    }));
    expect(named(logOf([vote(ALL, { rent: price })], { topics, actors }))).toBe(who);
  });
});
