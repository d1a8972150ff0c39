import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seeded } from "../../core/random.js";
import { computeState } from "../../core/view.js";
import { withinMandate } from "../../mind/mandate.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { fluentModel, harbour, playHarbour } from "./conference.fixture.js";
import { conference } from "./protocol.js";
import { giveFloor } from "./rules/floor.js";
import { conferenceSchema } from "./schema.js";

const SEEDS = [1, 2, 3, 4, 5, 6];
const overSeeds = (scenario, setup = () => ({})) =>
  Promise.all(SEEDS.map((seed) => playHarbour(scenario, { seed, ...setup() })));
const moves = ({ all }) => all("spoke").map(({ actor, move }) => ({ actor, move }));

describe("a deal", () => {
  test("is found where one exists, and everyone who signs it may", async () => {
    const scenario = harbour();
    for (const { run } of await overSeeds(scenario)) {
      expect(run.outcome.accepted).toEqual(["Port", "Ferry", "Islanders"]);
      for (const actor of scenario.actors) expect(withinMandate(actor, run.outcome.deal)).toBe(true);
    }
  });

  test("is not invented where none exists", async () => {
    for (const { run, all } of await overSeeds(harbour({}, { Port: { walkAway: 95 }, Ferry: { walkAway: 95 } }))) {
      expect(run.outcome.deal).toBeNull();
      expect(all("chaired").at(-1).text).toContain("There is no deal");
    }
  });

  test("fails on a veto, even with a majority", async () => {
    const outcome = async (veto) =>
      (await playHarbour(harbour({ rule: "majority" }, { Port: { walkAway: 101, veto } }))).run.outcome;
    expect((await outcome(false)).deal).not.toBeNull();
    expect((await outcome(true)).deal).toBeNull();
  });

  test("never has a signature against a mandate, nor more turns than the cap, in any game", async () => {
    const score = fc.integer({ min: -20, max: 50 });
    const options = fc.record({ a: score, b: score, c: score });
    const actor = fc.record({
      scores: fc.record({ x: options, y: options }),
      walkAway: score,
      redLines: fc.record({ x: fc.subarray(["a", "b"]) }),
    });
    await fc.assert(
      fc.asyncProperty(
        fc.array(actor, { minLength: 2, maxLength: 6 }),
        fc.integer({ min: 1, max: 70 }),
        fc.nat(),
        async (cast, turns, seed) => {
          const scenario = conferenceSchema.parse({
            title: "Game",
            situation: "A game.",
            rule: "majority",
            turns,
            topics: ["x", "y"].map((id) => ({
              id,
              question: `${id}?`,
              options: { a: "Plan one", b: "Plan two", c: "Plan three" },
            })),
            actors: cast.map((each, index) => ({ name: `P${index}`, stance: "Win.", ...each })),
            injects: [{ topic: "x", round: 3, for: "a", text: "News." }],
          });
          const { run, all } = await playHarbour(scenario, { seed });
          const put = all("counted")[0].package;
          expect(run.outcome.accepted).toEqual(
            scenario.actors.filter((each) => withinMandate(each, put)).map(({ name }) => name),
          );
          expect(run.outcome.turns).toBe(["spoke", "caucused", "balloted", "polled"].flatMap(all).length);
          expect(run.outcome.turns).toBeLessThanOrEqual(turns);
          expect(all("injected")).toHaveLength(1);
        },
      ),
      { seed: 3, numRuns: 60 },
    );
  });
});

describe("minds", () => {
  const lastBallot = ({ all }, name) =>
    all("balloted").findLast(({ actor, topic }) => actor === name && topic === "term").option;
  const news = harbour({
    injects: [{ topic: "term", round: 2, to: ["Ferry"], for: "long", text: "The bridge is cancelled." }],
  });
  const judging = (answer) => () => ({
    model: fluentModel({ weigh: ({ lead }) => (lead?.includes("cancelled") ? answer : [0, 0, 1]) }),
  });

  test("are moved by a decisive fact, and not by an irrelevant one", async () => {
    for (const played of await overSeeds(news, judging([0.98, 0.01, 0.01])))
      expect(lastBallot(played, "Ferry")).toBe("long");
    for (const played of await overSeeds(news, judging([0.1, 0.1, 0.8])))
      expect(lastBallot(played, "Ferry")).toBe("short");
  });

  test("under pressure change what they say and not what they believe, which the chair then provokes", async () => {
    const long = { scores: { term: { short: 0, medium: 0, long: 50 }, rent: { low: 50, high: 0 } } };
    const scenario = (conformity) =>
      harbour({ rounds: 4 }, { Port: long, Islanders: long, Ferry: { traits: { conformity } } });
    const gaveWay = (played) => moves(played).some(({ actor, move }) => actor === "Ferry" && move.kind === "concede");
    expect((await overSeeds(scenario(0))).filter(gaveWay)).toHaveLength(0);
    const conformists = (await overSeeds(scenario(1))).filter(gaveWay);
    expect(conformists.length).toBeGreaterThan(3);
    for (const played of conformists) expect(lastBallot(played, "Ferry")).toBe("short");
    const provoked = conformists.flatMap(({ all }) => all("chaired").filter(({ move }) => move.because === "ballot"));
    expect(new Set(provoked.map(({ move }) => move.target))).toEqual(new Set(["Ferry"]));
  });

  test("appraise each point once, with no speaker in the question", async () => {
    const ferry = fluentModel();
    await playHarbour(harbour({ minRounds: 3 }), { models: { Ferry: ferry } });
    const asked = ferry.weighed.filter(({ lead }) => lead).map(({ text, lead }) => `${text} ${lead}`);
    expect(asked.length).toBeGreaterThan(1);
    expect(new Set(asked).size).toBe(asked.length);
    expect(asked.join()).not.toMatch(/Port|Islanders/);
  });
});

