import { expect, test } from "vitest";
import { sitThrough } from "../../../../app/people.fixture.js";
import { listDebriefLines } from "../../../../report/debrief.js";
import { readScenario } from "../../../scenario.fixture.js";
import { buildDebrief } from "../../coach/coach.js";
import { fluentModel, harbour, playHarbour } from "../../conference.fixture.js";
import { conference } from "../../protocol.js";
import { conferenceDeliverables } from "../../report/deliverables.js";

const sit = async (scenario, setup, say) => sitThrough(conference, await playHarbour(scenario, setup), say);
const spoken = ({ log }, actor) => log.filter((event) => event.type === "spoke" && event.actor === actor);

/** The cue of a person's first speech. */
async function firstCue(scenario, actor) {
  let found = null;
  await sit(scenario, { people: [actor] }, async (cue) => {
    if (cue.question.startsWith("In private")) return "no";
    found = cue;
  });
  return found;
}

test.each([
  ["A short lease. A bridge may open within four summers.", { kind: "argue", option: "short", point: { side: "for" } }],
  ["medium", { kind: "concede", option: "medium", from: "short" }],
  ["Your bank will lend against anything these days. => Port", { kind: "challenge", target: "Port", against: "long" }],
  ["new option: A rolling lease. Either side may leave.", { kind: "argue", adds: "A rolling lease" }],
  ["new option: A 2.5 year lease. It suits both.", { kind: "argue", adds: "A 2.5 year lease" }],
  ["A long lease would ruin a small company once the bridge opens.", { kind: "argue", option: "short" }],
  ["I back a long lease, since the bank has persuaded our board.", { kind: "concede", option: "long" }],
  ["I agree with Port", { kind: "concede", option: "long" }],
  [
    "Port, I will back a long lease if you back a low rent",
    { kind: "trade", target: "Port", give: { option: "long" }, get: { option: "low" } },
  ],
  ["pass", { kind: "argue", option: "short" }],
])("%j is read as its move", async (typed, move) => {
  const [reading] = await (await firstCue(harbour(), "Ferry")).read(typed);
  expect(reading.events.at(-1)).toMatchObject({ type: "spoke", actor: "Ferry", wording: "person", move });
  expect(reading.guessed).toBeUndefined();
});

test("a move against the mandate, or an entry past the limit, is refused with its cause", async () => {
  const cue = await firstCue(harbour({}, { Ferry: { redLines: { term: ["long"] } } }), "Ferry");
  expect(await cue.read("A long lease")).toContain("red line");
  expect(await cue.read("x".repeat(2001))).toContain("2001 characters");
  const direct = await firstCue(await readScenario("cartons"), "Dairy");
  expect(await direct.read("52 cents, 48 months, creamery")).toMatch(/may not sign.*worth 0 to you/);
});

test("a person is shown no other card, speaks in every round, and can play to a deal", async () => {
  const scenario = harbour(
    { injects: [{ text: "The yacht club has folded.", to: ["Port"] }] },
    { Port: { secrets: ["Nobody else wants the berth."] }, Ferry: { secrets: ["We have ordered a new hull."] } },
  );
  let shown = "";
  const played = await sit(scenario, { people: ["Ferry"] }, async (cue) => {
    shown += JSON.stringify(cue);
    if (cue.question === "You have the floor.") return "pass";
    return typeof (await cue.read("yes")) === "string" || /In private|will back/.test(cue.question) ? "no" : "yes";
  });
  expect(played.run.outcome.accepted).toContain("Ferry");
  expect(shown).toContain("new hull");
  expect(shown).not.toMatch(/wants the berth|yacht club/);
  const rounds = played.log.filter((event) => event.type === "round" && event.turns > 0);
  expect(spoken(played, "Ferry").length).toBeGreaterThanOrEqual(rounds.length);
  expect(conferenceDeliverables(played)[0].content).toContain("played by a person");
});

test("a person's new argument changes the next offer, and only if it bears on the listener's goal", async () => {
  const scenario = await readScenario("cartons");
  const nextOffer = async (reading) => {
    const model = fluentModel({
      weigh: ({ lead }) => (lead?.includes("tender") ? reading : [0, 0, 1]),
    });
    const lines = ["At that price we win the school tender, and double your orders. => 42 cents for 36 months, depot"];
    const played = await sit(scenario, { model, people: ["Dairy"], silent: true }, () => lines.shift());
    return Number(spoken(played, "Packer").at(-1).move.package.price);
  };
  expect(await nextOffer([1, 0, 0])).toBeLessThan((await nextOffer([0, 0, 1])) - 2);
});

test("a person in the chair writes the draft that is put", async () => {
  const played = await sit(harbour(), { people: ["Chair"] }, async (cue) =>
    (await cue.read("pass"))[0].events[0].move.package ? "A middling lease and a low rent." : "pass",
  );
  expect(played.run.outcome.deal).toEqual({ term: "medium", rent: "low" });
});

test("the debrief gives the hidden limit, what was left on the table and what was given away", async () => {
  const scenario = await readScenario("cartons");
  for (const actor of scenario.actors) Object.assign(actor, { walkAway: 40, walkAwaySpread: 0 });
  const lines = ["Our old supplier has warned of a rise to 49 cents. => 47 cents, 48 months, depot"];
  const played = await sit({ ...scenario, injects: [] }, { people: ["Dairy"], seed: 7 }, () => lines.shift() ?? "yes");
  expect(played.run.outcome.deal).toEqual({ price: 48.5, term: 48, stock: "depot" });
  const debrief = listDebriefLines(buildDebrief(played.log, "Dairy", "abc")).join("\n");
  for (const expected of [
    "The deal is worth 45.5 to you, +5.5 on your walk-away value of 40",
    "Packer would have walked away below 40; to Packer, the deal is worth 76",
    "Kept secret: “The bank reviews our loan",
    // 57.5 + 4 + 28 to the dairy, and 2 + 38 to the packer.
    "worth 89.5 to you: “40.5 cents”, “36 months”",
    "You left 44 on the table",
    "you conceded 54.5",
    "A secret given away",
    "You spoke at turn",
    "Your vote after speech",
    "dissensus fork abc --turn ",
  ]) {
    expect(debrief).toContain(expected);
  }
});

test("passing keeps a yes given in a straw vote, and a person may sign an option of their own invention", async () => {
  const lines = ["new option: A rolling lease. Either side may leave."];
  const played = await sit(harbour(), { people: ["Ferry"] }, async (cue) => {
    if (/In private|will back/.test(cue.question)) return "no";
    if (cue.question === "You have the floor.") return lines.shift() ?? "pass";
    if (cue.question.includes("name your terms")) {
      expect(await cue.read("A rolling lease and a high rent")).toContain("its worth is for you to judge");
      return "pass";
    }
    return typeof (await cue.read("yes")) === "string" ? "no" : "yes";
  });
  const last = played.log.findLast(({ type, actor }) => type === "polled" && actor === "Ferry");
  expect([last.accepts, spoken(played, "Ferry").at(-1).move.kind]).toEqual([true, "endorse"]);
});
