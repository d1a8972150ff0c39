import { describe, expect, test } from "vitest";
import { harbour, playHarbour } from "../../conference.fixture.js";
import {
  chairSensibly,
  FREE,
  freeModel,
  inOrder,
  listOverrides,
  listPrompts,
  playScripted,
} from "../../free.fixture.js";

const onTerm = (...call) => ({ action: "discuss", topic: "term", call });
const acts = ({ all }) => all("chaired").map(({ move }) => move.kind);
const hasHeard = (played, seat, words) => JSON.stringify(listPrompts(played, seat)).includes(words);
const fates = (played) => listOverrides(played).map(({ actor, what, fate }) => `${actor}'s ${what}: ${fate}`);

const CONFIDED = "Between us, the winter timetable matters far more to my board than the rent does.";

describe("a free chair", () => {
  test("chooses the topic, the speakers and its own words, having heard the meeting", async () => {
    const speech = "Islanders, what would a dearer ticket do to you?";
    const chair = [{ action: "discuss", topic: "rent", call: ["Islanders", "Port"], speech }];
    const played = await playScripted({ Port: [{ speech: "Dredging is dear." }] }, chair);
    expect(played.all("chaired")[0]).toMatchObject({ text: speech, move: { kind: "introduce", topic: "rent" } });
    expect(
      played
        .all("spoke")
        .slice(0, 2)
        .map(({ actor }) => actor),
    ).toEqual(["Islanders", "Port"]);
    expect([hasHeard(played, "Islanders", speech), hasHeard(played, "Chair", "Dredging is dear.")]).toEqual([
      true,
      true,
    ]);
  });

  test("provokes, links, skips a topic, adds a rider of its own, and puts its package", async () => {
    const newRiders = [{ words: "The timetable is reviewed every winter.", owner: "Ferry" }];
    const played = await playScripted({}, [
      onTerm("Port"),
      { action: "provoke", call: ["Ferry"] },
      { action: "link", topic: "rent", call: ["Port"] },
      { action: "draft", terms: ["term:medium", "rent:low"], newRiders, vote: true },
      { action: "put" },
    ]);
    expect(acts(played)).toEqual(["introduce", "provoke", "link", "summarise", "summarise", "draft", "put", "close"]);
    expect(hasHeard(played, "Ferry", "attack the leading option")).toBe(true);
    expect(played.run.outcome).toMatchObject({
      deal: { term: "medium" },
      riders: [{ actor: "Chair", owner: "Ferry" }],
    });
  });

  test("sees a secret ballot's counts, which come from the actors' notes at no further cost", async () => {
    const turns = { Port: [{ holds: ["term:medium"], moves: [{ kind: "argue", option: "long" }] }] };
    const played = await playScripted(turns, [{ ...onTerm("Port"), vote: true }]);
    expect(played.all("tallied")[0].counts).toEqual({ short: 1, medium: 2, long: 0 });
    expect(
      played.calls
        .filter(({ purpose }) => purpose === "ballot")
        .map(({ actor }) => actor)
        .sort(),
    ).toEqual(["Ferry", "Islanders"]);
    expect(["Chair", "Ferry"].map((seat) => hasHeard(played, seat, "term:medium 2"))).toEqual([true, false]);
  });

  test("may stop without a vote, which is no deal", async () => {
    const { run, all } = await playScripted({}, [
      { action: "draft", terms: ["term:long", "rent:low"], vote: true },
      { action: "close" },
    ]);
    expect(all("polled").map(({ accepts }) => accepts)).toEqual([true, true, true]);
    expect(run.outcome).toMatchObject({ deal: null, accepted: [] });
  });

  test.each([
    ["calls on a stranger", onTerm("Nobody")],
    ["drafts half a package", { action: "draft", terms: ["term:long"] }],
    ["puts a package that nobody has discussed", { action: "put", terms: ["term:long", "rent:low"] }],
  ])("that twice %s is replaced this once, on the record", async (_, reply) => {
    const played = await playScripted({}, [reply, reply]);
    expect(fates(played)).toEqual(["Chair's action: sent back", "Chair's action: replaced"]);
    expect(played.all("chaired").slice(0, 1)).toMatchObject([{ wording: "template", move: { kind: "introduce" } }]);
    expect(played.run.outcome.deal).not.toBeNull();
  });

  test("cannot skip the scenario's news", async () => {
    const scenario = harbour({ injects: [{ topic: "rent", round: 2, text: "The yacht club has folded." }] });
    const chair = (asked) =>
      asked.sentBack ? { action: "draft", terms: ["term:long", "rent:low"], vote: true } : { action: "close" };
    const { all } = await playHarbour(scenario, { model: freeModel({ chair }), profile: FREE });
    expect(all("injected")).toHaveLength(1);
  });

  test.each([1, 2, 5, 9, 14])("keeps within a cap of %d turns", async (turns) => {
    const chair = (asked) => (asked.sentBack ? chairSensibly(asked) : { action: "caucus", call: ["Port"] });
    const actor = ({ purpose, seat }) =>
      purpose === "turn"
        ? { moves: [{ kind: "ask", target: seat === "Port" ? "Ferry" : "Port", point: "Why?" }] }
        : undefined;
    const { run, all } = await playHarbour(harbour({ turns }), { model: freeModel({ chair, actor }), profile: FREE });
    const taken = ["spoke", "polled", "balloted", "whispered", "caucused"]
      .flatMap(all)
      .filter(({ actor }) => actor !== "Chair");
    expect(run.outcome.turns).toBe(taken.length);
    expect(taken.length).toBeLessThanOrEqual(turns);
  });
});