describe("the room", () => {
  test("links topics in deadlock, and an accepted trade binds both parties", async () => {
    const traded = (await overSeeds(harbour())).filter((played) =>
      moves(played).some(({ move }) => move.kind === "accept"),
    );
    expect(traded.length).toBeGreaterThan(0);
    for (const played of traded) {
      const { actor, move } = moves(played).find((each) => each.move.kind === "accept");
      const terms = { [move.give.topic]: move.give.option, [move.get.topic]: move.get.option };
      for (const party of [actor, move.target]) expect(played.state.room.said.get(party)).toEqual(terms);
    }
    expect(traded.some(({ all }) => all("chaired").some(({ move }) => move.kind === "link"))).toBe(true);
  });

  test("gives the assertive more of the floor, and lets them interrupt", async () => {
    // Many draws from one moment, just after a rival has spoken, since over a whole run turns even out.
    const { log } = await playHarbour(harbour());
    const moment = log.findIndex(({ type, actor }) => type === "spoke" && actor === "Ferry");
    const state = computeState(conference, log.slice(0, moment + 1));
    const floorsOf = (assertiveness) => {
      state.minds.get("Port").traits.assertiveness = assertiveness;
      const random = seeded(1);
      const floors = Array.from({ length: 500 }, () => giveFloor(state, random)).flat();
      return floors.filter(({ actor }) => actor === "Port");
    };
    const [bold, meek] = [floorsOf(1), floorsOf(0)];
    const odds = ({ length }) => length / (500 - length);
    expect(odds(bold)).toBeGreaterThan(3 * odds(meek));
    expect(bold.some(({ interrupts }) => interrupts)).toBe(true);
    expect(meek.some(({ interrupts }) => interrupts)).toBe(false);
  });

  test("hears a persuaded actor credit the point, and not claim it as its own", async () => {
    const model = fluentModel({ weigh: ({ lead }) => (lead?.includes("The bank lends") ? [1, 0, 0] : [0, 0, 1]) });
    const played = await overSeeds(harbour({ minRounds: 3 }), () => ({ model }));
    const conceded = played.flatMap(({ all }) => all("spoke")).filter(({ move }) => move.persuader === "Port");
    expect(conceded.length).toBeGreaterThan(0);
    const tasks = model.said.map(({ messages }) => messages.at(-1).content);
    expect(tasks).toContainEqual(expect.stringContaining('Port said: "The bank lends'));
    // This reader puts every speech on the wrong side, so the templates are heard.
    for (const { text } of conceded) expect(text).toMatch(/^(?!.*The bank lends).* Port has persuaded me\.$/);
  });

  test("makes the same moves silent as spoken", async () => {
    const [spoken, silent] = await Promise.all(
      [false, true].map((silent) => playHarbour(harbour(), { model: fluentModel(), silent })),
    );
    expect(moves(silent)).toEqual(moves(spoken));
    expect(new Set(spoken.all("spoke").map(({ wording }) => wording))).toEqual(new Set(["model"]));
  });
});

describe("a guided model that", () => {
  test.each([
    ["says nothing", "", "empty"],
    ["says rubbish", "#@! {{ %%% 0x0 ]]", "garbled"],
    ["agrees for ever", "I quite agree about the lease and the rent, well said.", "repeat"],
  ])("%s still ends, with its faults counted", async (_, reply, fault) => {
    const model = scriptedModel({ say: () => reply, weigh: () => null });
    const { run, all } = await playHarbour(harbour(), { model });
    expect(run.status).toBe("finished");
    expect(Math.max(...all("round").map(({ round }) => round))).toBeLessThanOrEqual(3);
    // That an actor has no answer is said in plain words by design.
    const asked = all("spoke").filter(({ move }) => !move.unanswered);
    expect(asked.filter(({ wording }) => wording !== "template").length).toBeLessThanOrEqual(1);
    expect(all("checked").flatMap(({ attempts }) => attempts.flatMap(({ faults }) => faults))).toContain(fault);
  });
});
