import { expect, test } from "vitest";
import { catchUp } from "./appraise.js";
import { getHeldOption } from "./belief.js";
import { withinMandate } from "./mandate.js";
import { hear, newMind } from "./mind.js";

const topics = [
  { id: "term", question: "How long?", options: { short: "Short", medium: "Middling", long: "Long", new: "Rolling" } },
];

/** Whether an actor may sign the invented option, when a model finds it this like each listed one. */
async function signs(mandate, likeness) {
  const voice = likeness && { profile: {}, weigh: async () => likeness.map((yes) => [yes, 1 - yes]) };
  const actor = { name: "Port", stance: "Rebuild.", scores: { term: { short: 0, medium: 50, long: 70 } }, ...mandate };
  const { mind } = await catchUp(newMind(actor), topics, voice);
  return withinMandate(mind.actor, { term: "new" });
}

test("an invented option is worth what it resembles, and one that resembles nothing is taken for the worst", async () => {
  expect(await signs({ walkAway: 35 }, [0.02, 0.6, 0.02])).toBe(true);
  expect(await signs({ walkAway: 35 }, [0.02, 0.02, 0.02])).toBe(false);
});

test("an invented option that nobody can judge does not get round a red line", async () => {
  expect(await signs({}, null)).toBe(true);
  expect(await signs({ redLines: { term: ["medium"] } }, null)).toBe(false);
});

const GUIDED = { latitude: "guided", weighing: "tokens" };
const routes = { id: "route", question: "Which?", options: { road: "The coast road", rail: "The railway" } };

/** What a haulier who holds the road makes of remarks for the railway, when the model gives each this answer. */
async function hears(
  texts,
  answer,
  profile = GUIDED,
  { grounds = [1, 0, 0, 0], speaker = "Clerk", concerns = [] } = {},
) {
  const before = newMind({
    name: "Haulier",
    stance: "Deliver fast.",
    scores: { route: { road: 1, rail: 0 } },
    concerns,
  });
  for (const [seq, text] of texts.entries()) {
    const point = { id: text, topic: "route", option: "rail", side: "for", text, source: speaker };
    hear(before, {
      seq,
      turn: 1,
      topic: "route",
      speaker,
      gist: "",
      confidential: false,
      importance: 0,
      point,
    });
  }
  const asked = [];
  const weigh = async (_, questions) => {
    asked.push(...questions);
    return questions.map(({ choices }) => (choices.includes("fact") ? grounds : answer));
  };
  const { mind } = await catchUp(before, [routes], { profile, weigh });
  return { held: getHeldOption(mind, routes), asked, force: mind.evidence[0]?.force };
}

test("one decisive fact from a speaker of middling trust changes a mind, at the cost of one question", async () => {
  const { held, asked } = await hears(["The railway takes a day."], [0.6, 0.1, 0.3]);
  expect([held, asked.length]).toEqual(["rail", 1]);
  expect(JSON.stringify(asked)).not.toContain("Clerk");
});

test("no heap of remarks that a small model barely prefers changes a mind", async () => {
  const remarks = Array.from({ length: 30 }, (_, index) => `All ${index} of us want the railway.`);
  expect((await hears(remarks, [0.22, 0.08, 0.7])).held).toBe("road");
});

const SHARP = { ...GUIDED, sharp: true };

test.each([
  ["fact", "Clerk", 1, "rail"],
  ["opinion", "Clerk", 1, "road"],
  ["opinion", "Clerk", 3, "rail"],
  ["opinion", null, 1, "rail"],
  ["pressure", "Clerk", 9, "road"],
  ["trivia", null, 9, "road"],
])(
  "a model that is sure of every point: %s from %s, %i times, leaves it with %s",
  async (rests, speaker, times, held) => {
    const remarks = Array.from({ length: times }, (_, index) => `The railway wins on count ${index}.`);
    expect(
      (
        await hears(remarks, [1, 0, 0], SHARP, {
          grounds: ["fact", "opinion", "pressure", "trivia"].map((each) => Number(each === rests)),
          speaker,
        })
      ).held,
    ).toBe(held);
  },
);

test("a strongly worded remark that may well be a fact counts as one", async () => {
  const heard = (fact) => hears(["The railway is a marvel."], [1, 0, 0], SHARP, { grounds: [fact, 1 - fact, 0, 0] });
  expect([(await heard(0.3)).held, (await heard(0.05)).held]).toEqual(["rail", "road"]);
});

test("it is not asked what a point rests on that would not count", async () => {
  expect((await hears(["The railway is pretty."], [0.3, 0.1, 0.6], SHARP)).asked).toHaveLength(1);
});

test("probabilities that a model states are taken at their word", async () => {
  const stated = { latitude: "guided", weighing: "stated" };
  expect((await hears(["The railway takes a day."], [0.6, 0.1, 0.3], stated)).held).toBe("road");
  expect((await hears(["The railway takes a day."], [0.95, 0, 0.05], stated)).held).toBe("rail");
});

test("grim news of the held option counts for the one that is urged, and grim news of that one does not", async () => {
  const grim = [0.05, 0.85, 0.1];
  expect((await hears(["The coast road has collapsed."], grim)).held).toBe("rail");
  expect((await hears(["The railway is slower than the coast road."], grim)).held).toBe("road");
  expect((await hears(["It runs along the coast, and floods."], grim)).held).toBe("road");
});

test.each([
  [[{ against: "rail" }, { for: "road" }], "Clerk", 1.5],
  [[{ for: "rail" }, { against: "road" }], "Clerk", 3],
  [[{ against: "rail" }, { for: "road" }], null, 3],
])("with its own concerns %j, a case for the railway from %s has the force %d", async (sides, speaker, force) => {
  const concerns = sides.map((side) => ({ topic: "route", text: "I know it well.", ...side }));
  expect((await hears(["The railway takes a day."], [1, 0, 0], GUIDED, { speaker, concerns })).force).toBe(force);
});
