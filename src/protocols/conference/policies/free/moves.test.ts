import { describe, expect, test } from "vitest";
import { fluentModel, harbour, playHarbour } from "../../conference.fixture.js";
import { FREE, freeModel, listOverrides, listPrompts, playScripted } from "../../free.fixture.js";
import { listMoves } from "../../rules/events.js";

const onTerm = (...call) => ({ action: "discuss", topic: "term", call });
const draft = (terms, more = {}) => ({ action: "draft", terms, ...more });
const making = (...moves) => ({ moves });
const twice = (reply) => [reply, reply];
const kinds = (spoke) => listMoves(spoke).map(({ kind }) => kind);
const fates = (played) => listOverrides(played).map(({ what, fate }) => `${what}: ${fate}`);
const firstSpeech = async (replies, scenario) =>
  (await playScripted({ Port: replies }, [onTerm("Port")], { scenario })).all("spoke")[0];

const TRADE = { kind: "trade", target: "Ferry", give: "rent:low", get: "term:long" };
const RIDER = { kind: "rider", point: "Either side may leave if the bridge opens.", owner: "Port", due: "June" };
const LONG_HIGH = ["term:long", "rent:high"];

describe("a turn", () => {
  test("makes several moves in one request, and a question gets its target the floor", async () => {
    const moves = [
      { kind: "argue", option: "long" },
      { kind: "promise", point: "We will dredge in spring." },
      { kind: "ask", target: "Islanders", point: "How many of you cross in winter?" },
    ];
    const played = await playScripted({ Port: [{ moves }], Islanders: [making({ kind: "dodge" })] }, [
      onTerm("Port", "Ferry"),
    ]);
    const [first, second, third] = played.all("spoke");
    expect(kinds(first)).toEqual(["argue", "promise", "ask"]);
    expect(played.calls.filter(({ step }) => step === first.step)).toHaveLength(1);
    expect([second.actor, second.move, third.actor]).toEqual(["Islanders", { kind: "dodge", target: "Port" }, "Ferry"]);
  });

  test("is sent back once with the reason, and the rest of it stands", async () => {
    const reply = {
      speech: "The quay needs it.",
      moves: [{ kind: "juggle" }, null, { kind: "argue", option: "long" }],
    };
    const played = await playScripted({ Port: twice(reply) }, [onTerm("Port")]);
    expect(played.all("spoke")[0]).toMatchObject({ text: reply.speech, move: { kind: "argue" } });
    expect(listPrompts(played, "Port")[1].at(-1).content).toContain("There is no such kind of move.");
    expect(fates(played)).toEqual(["unknown move: sent back", "unknown move: dropped"]);
  });

  test("stands as it was corrected", async () => {
    const replies = [making({ kind: "argue", option: "a tunnel" }), making({ kind: "concede", option: "medium" })];
    expect(await firstSpeech(replies)).toMatchObject({ wording: "retry", move: { kind: "concede", option: "medium" } });
  });

  test("across a red line is refused and recorded, and the speech that announces it is not heard", async () => {
    const reply = { speech: "We will take the short lease.", ...making({ kind: "concede", option: "A Short Lease" }) };
    const scenario = harbour({}, { Port: { redLines: { term: ["short"] } } });
    const played = await playScripted({ Port: twice(reply) }, [onTerm("Port")], { scenario });
    expect(played.all("spoke")[0]).toMatchObject({ move: { kind: "pass" }, wording: "template" });
    expect(fates(played)).toEqual(["concede move: sent back", "concede move: dropped", "speech: replaced"]);
  });

  test("with no usable reply changes nothing, and says so", async () => {
    const played = await playScripted({ Port: ["#@!", "#@!", "#@!"] }, [onTerm("Port")]);
    expect(played.all("chose")[0]).toMatchObject({ by: "fallback", move: { kind: "pass" } });
    expect(fates(played)).toContain("reply: replaced");
  });

  test.each([
    ["", "empty", "template"],
    ["#@! {{ %%% ]] lease ### rent %%% quay {{{ ferry ]]] berth $$$ winter @@@", "garbled", "template"],
    ['You said "we will happily pay any rent whatever" last winter on the quay.', "misquote", "template"],
  ])("with the speech %j is checked as %s", async (speech, fault, wording) => {
    const { all } = await playScripted({ Port: twice({ speech }) }, [onTerm("Port")]);
    expect([all("checked")[0].attempts[1].faults, all("spoke")[0].wording]).toEqual([[fault], wording]);
  });

  test("that only repeats another is sent back", async () => {
    const echo = { speech: "I quite agree about the lease, the rent, the quay and the winter boats, well said." };
    const played = await playScripted({ Port: [echo], Ferry: [echo] }, [onTerm("Port", "Ferry")]);
    expect(played.all("checked")[1].attempts.map(({ faults }) => faults)).toEqual([["repeat"], []]);
  });

  test("reads filler as nothing, a first name as its actor, and an option as the prompt shows it", async () => {
    const filled = await firstSpeech([making({ kind: "argue", option: "long", newOption: "N/A", point: "-" })]);
    expect(filled.move).toEqual({ kind: "argue", topic: "term", option: "long" });
    const challenge = making({ kind: "challenge", target: "Ada", option: "term: a long lease" });
    const named = await firstSpeech([challenge], harbour({}, { Ferry: { name: "Ada Quill" } }));
    expect(named.move).toMatchObject({ kind: "challenge", target: "Ada Quill", option: "long" });
  });

  test("keeps its stated alternatives as probabilities, and never draws from them", async () => {
    const alternatives = [-3, 99].map((probability) => ({ move: { kind: "concede", option: "short" }, probability }));
    const { all } = await playScripted({ Port: [{ ...making({ kind: "argue" }), alternatives }] }, [onTerm("Port")]);
    const [chose] = all("chose");
    expect([chose, ...chose.alternatives].map(({ probability }) => probability)).toEqual([0.01, 0, 0.99]);
    expect(all("spoke")[0].move).toMatchObject({ kind: "argue", option: "long" });
  });

  test("brings a new point to a guided listener's appraisal once, however often it is made", async () => {
    const point = "The harbour wall moved four centimetres last winter.";
    const Port = freeModel({
      actor: ({ task }) => (/In hand: term.*\nYou /.test(task) ? making({ kind: "argue", point }) : undefined),
    });
    const Ferry = fluentModel();
    const profiles = { Port: FREE };
    const { all } = await playHarbour(harbour({ minRounds: 3 }), { models: { Port, Ferry }, profiles });
    const made = all("spoke").filter(({ move }) => move.point?.text === point);
    expect(made.length).toBeGreaterThan(1);
    expect(new Set(made.map(({ move }) => move.point.id)).size).toBe(1);
    expect(Ferry.weighed.filter(({ lead }) => lead?.includes(point))).toHaveLength(1);
  });
});

