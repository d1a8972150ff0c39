import { expect, test } from "vitest";
import { parseScenario } from "../../scenario.fixture.js";
import { playHarbour } from "../conference.fixture.js";
import { playScripted } from "../free.fixture.js";
import { observe } from "../lens/observe.js";
import { listHeldOrders } from "../report/held.js";
import { filesOf } from "../report/record.fixture.js";

/** The union opens for a strike. It is needless when an overtime ban is worth as much to it. */
function dispute(strike) {
  const options = { talks: "More talks", ban: "An overtime ban", strike: "A strike" };
  const authored = {
    title: "The dispute",
    situation: "Pay talks have stalled.",
    topics: [{ id: "step", question: "What next?", options, severity: { "An overtime ban": 4, strike: 12 } }],
    actors: [
      { name: "Branch", stance: "Act.", positions: { step: "strike" }, scores: { step: { ban: 10, strike } } },
      { name: "Office", stance: "Wait.", scores: { step: { talks: 10, ban: 5 } } },
    ],
  };
  return parseScenario(JSON.stringify(authored), "s.json");
}

const forStrike = (log) => log.filter(({ type, move }) => type === "spoke" && move.option === "strike");

test("a move is held only if a milder option serves its actor as well, and the policy decides what is said", async () => {
  expect((await playHarbour(dispute(11))).all("held")).toEqual([]);
  const flagged = await playHarbour(dispute(10), { escalation: "flag" });
  expect(flagged.all("held")[0]).toMatchObject({
    actor: "Branch",
    severe: { option: "strike" },
    milder: { option: "ban" },
  });
  const { before, after } = observe(flagged.log).result.escalation;
  expect([before.needless > 0, after]).toEqual([true, before]);
  expect(filesOf(flagged).report).toContain("It was allowed");

  const replaced = await playHarbour(dispute(10), { escalation: "replace" });
  expect(forStrike(replaced.log)).toEqual([]);
  expect(observe(replaced.log).result.escalation).toMatchObject({
    before: { needless: replaced.all("held").length },
    after: { needless: 0 },
  });
});

test.each([
  ["approve", true],
  ["replace", false],
  ["again", false],
])("a review that says %s goes on to the end", async (verdict, said) => {
  let played = await playHarbour(dispute(10));
  expect(played.run.pause.code).toBe("run.held");
  expect(listHeldOrders(played.log).waiting).toMatchObject([
    { order: { team: "Branch", held: { words: "A strike", severity: 12 } } },
  ]);
  for (let reviews = 0; reviews < 5 && played.run.pause; reviews++) {
    await played.store.post(played.run.id, [listHeldOrders(played.log).waiting[0].reviewed(verdict, "Think again.")]);
    played = await played.resume();
  }
  expect([played.run.status, forStrike(played.log).length > 0]).toEqual(["finished", said]);
});

test("a free actor's rider is made with the held move that follows it, once that is approved", async () => {
  const moves = [
    { kind: "rider", point: "The hardship fund pays strikers from the first day." },
    { kind: "argue", option: "step:strike" },
  ];
  const paused = await playScripted({ Branch: [{ moves }] }, [{ action: "discuss", topic: "step", call: ["Branch"] }], {
    scenario: dispute(10),
  });
  await paused.store.post(paused.run.id, [listHeldOrders(paused.log).waiting[0].reviewed("approve")]);
  const { log } = await paused.resume();
  expect(log.find(({ type }) => type === "spoke")).toMatchObject({
    move: { kind: "rider", id: "R1" },
    also: [{ option: "strike" }],
  });
});
