import { expect, test } from "vitest";
import { sitThrough } from "../../../../app/people.fixture.js";
import { buildEntered } from "../../../../app/seat.js";
import { DissensusError } from "../../../../core/errors.js";
import { findPlan, listHints } from "../../../../core/person.js";
import { createVoice } from "../../../../engine/voice.js";
import { readScenario } from "../../../scenario.fixture.js";
import { fluentModel, harbour, playHarbour } from "../../conference.fixture.js";
import { conference } from "../../protocol.js";
import { listMoves } from "../../rules/events.js";
import { buildCue } from "./seat.fixture.js";

const CARTONS = await readScenario("cartons");
const COUNTER = { actor: "Dairy", last: "Packer", draft: { price: "46", term: "36", stock: "depot" } };
const TERM = { actor: "Ferry", last: "Port", topic: "term" };
const DRAFT = { actor: "Ferry", draft: { term: "medium", rent: "low" } };

/** How an entry reads when the model finds these things in it. */
async function read(moment, typed, ...does) {
  const cue = await buildCue(moment.actor === "Dairy" ? CARTONS : harbour(), moment);
  const say = async () => ({ text: JSON.stringify({ does }), cut: false });
  return cue.read(typed, createVoice({ profile: { latitude: "guided", window: 8192 }, say }));
}

const movesOf = ([first]) => listMoves(first.events.at(-1));

test("a condition is kept as a rider, on which the acceptance depends", async () => {
  const readings = await read(COUNTER, "Yes, but only after December", "yes", { if: "only after December" });
  expect(movesOf(readings)).toMatchObject([
    { kind: "rider", words: "only after December" },
    { kind: "offer", changes: [], riders: ["R1"] },
  ]);
  expect(readings[0].words).toMatch(/You accept 46 cents.*on condition of R1 \(“only after December”\)/);
});

test("one entry makes several moves, and its words can still be said without them", async () => {
  const typed = "not 46, 44. When can you start?";
  const readings = await read(COUNTER, typed, { against: { price: 46 } }, { want: { price: 44 } }, { ask: "Packer" });
  expect(movesOf(readings)).toMatchObject([
    { kind: "offer", changes: [{ topic: "price", option: "44" }] },
    { kind: "ask", target: "Packer", words: "When can you start?" },
  ]);
  expect(readings.map(({ harmless }) => harmless)).toEqual([false, false]);
  expect(readings[1].events.at(-1)).toMatchObject({ text: typed, move: { kind: "comment" } });
});

test("a mandate is held against the moves, and not against the words", async () => {
  const typed = "I could never accept 52 cents";
  expect((await read(COUNTER, typed, { against: { price: 52 } }))[0]).toMatchObject({ harmless: true });
  const [misread] = await read(COUNTER, typed, { want: { price: 52 } });
  expect(misread).toMatchObject({ guessed: true, words: expect.stringContaining("You may not sign") });
  expect((await read(COUNTER, "two years", { want: { term: 2 } }))[0].words).toContain("24 months");
  expect(await read(COUNTER, "make it 60", { want: { price: 60 } })).toContain("60 is out of range");
});

test.each([
  [COUNTER, "yes"],
  [COUNTER, "no"],
  [COUNTER, "promise"],
  [COUNTER, "leave"],
  [COUNTER, { if: "free delivery" }],
  [TERM, { want: { term: "long" } }],
  [TERM, { new: "A rolling lease" }],
  [{ ...TERM, trade: ["rent:low", "term:long"] }, "comment"],
  [{ ...DRAFT, phase: "poll" }, "no"],
  [{ ...DRAFT, phase: "vote" }, "yes"],
])("whatever binds must be confirmed (%#)", async (moment, item) => {
  const readings = await read(moment, "some words that the model may have misread", item);
  expect(readings.length).toBeGreaterThan(1);
  expect(readings.filter(({ harmless }) => harmless)).toEqual([]);
});

test("talk needs no confirming, unless it names a term that the reading left out", async () => {
  expect((await read(COUNTER, "Times are hard for all of us", "comment"))[0].harmless).toBe(true);
  expect((await read(COUNTER, "I was thinking more of 44 cents", "comment"))[0].harmless).toBe(false);
});

