import { expect, test } from "vitest";
import { sitThrough } from "../../../../app/people.fixture.js";
import { createSharedScreen } from "../../../../app/people.js";
import { computeState, mayKnow } from "../../../../core/view.js";
import { createVoice } from "../../../../engine/voice.js";
import { scriptedModel } from "../../../../models/scripted.fixture.js";
import { wargameDescriptor } from "../../index.js";
import { listEvents } from "../../lens/history.js";
import { wargame } from "../../protocol.js";
import { DUEL, duel, FREE, plans, playGame, writer } from "../../wargame.fixture.js";

const sit = async (scenario, setup, say) => sitThrough(wargame, await playGame(scenario, setup), say);

test("a person confers, writes and gives an order, and sees nothing of the other team's", async () => {
  const scenario = duel({
    messages: true,
    teams: [DUEL.teams[0], { ...DUEL.teams[1], brief: "Our fleet has no fuel." }],
    actors: ["Ada", "Bo"].map((name) => ({ name, team: "North", stance: "I advise." })),
  });
  let shown = "";
  const { run, log } = await sit(scenario, { people: ["Ada"] }, (cue) => {
    shown += JSON.stringify(cue);
    if (cue.question.includes("conferring")) return "against raid: the tide is wrong.";
    return cue.question.includes("back-channel") ? "Do not raid: the tide is wrong." : "Offer talks";
  });
  expect(run.status).toBe("finished");
  expect(shown).not.toContain("no fuel");
  expect(listEvents(log, "messaged")[0]).toMatchObject({ to: "South", about: { action: "raid", side: "against" } });
  expect(listEvents(log, "spoke").find(({ actor }) => actor === "Ada")).toMatchObject({
    wording: "person",
    move: { action: "raid", side: "against" },
  });
  expect(listEvents(log, "ordered")[0].orders).toMatchObject([{ action: "talk" }]);
});

test("orders that the round does not allow are refused with their cause", async () => {
  const cues = [];
  await sit(duel({ closed: true }), { people: ["North"] }, (cue) => void cues.push(cue));
  expect(await Promise.all(["talk, raid", "none", "Sail the fleet north"].map(cues[0].read))).toEqual([
    "This round takes one order.",
    expect.stringContaining("needs one order"),
    expect.stringContaining("is not one of your actions"),
  ]);
});

test("a person as umpire sets the odds of an unlisted order, and writes the bulletin", async () => {
  const North = writer({ orders: () => plans([["Sail the whole fleet past their capital"]]) });
  const setup = { models: { North }, profile: FREE, silent: true, people: ["Umpire"] };
  const { log } = await sit(duel(), setup, async (cue) => {
    if (cue.question.includes("bulletin")) return "A quiet day.";
    expect(await cue.read("likely, like raid, morale rises")).toContain('"morale rises" is no part of a ruling');
    return "Likely, like raid, tension rises sharply";
  });
  expect(listEvents(log, "ruled")).toMatchObject([
    { by: "person", action: { odds: 0.7, severity: 10, effects: [{ by: 20 }] } },
  ]);
  expect(listEvents(log, "narrated")).toMatchObject([{ text: "A quiet day." }]);
});

const ESCORT = { id: "escort", text: "Escort the tankers" };

/** The first thing that a person is asked. With `sides`, the run's model reads every entry as taking those. */
async function firstCue(changes, sides?: Record<string, number[]>, person = "North") {
  const game = duel({ actions: [...DUEL.actions, ESCORT], ...changes });
  const model =
    sides &&
    scriptedModel({
      say: () => JSON.stringify({ actions: Object.keys(sides) }),
      weigh: ({ text, choices }) =>
        choices.includes("against")
          ? (sides[text.includes(`Action: ${ESCORT.text}`) ? "escort" : "talk"] ?? null)
          : null,
    });
  const { state, log } = await playGame(game, { people: [person], silent: true });
  const step = wargame.next(state).find(({ actor }) => actor === person);
  const cue = await wargame.cue(
    step,
    computeState(
      wargame,
      log.filter((event) => mayKnow(person, event)),
    ),
  );
  const context = { signal: new AbortController().signal, reserve: async () => async () => {} };
  const voice = model
    ? createVoice({
        profile: { ...FREE, window: 8192, challenge: 2 },
        say: (_, request) => model.say({ ...request, seed: 1 }, context),
        weigh: (_, questions) => model.weigh(questions, context),
      })
    : null;
  return (typed: string) => cue.read(typed, voice);
}