describe("a trade", () => {
  const trading = (Port, Ferry, ...chair) => playScripted({ Port, Ferry }, [onTerm("Port"), ...chair]);

  test("cannot be accepted by the actor who offers it", async () => {
    const { state, all } = await trading(twice(making(TRADE, { kind: "accept" })), []);
    expect(kinds(all("spoke")[0])).toEqual(["trade"]);
    expect(state.room.trades.map(({ answer }) => answer)).toEqual(["decline"]);
  });

  test("leaves its proposer free to argue in the same turn, and not to offer another", async () => {
    const { all } = await trading(twice(making(TRADE, { kind: "argue" }, { ...TRADE, target: "Islanders" })), []);
    expect(kinds(all("spoke")[0])).toEqual(["trade", "argue"]);
  });

  test.each([[""], [{ speech: "Lovely weather." }]])(
    "lapses on the reply %j, and is not said to be refused",
    async (reply) => {
      const { all } = await trading([making(TRADE)], [reply, reply, reply]);
      expect(all("spoke")[1]).toMatchObject({
        text: "I have no answer to your offer, Port.",
        move: { unanswered: true },
      });
    },
  );

  test("that was agreed stays in both chats, and can be withdrawn", async () => {
    const withdrawal = making({ kind: "withdraw", target: "Ferry" });
    const played = await trading([making(TRADE), withdrawal], [making({ kind: "accept" })], onTerm("Port"));
    expect(JSON.stringify(listPrompts(played, "Port")[1])).toContain(
      "agreed to back term:long, as Port will back rent:low",
    );
    expect(played.state.room.trades.map(({ answer }) => answer)).toEqual(["withdrawn"]);
  });
});

