import fc from "fast-check";
import { expect, test } from "vitest";
import { withinMandate } from "../../../../mind/mandate.js";
import { fluentModel, harbour, playHarbour } from "../../conference.fixture.js";
import { conferenceDeliverables } from "../../report/deliverables.js";

const FREE = { latitude: "free", weighing: "stated" };

/** Gives one answer to every vote and promise, and writes the same moves every turn. */
function voter(vote, moves = []) {
  const weigh = ({ choices }) => (/sign|promise/.test(choices[0]) ? vote : choices.length === 3 ? [0, 0, 1] : [1, 0]);
  return fluentModel({ weigh, say: () => JSON.stringify({ moves }) });
}

const play = (model, seed = 1, changes = {}) =>
  playHarbour(harbour({ rounds: 1, ...changes }), { model, profile: FREE, silent: true, seed });
const votesIn = ({ all }) => [...all("polled"), ...all("voted")];
const reportOf = (played) =>
  conferenceDeliverables(played)
    .map(({ content }) => content)
    .join("\n");

test.each([1, 0.92, 0.6, 0.5])("a model that refuses at %d signs nothing, and offers to sign nothing", async (no) => {
  const played = await play(voter([1 - no, no]));
  expect(played.run.outcome).toMatchObject({ deal: null, accepted: [] });
  expect(votesIn(played).filter(({ accepts, instead }) => accepts || instead)).toEqual([]);
  expect(played.all("caucused").filter(({ kind }) => kind !== "refuse")).toEqual([]);
});

test("a model that would sign is not overruled by its adviser, only by its mandate", async () => {
  const played = await play(voter([0.6, 0.4]));
  const votes = played.all("chose").filter(({ move }) => move.kind === "vote");
  expect(votes.filter(({ by, move }) => by === "model" && move.accepts).length).toBeGreaterThan(3);
  for (const { by, move, reason } of votes.filter(({ move }) => !move.accepts)) {
    expect([by, move.kind, reason]).toEqual(["code", "vote", "The package breaks its mandate."]);
  }
});

test.each(["free", "guided"])(
  "a %s model with no usable answer signs nothing, and the report counts it",
  async (latitude) => {
    const model = fluentModel({ weigh: () => null, say: () => "" });
    const played = await playHarbour(harbour(), { model, profile: { latitude } });
    expect(played.run.outcome).toMatchObject({ deal: null, accepted: [] });
    expect(reportOf(played)).toMatch(/In \d+ of \d+ votes the model gave no usable answer/);
    expect(reportOf(played)).toContain("No usable answer, which counts as against");
  },
);

test("the chair does not say that an actor refused when its model gave no vote", async () => {
  const played = await play(fluentModel({ weigh: () => null, say: () => "" }));
  const nonVoters = played.all("voted").flatMap(({ actor, unanswered }) => (unanswered ? actor : []));
  const [counted, unheard] = played.all("chaired").at(-1).text.split("I have no vote from");
  expect(nonVoters).not.toEqual([]);
  expect(nonVoters.filter((name) => counted.includes(name) || !unheard?.includes(name))).toEqual([]);
});

test.each([
  ["declines it", { kind: "decline" }],
  ["refuses it and asks for nothing", { kind: "offer" }],
  ["asks for what is not there", { kind: "offer", changes: ["term:forever"] }],
  ["backs it only on other terms", { kind: "endorse", changes: ["term:forever"] }],
  ["writes a move that makes no sense", { kind: "support", target: "Nobody" }],
])("a model that %s has not backed the draft", async (_, move) => {
  const moves = [
    { ...move, probability: 0.92 },
    { kind: "endorse", probability: 0.08 },
  ];
  const { all } = await play(voter([0, 1], moves), 1, { agenda: "together" });
  expect(new Set(all("spoke").map(({ move }) => move.kind))).toEqual(new Set(["offer"]));
});