const [WANTS, REJECTS] = [
  [1, 0, 0],
  [0, 1, 0],
];
const listOrders = (readings) =>
  readings.map(({ guessed, events }) => [
    guessed,
    events.at(-1).orders.map((order) => (order.unlisted ? "unlisted" : order.action)),
  ]);

test.each(["Do not escort the tankers.", "Escort the tankers? Never.", "Die Tanker nicht eskortieren"])(
  "with no model, %j is not the order to escort them",
  async (typed) => {
    expect(listOrders(await (await firstCue({}))(typed))).toEqual([[false, ["unlisted"]]]);
    expect(await (await firstCue({ closed: true }))(typed)).toContain("is not one of your actions");
  },
);

test("an order by its id or its words needs no choosing, and two words cannot slip past", async () => {
  const read = await firstCue({ ask: "any" });
  expect(listOrders(await read("Escort the tankers."))).toEqual([[false, ["escort"]]]);
  expect(listOrders(await read("escort; Offer talks"))).toEqual([[false, ["escort", "talk"]]]);
  for (const typed of ["no escort", "escort not"]) expect(await read(typed)).toContain("is not one of your actions");
});

test.each([
  [{ escort: REJECTS }, []],
  [{ escort: REJECTS, talk: WANTS }, ["talk"]],
  [{ escort: [0.6, 0.4, 0], talk: WANTS }, ["talk"]],
])("the model's reading %j gives the orders %j, which the person must pick", async (sides, orders) => {
  const read = await firstCue({ ask: "any", closed: true }, sides);
  expect(listOrders(await read("Do not escort the tankers."))[0]).toEqual([true, orders]);
});

test("forbidding an action is no order, in a round that needs one", async () => {
  const read = await firstCue({ closed: true }, { escort: REJECTS });
  expect(await read("Do not escort the tankers.")).toContain("needs one order");
});

const ADVISERS = { actors: ["Ada", "Bo"].map((name) => ({ name, team: "North", stance: "I advise." })) };

test("with no model, which side an argument takes is the person's to pick", async () => {
  const readings = await (await firstCue(ADVISERS, undefined, "Ada"))("A raid would be madness.");
  expect(readings.map(({ guessed }) => guessed)).toEqual([true, true, true]);
});

test("the model reads two arguments in one speech", async () => {
  const [first] = await (await firstCue(ADVISERS, { escort: REJECTS, talk: WANTS }, "Ada"))("Reden statt Geleit.");
  expect(first.words).toBe("“We should offer talks. We should not escort the tankers.”");
  expect(first.events.at(-1)).toMatchObject({
    move: { action: "talk" },
    also: [{ action: "escort", side: "against" }],
  });
});

test("a seat is told the other team's open orders and the results, and ends on the true figures", async () => {
  const variables = [...DUEL.variables, { id: "morale", start: 9, visibility: "hidden" }];
  const { log } = await sit(duel({ variables }), { people: ["North"], escalation: "flag" }, () => "raid");
  const lines = log.flatMap(createSharedScreen(["North"], wargameDescriptor, [])).map(({ text }) => text);
  expect(lines).toContain("South ordered: Offer talks.");
  expect(lines.at(-3)).toMatch(/^After the round: Tension 65 \(\+15\);/i);
  expect(lines.join()).not.toMatch(/morale/i);
  const view = computeState(
    wargame,
    log.filter((event) => mayKnow("North", event)),
  );
  expect(wargameDescriptor.view.board(view).gauges[0].value).toBe(65);
});

test("the run's model judges the actions in a person's seat too, and no position is recorded for them unasked", async () => {
  const teams = DUEL.teams.map((team) => ({ ...team, objectives: ["Keep the peace"] }));
  const setup = { models: { North: writer({}) }, people: ["North"], silent: true };
  const { log } = await sit(duel({ teams: [teams[0], DUEL.teams[1]] }), setup, () => "Offer talks");
  const own = ({ actor }) => actor === "North";
  expect(Object.keys(listEvents(log, "assessed").find(own).leans)).toEqual(["talk", "raid"]);
  expect(listEvents(log, "stood").find(own).standings).toEqual({});
  expect(listEvents(log, "screened").find(({ team }) => team === "North").basis).toBe("judgement");
});