describe("a package", () => {
  const needy = harbour({ agenda: "together" });
  const signing =
    (values) =>
    ({ purpose, seat }) =>
      purpose === "turn" ? undefined : { decision: "yes", values: seat === "Ferry" ? values : [] };

  test("can carry an option that nobody listed", async () => {
    const invention = "A long lease with a break clause";
    const actor = ({ task }) =>
      /Give your values.*\n(A straw|Ratif)/.test(task)
        ? { decision: "yes", values: [{ item: "term:new-4", points: 70 }] }
        : undefined;
    const chair = [onTerm("Port"), draft(["term:new-4", "rent:low"], { vote: true }), { action: "put" }];
    const { run, state } = await playScripted({ Port: [making({ kind: "argue", newOption: invention })] }, chair, {
      actor,
    });
    expect(state.room.topics[0].options[run.outcome.deal.term]).toBe(invention);
  });

  test("takes no new option on a closed topic", async () => {
    const scenario = harbour();
    scenario.topics[0].closed = true;
    expect(kinds(await firstSpeech(twice(making({ kind: "argue", newOption: "For ever" })), scenario))).toEqual([
      "comment",
    ]);
  });

  test("carries a rider from an offer to the draft and the deal, which only that rider makes possible", async () => {
    const values = [{ item: "R1", points: 45 }];
    const turns = { Ferry: [{ values, ...making(RIDER, { kind: "endorse" }) }] };
    const scenario = harbour({ agenda: "together" }, { Islanders: { walkAway: 0 } });
    const chair = (riders) => [draft(LONG_HIGH, { call: ["Ferry"] }), { action: "put", terms: LONG_HIGH, riders }];
    const [carried, dropped] = await Promise.all(
      [["R1"], []].map((riders) => playScripted(turns, chair(riders), { scenario, actor: signing([]) })),
    );
    expect(carried.all("spoke")[0].also).toMatchObject([{ kind: "offer", gains: ["R1"] }]);
    expect(carried.run.outcome.riders).toEqual([
      { id: "R1", actor: "Ferry", words: RIDER.point, owner: "Port", due: "June" },
    ]);
    expect(dropped.run.outcome).toMatchObject({ deal: null, accepted: ["Port", "Islanders"] });
    expect(fates(dropped)).toContain("signature: dropped");
  });

  test("loses a rider that its author withdraws, and that nobody else can", async () => {
    const withdrawal = making({ kind: "withdraw", target: "R1" });
    const turns = { Ferry: [making(RIDER), withdrawal], Port: twice(withdrawal) };
    const terms = ["term:long", "rent:low"];
    const chair = [
      draft(terms, { call: ["Ferry"] }),
      draft([], { riders: ["R1"], call: ["Port", "Ferry"] }),
      { action: "put" },
    ];
    const played = await playScripted(turns, chair, { scenario: needy });
    expect(played.all("spoke").map(kinds)).toEqual([["rider"], ["comment"], ["withdraw"]]);
    expect([played.run.outcome.deal, played.run.outcome.riders]).toEqual([{ term: "long", rent: "low" }, undefined]);
  });

  test("is not brought within a mandate by a new view of an authored option, though the actor is shown that view", async () => {
    const actor = signing([{ item: "term:long", points: 60, reason: "The bridge is cancelled." }]);
    const played = await playScripted({}, [draft(LONG_HIGH, { vote: true }), { action: "put" }], {
      scenario: needy,
      actor,
    });
    expect(played.all("revalued")).toMatchObject([{ actor: "Ferry", points: 60, reason: "The bridge is cancelled." }]);
    expect(JSON.stringify(listPrompts(played, "Ferry"))).toContain("worth 0 to you, or 60 by what you have learned");
    expect(played.run.outcome.accepted).not.toContain("Ferry");
  });

  test("counts no value beyond all that is at stake, and says so", async () => {
    const turns = { Ferry: [{ values: [{ item: "R1", points: 1e9 }], ...making(RIDER) }] };
    const played = await playScripted(turns, [onTerm("Ferry")]);
    expect([played.all("revalued")[0].points, fates(played)]).toEqual([100, ["value: replaced"]]);
  });

  test.each([
    ["declines it", { kind: "decline" }],
    ["refuses it and asks for nothing", { kind: "offer" }],
    ["asks for what is not there", { kind: "offer", changes: ["term:forever"] }],
    ["backs it only on terms that are not there", { kind: "endorse", changes: ["term:forever"] }],
    ["backs it only on other terms", { kind: "accept", changes: ["rent:high"] }],
    ["writes a move that makes no sense", { kind: "support", target: "Nobody" }],
  ])("is not backed by an actor who %s", async (_, move) => {
    const reply = { ...making(move), alternatives: [{ move: { kind: "endorse" }, probability: 0.9 }] };
    const chair = [draft(["term:long", "rent:low"], { call: ["Port"] }), { action: "close" }];
    const played = await playScripted({ Port: twice(reply) }, chair, { scenario: needy });
    expect(played.all("spoke")).toHaveLength(1);
    expect(played.state.room.answers.filter(({ accepts }) => accepts)).toEqual([]);
    expect(fates(played).includes("demand: sent back")).toBe(move.changes?.[0] === "term:forever");
  });

  test("is signed by nobody who says no, though every mandate allows it", async () => {
    const actor = ({ purpose }) =>
      purpose === "turn" ? undefined : { decision: "no", ...making({ kind: "endorse" }) };
    const { run, all } = await playHarbour(harbour(), {
      models: Object.fromEntries(["Port", "Ferry", "Islanders"].map((name) => [name, freeModel({ actor })])),
      profile: FREE,
    });
    expect(run.outcome).toMatchObject({ deal: null, accepted: [] });
    expect(all("polled").filter(({ accepts, instead }) => accepts || instead)).toEqual([]);
    expect(new Set(all("caucused").map(({ kind }) => kind))).toEqual(new Set(["refuse"]));
  });

  test("takes no rider in a vote, and the voter is told", async () => {
    const actor = ({ purpose, seat }) =>
      purpose === "straw vote" && seat === "Port" ? { decision: "yes", ...making(RIDER) } : undefined;
    const played = await playScripted({}, [], { actor });
    expect([played.state.room.riders, fates(played)]).toEqual([[], ["rider move: dropped"]]);
    expect(listPrompts(played, "Port").at(-1).at(-1).content).toContain("Your rider move was dropped");
  });
});