test("no signature without an act of assent", async () => {
  const chance = fc.constantFrom(0, 0.08, 0.5, 0.6, 0.92, 1);
  const kind = fc.constantFrom("accept", "decline", "endorse", "offer", "trade", "concede", "argue");
  const seat = fc.record({
    hasModel: fc.constantFrom(true, true, true, false),
    yes: fc.option(chance),
    moves: fc.array(fc.record({ kind, probability: chance }), { maxLength: 3 }),
    walkAway: fc.constantFrom(undefined, 0, 40, 80),
  });
  const setting = fc.record({
    chair: fc.constantFrom({}, { absent: true }),
    agenda: fc.constantFrom("in-order", "together"),
    rule: fc.constantFrom("unanimous", "majority"),
  });
  const names = ["Port", "Ferry", "Islanders"];
  const seen = new Set();
  const property = fc.asyncProperty(
    fc.tuple(seat, seat, seat),
    setting,
    fc.constantFrom("free", "free", "guided"),
    fc.nat(99),
    async (seats, changes, latitude, seed) => {
      const byName = (value) => Object.fromEntries(names.flatMap((name, at) => value(seats[at]).map((v) => [name, v])));
      const scenario = harbour(
        { rounds: 1, ...changes },
        byName(({ walkAway }) => [{ walkAway }]),
      );
      const modelOf = ({ yes, moves }) => {
        const terms = { target: "Ferry", option: "medium", give: "rent:low", get: "term:long" };
        const say = () => JSON.stringify({ moves: moves.map((move) => ({ ...move, ...terms })) });
        const weigh = ({ choices }) => (yes === null ? null : [yes, 1 - yes, 0].slice(0, choices.length));
        return fluentModel({ say, weigh });
      };
      const models = byName((each) => (each.hasModel ? [modelOf(each)] : []));
      const { all, run, calls } = await playHarbour(scenario, { models, profile: { latitude }, silent: true, seed });
      expect(run.status).toBe("finished");

      for (const [at, name] of names.entries()) {
        const { hasModel, yes, moves } = seats[at];
        const isFree = hasModel && latitude === "free";
        const own = (type) => all(type).filter(({ actor }) => actor === name);
        const votes = [...own("polled"), ...own("voted")];
        for (const vote of votes.filter(({ accepts }) => accepts)) {
          const { by, move } = own("chose").find(({ step }) => step === vote.step);
          expect([by, move.accepts]).toEqual([isFree ? "model" : "code", true]);
          expect(withinMandate(scenario.actors[at], vote.package ?? all("counted")[0].package)).toBe(true);
          if (isFree) expect(calls.some(({ step, purpose }) => step === vote.step && purpose === "vote")).toBe(true);
          if (hasModel && yes === null) expect(own("appraised").filter(({ seq }) => seq < vote.seq)).toEqual([]);
          seen.add(isFree ? "free" : hasModel ? "guided" : "none");
        }
        expect(run.outcome.accepted.includes(name)).toBe(own("voted")[0].accepts);
        if (!isFree) continue;
        const promised = own("caucused").some(({ kind }) => kind !== "refuse");
        if (promised || votes.some(({ accepts, instead }) => accepts || instead)) expect(yes).toBeGreaterThan(0.5);
        const agreeing = moves.map(
          ({ kind, probability }) => (/accept|endorse/.test(kind) ? 1 : -1) * Math.max(probability, 0.001),
        );
        const agreed = own("chose").filter(
          ({ move, by }) => move.kind === "accept" || (move.kind === "endorse" && by === "model"),
        );
        if (agreed.length > 0) expect(agreeing.reduce((a, b) => a + b, 0)).toBeGreaterThan(0);
      }
    },
  );
  await fc.assert(property, { seed: 16, numRuns: 30 });
  expect([...seen].sort()).toEqual(["free", "guided", "none"]);
});

test.each(["free", "guided"])("an actor whose %s model gave no answer is never said to refuse", async (latitude) => {
  const model = fluentModel({ weigh: () => null, say: () => "" });
  const played = await playHarbour(harbour(), { model, profile: { latitude } });
  const polls = played.all("polled");
  const afterSilence = played
    .all("spoke")
    .filter(({ seq, actor }) => polls.findLast((poll) => poll.seq < seq && poll.actor === actor)?.unanswered);
  expect(new Set(afterSilence.map(({ text }) => text))).toEqual(new Set(["I have no answer on this draft yet."]));
  expect(reportOf(played)).toContain("gives no answer on the draft");
  const isUnanswered = ({ actor, round }) =>
    polls.filter((poll) => poll.actor === actor)[round - 1]?.unanswered === true;
  expect(played.state.room.answers.filter(isUnanswered)).toEqual([]);
  for (const { text, unanswered } of played.all("caucused")) expect(text.includes("no answer")).toBe(!!unanswered);
});

test("a trade that a model does not answer lapses, and is not said to be refused", async () => {
  const trade = { kind: "trade", target: "Ferry", give: "rent:low", get: "term:long", probability: 1 };
  const models = { Port: voter([1, 0], [trade]), Ferry: fluentModel({ say: () => "" }) };
  const { all } = await playHarbour(harbour(), { models, profile: { latitude: "free" } });
  const answers = all("spoke").filter(({ move }) => move.kind === "decline" && move.target === "Port");
  expect(new Set(answers.map(({ text }) => text))).toEqual(new Set(["I have no answer to your offer, Port."]));
});
