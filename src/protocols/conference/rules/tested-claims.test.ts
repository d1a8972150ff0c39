import { expect, test } from "vitest";
import { parseScenario, readScenario } from "../../scenario.fixture.js";
import { fluentModel, harbour, playHarbour } from "../conference.fixture.js";
import { filesOf } from "../report/record.fixture.js";

const SEEDS = Array.from({ length: 8 }, (_, at) => at + 1);
const bank = { id: "bank", topic: "term", for: "long", text: "The bank lends only against a long lease." };
const checked = (news) =>
  harbour(
    { minRounds: 3, injects: [{ round: 3, text: "The bank has written.", ...news }] },
    { Port: { concerns: [bank] }, Ferry: { concerns: [] } },
  );
const claims = ({ all }) => all("trusted").filter(({ news }) => news);

test("news that refutes a claim lowers the trust of those who hear it, and undoes the claim", async () => {
  const model = fluentModel({ weigh: ({ lead }) => (lead.includes("bank lends") ? [1, 0, 0] : [0, 0, 1]) });
  const played = await playHarbour(checked({ refutes: ["bank"], to: ["Ferry"] }), { model, silent: true });
  expect(claims(played)).toMatchObject([{ actor: "Ferry", speaker: "Port", result: "refuted", after: 0.375 }]);
  const ballots = played.all("balloted").filter(({ actor, topic }) => actor === "Ferry" && topic === "term");
  expect(ballots.slice(1).map(({ option }) => option)).toEqual(["long", "short"]);
  const page = filesOf(played).report;
  expect(page).toContain("News refuted a claim by Port, “The bank lends only against a long lease”.");
  expect(page).toContain("from 50% to 38% for Ferry");
});

test("a confirmed claim raises it, and with trust off nothing is learned", async () => {
  const scenario = checked({ confirms: ["bank"] });
  expect(claims(await playHarbour(scenario)).map(({ after }) => after)).toEqual([0.625, 0.625]);
  expect((await playHarbour(scenario, { off: ["trust"] })).all("trusted")).toEqual([]);
});

test("an actor never voices what it has heard refuted, and nobody is blamed for what was never said", async () => {
  const played = await playHarbour(checked({ refutes: ["bank"], round: 1 }));
  expect(played.all("spoke").filter(({ move }) => move.point?.id === "Port/bank")).toEqual([]);
  expect(claims(played)).toEqual([]);
});

test("a promise counts once, for the one to whom it was made: up if kept, and down if broken", async () => {
  const results = new Set();
  for (const seed of SEEDS) {
    const { all } = await playHarbour(await readScenario("summit"), { seed });
    const events = all("trusted");
    expect(new Set(events.map(({ point }) => point)).size).toBe(events.length);
    for (const { result, before, after, point } of events) {
      results.add(`${point.split("/")[0]} ${result}`);
      expect(after > before).toBe(result === "kept");
    }
  }
  expect([...results]).toEqual(expect.arrayContaining(["alliance kept", "alliance broken", "trade kept"]));
});

test("an inject names a concern by its id, and arrives on that concern's topic", () => {
  const authored = harbour(
    {},
    { Ferry: { concerns: [{ id: "empty", topic: "rent", for: "low", text: "Boats run empty." }] } },
  );
  const read = (refutes) =>
    parseScenario(JSON.stringify({ ...authored, injects: [{ text: "No.", refutes }] }), "s.json");
  expect(read("Empty").injects).toMatchObject([{ topic: "rent", refutes: ["empty"] }]);
  expect(() => read("emty")).toThrow(/"emty" is not the id of a concern. Did you mean "empty"/);
});