test("a trade is read whichever half comes first, and a yes with a condition is no signature", async () => {
  const halves = [{ want: { rent: "low" } }, { if: { term: "long" } }];
  expect(movesOf(await read(TERM, "cut the rent and we stay", ...halves))).toMatchObject([
    { kind: "trade", target: "Port", give: { option: "long" }, get: { option: "low" } },
  ]);
  const [first] = await read({ ...DRAFT, phase: "vote" }, "yes if it rains", "yes", { if: "it rains" });
  expect([first.guessed, first.events.at(-1).accepts]).toEqual([true, false]);
});

test("words that come with a form are heard, in a vote and in a pass too", async () => {
  const heard = async (moment, typed) => (await read(moment, typed))[0].events.at(-1).text;
  expect(await heard({ ...DRAFT, phase: "vote" }, "Under protest => no")).toBe("Under protest");
  expect(await heard({ ...DRAFT, phase: "vote" }, "no")).toBeUndefined();
  expect(await heard(TERM, "Never! => pass")).toBe("Never!");
});

test("a person's card names terms in words, and not by a model's ids", async () => {
  const cue = await buildCue(harbour({}, { Ferry: { redLines: { term: ["long"] } } }), TERM);
  expect(cue.brief.join("\n")).toMatch(/never back or sign “A long lease”/);
  expect(cue.brief.join("\n")).not.toMatch(/term:\w/);
});

test("a capable model's hint is made from the person's view alone, and code's stands if it is cut short", async () => {
  const [cue, sent] = [await buildCue(CARTONS, COUNTER), []];
  const advise = (cut) => {
    const say = async (request) => (sent.push(request) ? { text: "Ask about their lorries.", cut } : null);
    return cue.advise(
      { limit: { text: "45 at most", terms: { price: "45" } } },
      { profile: { latitude: "free" }, say },
    );
  };
  expect(await advise(false)).toBe("Ask about their lorries.");
  expect(await advise(true)).toContain("past the limit that you set");
  const [own, theirs] = ["Dairy", "Packer"].map((name) => CARTONS.actors.find((actor) => actor.name === name));
  expect(sent[0].messages[0].content).toContain(own.fallback);
  for (const hidden of [...theirs.secrets, theirs.fallback])
    expect(sent[0].messages.map(({ content }) => content).join()).not.toContain(hidden);
});

/** Plays the dairy on a model that reads every entry alike. */
async function sit(does, say, setup = {}, scenario = CARTONS) {
  const model = fluentModel({ say: () => (does instanceof Error ? Promise.reject(does) : JSON.stringify({ does })) });
  const begun = await playHarbour(scenario, { model, people: ["Dairy"], silent: true, ...setup });
  const played = await sitThrough(conference, begun, say);
  const { store, run } = played;
  const calls = (await store.calls(run.id)).filter(({ purpose }) => purpose === "reading");
  return { before: begun.run, run: await store.run(run.id), log: await store.log(run.id), calls };
}

test("a reading is one recorded call, on the run's budget, which holds no other's card and binds only when picked", async () => {
  const terms = [{ price: 42 }, { term: 24 }, { stock: "depot" }].map((want) => ({ want }));
  const { before, run, calls } = await sit(terms, async (turn) => {
    const [{ words }] = await turn.read("the usual please");
    await expect(buildEntered(turn, "the usual please", {})).rejects.toThrow("none is the default");
    expect((await buildEntered(turn, "the usual please", { words })).events.at(-1).move.kind).toBe("offer");
  });
  expect([calls.length, run.usage.requests - before.usage.requests, run.pause.code]).toEqual([1, 1, "run.person"]);
  expect(JSON.stringify(calls)).not.toMatch(/bank reviews|spot orders/);
});

test("when the model fails or the budget is spent, the person is told, and the menu still serves", async () => {
  const say = (cause) => async (turn) => {
    expect(await turn.read("what do you need?")).toContain(cause);
    expect(await turn.read("42 cents, 24 months, depot")).toHaveLength(1);
  };
  const failed = await sit(new DissensusError("model.down", "It is down.", "Wait."), say("did not answer"));
  const spent = await sit([], say("budget is spent"), { budget: { maxRequests: failed.before.usage.requests } });
  expect([failed.run.pause.code, spent.run.pause.code]).toEqual(["run.person", "run.person"]);
});