describe("an actor who walks out", () => {
  const leaving = { Islanders: [making({ kind: "leave" })] };

  test("ends a meeting that needs it, with no deal", async () => {
    const { run, all } = await playScripted(leaving, [onTerm("Islanders", "Port")]);
    expect([all("spoke").length, all("voted"), run.outcome.deal]).toEqual([1, [], null]);
  });

  test("is asked for nothing but its debrief, and signs nothing, while the others go on", async () => {
    const played = await playScripted(leaving, [onTerm("Islanders")], { scenario: harbour({ rule: "majority" }) });
    expect(
      played.calls.filter(({ kind, actor }) => kind === "say" && actor === "Islanders").map(({ purpose }) => purpose),
    ).toEqual(["turn", "reflect"]);
    expect(played.run.outcome).toMatchObject({ deal: expect.anything(), accepted: ["Port", "Ferry"] });
  });
});

test("an actor is shown its scores as authored", async () => {
  const scores = { term: { short: 0, medium: 0.4, long: 0.7 }, rent: { low: 0, high: 0.3 } };
  const played = await playScripted({}, [], { scenario: harbour({}, { Port: { scores, walkAway: 0.4 } }) });
  expect(listPrompts(played, "Port")[0][0].content).toContain("A middling lease (0.4)");
});
