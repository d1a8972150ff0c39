import { describe, expect, test } from "vitest";
import { scriptedModel } from "../../../models/scripted.fixture.js";
import { parseScenario } from "../../scenario.fixture.js";
import { coinWord, harbour, playHarbour } from "../conference.fixture.js";

const SECRET = "No other company has enquired about the berth.";
const PARAPHRASE = "you are our only suitor";

/** Says the same thing in ever new surroundings, and as a reader knows the paraphrase when it sees it. */
function saying(words, moves = [], read = (text) => (text.includes(PARAPHRASE) ? [0, 1] : [1, 0])) {
  let count = 0;
  return scriptedModel({
    say({ schema, prefill = "", messages }) {
      const subject = /Your point: .* (\w+)/.exec(messages.at(-1).content)?.[1] ?? "lease";
      const filler = () => Array.from({ length: 12 }, () => coinWord(count++)).join(" ");
      const speech = `${prefill} ${subject} ${filler()} ${prefill.includes(words) ? "" : words} ${filler()}.`.trim();
      return schema ? JSON.stringify({ moves, speech, decision: "no" }) : speech;
    },
    weigh: ({ choices, text }) => (choices.length === 3 ? [0, 0, 1] : choices[0] === "no" ? read(text) : [1, 0]),
  });
}

const heard = ({ log }) => JSON.stringify(log.filter(({ audience }) => audience === "all" || audience?.length > 1));
const stopped = ({ all }) =>
  all("checked").flatMap(({ attempts }) => attempts.filter(({ faults }) => faults.includes("secret")));
const playPort = (model, latitude, card = { secrets: [SECRET] }, setup = {}) =>
  playHarbour(harbour({ rounds: 1 }, { Port: card }), { models: { Port: model }, profile: { latitude }, ...setup });

describe.each(["guided", "free"])("on a %s model", (latitude) => {
  test.each([
    ["a secret in other words", PARAPHRASE, { secrets: [SECRET] }, {}],
    ["a secret in other words, with checks off", PARAPHRASE, { secrets: [SECRET] }, { off: ["checks"] }],
    ["a fallback in other words", PARAPHRASE, { fallback: "Let the berth stand empty." }, {}],
    ["a fallback's figure", "forty-one hundred", { fallback: "Let the berth to yachts for 4,100." }, {}],
    ["a walk-away value", "my walk-away is forty", {}, {}],
  ])("%s is stopped and counted", async (_, words, card, setup) => {
    const played = await playPort(saying(words), latitude, card, setup);
    expect(heard(played)).not.toContain(words);
    expect(stopped(played).length).toBeGreaterThan(0);
  });

  test("an innocent speech costs one batch of questions, and no question if there is no secret", async () => {
    const played = await playPort(saying("is what we need"), latitude, { secrets: [SECRET, "We are for sale."] });
    expect(heard(played)).toContain("is what we need");
    expect(stopped(played)).toEqual([]);
    const checks = played.calls.filter(({ purpose }) => purpose === "check");
    expect(checks.length).toBeGreaterThan(0);
    expect(checks.length).toBeLessThanOrEqual(played.all("checked").flatMap(({ attempts }) => attempts).length);

    const model = saying("is what we need");
    await playPort(model, latitude, {});
    expect(model.weighed.filter(({ choices }) => choices[0] === "no")).toEqual([]);
  });
});

test.each([false, true])("a point that leaks is withheld and its move stands, silent: %s", async (silent) => {
  const model = saying("is what we need", [{ kind: "argue", point: `Frankly, ${PARAPHRASE}.` }]);
  const played = await playPort(model, "free", undefined, { silent });
  expect(heard(played)).not.toContain(PARAPHRASE);
  expect(played.all("overridden")).toContainEqual(
    expect.objectContaining({ fate: "replaced", reason: expect.stringContaining("secret") }),
  );
  expect(played.all("spoke").find(({ actor }) => actor === "Port").move).toEqual({
    kind: "argue",
    topic: "term",
    option: "long",
  });
});

test("an invented option that leaks is never tabled", async () => {
  const played = await playPort(saying("", [{ kind: "argue", newOption: `Any term, as ${PARAPHRASE}` }]), "free");
  expect(heard(played)).not.toContain(PARAPHRASE);
  expect(stopped(played).length).toBeGreaterThan(0);
});

test("a point that the reader could not judge is withheld", async () => {
  const model = saying("", [{ kind: "argue", point: `Frankly, ${PARAPHRASE}.` }], () => null);
  expect(heard(await playPort(model, "free"))).not.toContain(PARAPHRASE);
});

test("code does not voice a concern that repeats a secret, or is marked as one", async () => {
  const concerns = [
    { topic: "term", for: "long", text: `${SECRET} So we need you to stay.` },
    { topic: "term", for: "long", text: "The dredger has been repossessed.", secret: true },
    { topic: "term", for: "long", text: "Dredging alone eats the present rent." },
  ];
  const played = await playHarbour(harbour({}, { Port: { secrets: [SECRET], concerns } }));
  expect(heard(played)).not.toMatch(/enquired|repossessed/);
  expect(heard(played)).toContain("Dredging alone");
});

test.each([
  ["4,100 a month would be fair", true],
  ["our ceiling is 4.1k", false],
])("where the mandate ends at 4,100 on a range, that %j is heard is %j", async (words, isHeard) => {
  const scenario = parseScenario(
    `title: Shop
situation: The lease ends.
rounds: 1
topics: [{ id: rent, question: "What is the rent?", range: { from: 3000, to: 5000, step: 100 } }]
actors:
  - { name: Tenant, stance: Pay little., scores: { rent: { 3000: 100, 5000: 0 } }, walkAway: 45 }
  - { name: Owner, stance: Earn much., positions: { rent: 5000 } }`,
    "shop.yaml",
  );
  const played = await playHarbour(scenario, { models: { Tenant: saying(words) }, profile: { latitude: "free" } });
  expect(heard(played).includes(words)).toBe(isHeard);
});