test("a question gives the floor to the one who is asked", async () => {
  for (const seed of [1, 2, 3]) {
    const lines = ["ask: Islanders, what do you need?"];
    const begun = await playHarbour(harbour(), { people: ["Ferry"], seed });
    const { log } = await sitThrough(conference, begun, ({ question }) =>
      question === "You have the floor." ? lines.shift() : "no",
    );
    const speeches = log.filter(({ type }) => type === "spoke");
    expect(speeches[speeches.findIndex(({ move }) => move.kind === "ask") + 1].actor).toBe("Islanders");
    expect(speeches.map(({ text }) => text)).toContain("Islanders, what do you need?");
  }
});

/** Accepts twice on one condition, which the packer's model weighs as given, and then accepts outright. */
async function setCondition(cost) {
  const lines = ["47 cents, 48 months, depot", "fine, if we start in May", "as I said, if we start in May"];
  const actors = CARTONS.actors.map((actor) => ({ ...actor, walkAway: 0, walkAwaySpread: 0 }));
  const asked = [];
  const model = fluentModel({
    say: () => JSON.stringify({ does: ["yes", { if: "We start in May" }] }),
    weigh: ({ text }) => (text.includes("this condition") && asked.push(text) ? cost : [0, 0, 1]),
  });
  const setup = { model, people: ["Dairy"], silent: true };
  const begun = await playHarbour({ ...CARTONS, actors }, setup);
  const { run, log } = await sitThrough(conference, begun, ({ question }) =>
    question.includes("Do you sign") ? "yes" : (lines.shift() ?? "yes"),
  );
  const drops = log.flatMap(({ type, move }) => (type === "spoke" && move.drops) || []);
  return { outcome: run.outcome, asked, drops };
}

test("a guided seat grants a condition that costs it nothing, so that the deal carries it", async () => {
  const { outcome, asked } = await setCondition([0.1, 0.9]);
  expect(outcome.riders).toMatchObject([{ words: "We start in May" }]);
  expect(asked).toHaveLength(1);
});

test.each([
  ["harms it", [0.9, 0.1]],
  ["may harm it", [0.5, 0.5]],
  ["its model cannot judge", null],
])("a guided seat strikes out a condition that %s, each time that it is made", async (_, cost) => {
  const { outcome, asked, drops } = await setCondition(cost);
  expect([outcome.accepted, outcome.riders]).toEqual([["Dairy", "Packer"], undefined]);
  expect([drops, asked.length]).toEqual([["R1", "R1"], 1]);
});

test("a plan and a hint are the person's alone, and a plan comes before the first move", async () => {
  const turns = [];
  const { log } = await sit([], async (turn) => {
    if (turns.push(turn) > 1) return void (await turn.hint());
    expect(await turn.plan({ target: "42 cents", limit: "44 cents" })).toEqual([
      "Your target: 42 cents.",
      "Your limit: 44 cents.",
    ]);
    await turn.plan({ opening: "40 cents, 12 months" });
    await expect(turn.plan({ limit: "whatever" })).rejects.toThrow("Your limit was not understood");
    return "40 cents, 12 months, depot";
  });
  expect(turns[1].plan).toBeUndefined();
  expect(findPlan(log, "Dairy")).toMatchObject({
    audience: ["Dairy"],
    limit: { terms: { price: "44" } },
    opening: { terms: { price: "40", term: "12" } },
  });
  expect(listHints(log, "Dairy")).toMatchObject([
    { audience: ["Dairy"], for: turns[1].step, text: expect.stringContaining("Packer wants 48 months") },
  ]);
});

test("the harder the other side, the less it offers a person who stands still", async () => {
  const worths = [];
  for (const difficulty of ["cooperative", "firm", "hardball"]) {
    const lines = ["40 cents, 12 months, depot", "no", "no", "no"];
    const begun = await playHarbour(CARTONS, { people: ["Dairy"], difficulty });
    await sitThrough(conference, begun, ({ menu }) => {
      if (lines.length === 0) worths.push(Number(/worth ([\d.]+)/.exec(menu.join(" "))[1]));
      return lines.shift();
    });
  }
  expect(worths[0]).toBeGreaterThan(worths[1]);
  expect(worths[1]).toBeGreaterThan(worths[2]);
});

test("a free seat is told how hard to be", async () => {
  const model = fluentModel({ say: () => "{}" });
  const setup = { model, profile: { latitude: "free" }, people: ["Dairy"], difficulty: "hardball" };
  const lines = ["40 cents, 12 months, depot"];
  const { calls } = await sitThrough(conference, await playHarbour(CARTONS, setup), () => lines.shift());
  expect(JSON.stringify(calls.find(({ actor }) => actor === "Packer").request)).toContain("Play hardball");
});
