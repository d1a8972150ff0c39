import { expect, test } from "vitest";
import { seeded } from "../core/random.js";
import { catchUp } from "./appraise.js";
import { getHeldOption } from "./belief.js";
import { hear, newMind, previewMind } from "./mind.js";
import { getTrust, learn } from "./trust.js";

const topic = { id: "term", question: "How long?", options: { short: "Short", long: "Long" } };
const listener = (trust = {}, off = []) =>
  newMind({ name: "Ferry", stance: "Stay afloat.", scores: { term: { short: 10, long: 0 } }, trust }, off);
const claim = (speaker, held, changes = {}) => ({
  speaker,
  topic: "term",
  result: held ? "confirmed" : "refuted",
  ...changes,
});
const shown = (mind, resolutions) => previewMind(mind, learn(mind, resolutions));
const lead = (mind) => getTrust(mind, "Port", "term") - getTrust(mind, "Town", "term");

/** So many resolved claims in all, from Port and Town by turns. */
const byTurns = (count, holds) =>
  Array.from({ length: count }, (_, index) => (index % 2 === 0 ? "Port" : "Town")).map((speaker) =>
    claim(speaker, holds(speaker)),
  );

test("a reliable source is told from an unreliable one within 5 claims, and within 8 after they swap", () => {
  const portIsRight = (speaker) => speaker === "Port";
  expect(lead(shown(listener(), byTurns(5, portIsRight)))).toBeGreaterThan(0.3);
  const settled = shown(listener(), byTurns(200, portIsRight));
  const swapped = byTurns(8, (speaker) => !portIsRight(speaker));
  expect(lead(shown(settled, swapped))).toBeLessThan(-0.1);
});

test("sources that are right 9 times and 1 time in 10 are nearly always told apart within 5 claims", () => {
  const random = seeded(1);
  const holds = (speaker) => random() < (speaker === "Port" ? 0.9 : 0.1);
  const leads = Array.from({ length: 200 }, () => lead(shown(listener(), byTurns(5, holds))));
  expect(leads.filter((each) => each > 0).length).toBeGreaterThan(190);
});

test("a record overturns an authored prior", () => {
  const prejudiced = listener({ Port: 0.2, Town: 0.8 });
  expect(lead(prejudiced)).toBeCloseTo(-0.6);
  const claims = byTurns(10, (speaker) => speaker === "Port");
  expect(lead(shown(prejudiced, claims))).toBeGreaterThan(0);
});

test("when everyone is wrong, nobody is taken for an expert", () => {
  const claims = byTurns(10, () => false);
  const mind = shown(listener(), claims);
  expect(lead(mind)).toBe(0);
  expect(getTrust(mind, "Port", "term")).toBeLessThan(0.25);
});

test("a claim bears on its own topic, and a promise on no one topic bears on all", () => {
  expect(getTrust(shown(listener(), [claim("Port", false)]), "Port", "rent")).toBe(0.5);
  const betrayed = shown(listener(), [{ speaker: "Port", topic: null, result: "broken" }]);
  expect(getTrust(betrayed, "Port", "rent")).toBe(0.375);
});

test("a point is resolved once, and nobody keeps a record of itself", () => {
  const lie = claim("Port", false, { point: "p" });
  expect(learn(listener(), [lie, lie, claim("Ferry", false)])).toMatchObject([{ before: 0.5, after: 0.375 }]);
  expect(learn(shown(listener(), [lie]), [lie])).toEqual([]);
});

/** The listener, having heard from Port a point that is decisive if true. */
async function told(mind) {
  const point = { id: "p", topic: "term", option: "long", side: "for", text: "No bridge.", source: "Port" };
  hear(mind, { seq: 1, turn: 1, topic: "term", speaker: "Port", gist: "", confidential: false, importance: 0, point });
  const voice = { profile: { weighing: "stated" }, weigh: async (_, questions) => questions.map(() => [1, 0, 0]) };
  return (await catchUp(mind, [topic], voice)).mind;
}

test("a change of trust weighs again what the speaker has already said", async () => {
  const convinced = await told(listener({ Port: 0.7 }));
  expect(getHeldOption(convinced, topic)).toBe("long");
  expect(getHeldOption(shown(convinced, [claim("Town", false)]), topic)).toBe("long");
  expect(getHeldOption(shown(convinced, Array(6).fill(claim("Port", false))), topic)).toBe("short");
  const deaf = await told(listener({ Port: 0 }));
  expect(getHeldOption(deaf, topic)).toBe("short");
  expect(getHeldOption(shown(deaf, Array(9).fill(claim("Port", true))), topic)).toBe("long");
});

test("a refuted point counts for nothing and a confirmed one in full, whoever said it", async () => {
  const refuted = shown(await told(listener({ Port: 1 })), [claim("Port", false, { point: "p" })]);
  expect([getHeldOption(refuted, topic), refuted.memories[0].meaning]).toEqual(["short", "unconvincing"]);
  expect(getHeldOption(shown(await told(listener({ Port: 0 })), [claim("Port", true, { point: "p" })]), topic)).toBe(
    "long",
  );
});

test("with trust off, everyone is believed alike, whatever was authored or seen", () => {
  expect(lead(shown(listener({ Port: 0.9 }, ["trust"]), [claim("Town", false)]))).toBe(0);
});
