import { expect, test } from "vitest";
import { sitThrough } from "../../../../app/people.fixture.js";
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
    return /back-channel|conferring/.test(cue.question) ? "Do not raid: the tide is wrong." : "Offer talks";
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

async function orderCue(changes) {
  const cues = [];
  await sit(
    duel({ actions: [...DUEL.actions, ESCORT], ...changes }),
    { people: ["North"] },
    (cue) => void cues.push(cue),
  );
  return cues[0];
}

test.each(["Do not escort the tankers.", "Escorting the tankers would be madness", "Anything but escort"])(
  "%j is not the order to escort them",
  async (typed) => {
    const [own, listed] = await (await orderCue({})).read(typed);
    expect([own.guessed, listed.guessed]).toEqual([true, true]);
    expect(own.events.at(-1).orders).toMatchObject([{ unlisted: true, text: typed }]);
    expect(await (await orderCue({ closed: true })).read(typed)).toContain('type "escort" alone');
  },
);

test("an order by its id or its words needs no choosing, and two words cannot slip past", async () => {
  const cue = await orderCue({ ask: "any" });
  const given = async (typed) =>
    (await cue.read(typed)).map(({ guessed, events }) => [guessed, events.at(-1).orders.map(({ action }) => action)]);
  expect(await given("Escort the tankers.")).toEqual([[false, ["escort"]]]);
  expect(await given("escort; Offer talks")).toEqual([[false, ["escort", "talk"]]]);
  expect(await cue.read("no escort")).toContain("never read from other words");
});

test("which side an argument takes is the person's to pick", async () => {
  const scenario = duel({ actors: ["Ada", "Bo"].map((name) => ({ name, team: "North", stance: "I advise." })) });
  const cues = [];
  await sit(scenario, { people: ["Ada"] }, (cue) => void cues.push(cue));
  expect((await cues[0].read("A raid would be madness.")).map(({ guessed }) => guessed)).toEqual([true, true]);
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