describe("a private talk", () => {
  const confiding = () => inOrder("private talk", { Ferry: [{ speech: CONFIDED }] });
  const aside = { moves: [{ kind: "aside", target: "Ferry" }] };
  const caucus = { action: "caucus", call: ["Ferry"] };
  const listeners = (played) => ["Port", "Islanders", "Chair"].filter((seat) => hasHeard(played, seat, CONFIDED));

  test("that an actor asks for is heard by the two alone, though everyone sees them go", async () => {
    const played = await playScripted({ Port: [aside] }, [onTerm("Port", "Islanders")], { actor: confiding() });
    expect(played.all("whispered").map(({ actor }) => actor)).toEqual(["Port", "Ferry", "Port"]);
    expect(listeners(played)).toEqual(["Port"]);
    expect(hasHeard(played, "Islanders", "took Ferry aside")).toBe(true);
  });

  test("that the chair calls is heard by the chair and its members alone", async () => {
    const played = await playScripted({}, [caucus], { actor: confiding() });
    expect(played.all("whispered").map(({ actor }) => actor)).toEqual(["Chair", "Ferry", "Chair", "Ferry"]);
    expect(listeners(played)).toEqual(["Chair"]);
  });

  test.each([
    ["its speech", { ...onTerm("Port"), speech: `Ferry tells me: ${CONFIDED}` }, "speech"],
    ["a rider", { action: "draft", terms: ["term:long", "rent:low"], newRiders: [{ words: CONFIDED }] }, "rider"],
  ])("is not repeated by the chair in %s", async (_, reply, what) => {
    const played = await playScripted({}, [caucus, reply, reply], { actor: confiding() });
    expect(listeners(played)).toEqual(["Chair"]);
    expect(fates(played)).toEqual([`Chair's ${what}: sent back`, `Chair's ${what}: replaced`]);
  });

  test("is quoted by the chair to the party who said it, and not to the next", async () => {
    const order = inOrder("chair", { Chair: [caucus, { action: "caucus", call: ["Port"] }] });
    const chair = (asked) =>
      asked.purpose === "private talk" && /Follow up/.test(asked.task)
        ? { action: "caucus", speech: CONFIDED }
        : order(asked);
    const played = await playHarbour(harbour(), { model: freeModel({ chair, actor: confiding() }), profile: FREE });
    expect(
      played
        .all("whispered")
        .filter(({ text }) => text === CONFIDED)
        .map(({ actor }) => actor),
    ).toEqual(["Ferry", "Chair"]);
    expect(listeners(played)).toEqual(["Chair"]);
  });

  test("is not quoted to the room by the other actor", async () => {
    const betrayal = { speech: CONFIDED, moves: [{ kind: "threaten", point: CONFIDED }, { kind: "argue" }] };
    const played = await playScripted({ Port: [aside, betrayal, betrayal] }, [onTerm("Port", "Port")], {
      actor: confiding(),
    });
    expect(listeners(played)).toEqual(["Port"]);
    expect(played.all("spoke")[1]).toMatchObject({ move: { kind: "argue" }, wording: "template" });
  });
});
