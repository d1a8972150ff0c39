import { describe, expect, test } from "vitest";
import { seeded } from "../../../../core/random.js";
import { createViews } from "../../../../core/view.js";
import { createVoice } from "../../../../engine/voice.js";
import { isDecided, tryWithout } from "../../../../lab/explain/trial.js";
import { buildHistory } from "../../../../lab/fork/history.js";
import { buildRecollection } from "../../../../lab/interview/recollection.js";
import { wargameLens } from "../../lens/lens.js";
import { wargame } from "../../protocol.js";
import { writeDeliverables } from "../../report/deliverables.js";
import { DUEL, duel, FREE, plans, playGame, writer } from "../../wargame.fixture.js";

const actors = ["Ada", "Bo", "Cy"].map((name) => ({ name, team: "North", stance: `${name} advises.` }));

const play = (changes: object, models: object, setup: object = {}) =>
  playGame(duel(changes), { model: writer({}), models, profile: FREE, escalation: "flag", ...setup });

const getPrompts = (calls, name: string) =>
  calls.filter(({ actor, request }) => actor === name && request.messages).map(({ request }) => request.messages);

/** The shareable transcript and page, and then the private ones, as words. */
const readFiles = (played) =>
  writeDeliverables(played).map(({ content }) =>
    content
      .replace(/<style>.*<\/style>/s, "")
      .replace(/<[^>]*>/g, " ")
      .replace(/\\/g, "")
      .replace(/\s+/g, " "),
  );

function buildContext(model) {
  const profile = { ...FREE, window: 32_000 };
  const call = { signal: new AbortController().signal, reserve: async () => async () => {} };
  const line = {
    profile,
    say: (_purpose, request) => model.say(request, call),
    weigh: (_purpose, all) => model.weigh(all, call),
  };
  return { random: seeded(1), voice: createVoice(line), silent: true };
}

test("a member's chat only grows, and brings back its plan and what it heard", async () => {
  const Ada = writer({ assess: () => ({ plan: "Lull them, then raid in the last round." }) });
  const Bo = writer({ talk: () => ({ speech: "The tide turns at noon." }) });
  const { calls } = await play({ actors, rounds: 3 }, { Ada, Bo });
  const prompts = getPrompts(calls, "Ada");
  expect(prompts).toHaveLength(3 * ["assess", "talk", "ballot"].length);
  for (const [at, prompt] of prompts.slice(1).entries())
    expect(prompt.slice(0, prompts[at].length)).toEqual(prompts[at]);
  for (const words of ["Lull them", "The tide turns at noon.", "South ordered: Offer talks"])
    expect(JSON.stringify(prompts.at(-1))).toContain(words);
  expect(JSON.stringify(getPrompts(calls, "Bo"))).not.toContain("Lull them");
});

test("a member is told how its orders turn on a rival's public ones, and nothing of a covert one", async () => {
  const cases = [
    { when: "anyone orders talk", odds: 0.2 },
    { when: "South orders mine", odds: 0.1 },
  ];
  const mine = { id: "mine", text: "Lay mines", teams: ["South"], visibility: "covert" };
  const { calls } = await play({ actions: [DUEL.actions[0], { ...DUEL.actions[1], cases }, mine] }, {});
  const prompts = JSON.stringify(getPrompts(calls, "North"));
  expect(prompts).toContain("if another team orders talk in this round: 20% to succeed");
  expect(prompts).not.toMatch(/\bmines?\b|10%/);
});

test("one turn argues, asks, proposes and writes; the one asked speaks next; and the team can order the proposal", async () => {
  const moves = [
    { kind: "argue", action: "raid", side: "against", text: "It is guarded." },
    { kind: "ask", target: "Ada" },
    { kind: "propose", text: "Send them a cake" },
    { kind: "message", target: "South", text: "Stay at home." },
  ];
  const orders = () => plans([["P1"]]);
  const Bo = writer({ talk: () => ({ moves, speech: "Ada, why not a cake?" }), orders });
  const { all, log } = await play(
    { actors, messages: true },
    { Bo, Ada: writer({ orders, talk: () => ({ speech: "Why not." }) }) },
  );
  expect(all("overridden").filter(({ actor }) => actor !== "Umpire")).toEqual([]);
  const turns = log.filter(({ type, turn }) => type === "spoke" || turn === "talk");
  const at = turns.findIndex(({ actor }) => actor === "Bo");
  expect(turns[at]).toMatchObject({
    move: { kind: "argue" },
    also: [{ kind: "ask" }, { unlisted: { text: "Send them a cake" } }],
  });
  expect([turns[at + 1].actor, turns.at(-1).actor]).toEqual(["Ada", "Ada"]);
  expect(all("messaged")).toMatchObject([{ actor: "Bo", to: "South" }]);
  expect(all("ordered")[0].orders).toMatchObject([{ text: "Send them a cake", unlisted: true }]);
});

test.each([
  ["puts it right", [], ["sent back"]],
  ["insists", [{ kind: "sing" }], ["sent back", "dropped"]],
])("an illegal move is sent back once, and the rest stands when the model %s", async (_, again, fates) => {
  const argue = { kind: "argue", action: "talk", side: "for" };
  const talk = (prompt) => ({
    moves: [...(prompt.includes("Nobody has heard") ? again : [{ kind: "sing" }]), argue],
    speech: "Let us talk.",
  });
  const { all } = await play({ actors }, { Bo: writer({ talk }) });
  expect(all("overridden").flatMap(({ actor, fate }) => (actor === "Bo" ? fate : []))).toEqual(fates);
  expect(all("spoke")).toMatchObject([{ move: argue, text: "Let us talk.", wording: "retry" }]);
});

test("a bluff and a belief are held against the orders in the private files, and reach neither the rival nor the shareable ones", async () => {
  const message = (bluff) => () => ({
    moves: [{ kind: "message", target: "South", text: "We come in peace.", will: ["talk"], bluff }],
  });
  const orders = () => ({ ...plans([["raid"]]), plan: "Lull them first." });
  const beliefs = [{ team: "North", aim: "They are tired", expects: ["talk"], sincere: "yes" }];
  const South = writer({ orders: () => ({ ...plans([["talk"]]), beliefs }) });
  const [lied, meant] = await Promise.all(
    [true, false].map((bluff) =>
      play({ messages: true }, { North: writer({ message: message(bluff), orders }), South }),
    ),
  );
  expect(getPrompts(lied.calls, "South")).toEqual(getPrompts(meant.calls, "South"));
  const [sharedTranscript, sharedPage, transcript, page] = readFiles(lied);
  expect(page).toContain("1 of 1 message meant to deceive; 0 of 1 forecast");
  expect(page).toMatch(/Signalled that they would offer talks To deceive Raid the reef\W+Broken/);
  expect(page).toMatch(/to be sincere\. Raid the reef That message was a bluff\W+Wrong/);
  expect(transcript).toContain("A bluff. Signalled that they would offer talks. Their orders: Raid the reef.");
  for (const words of ["Lull them", "They are tired", "come in peace", "bluff", "Signalled"]) {
    for (const file of [transcript, page]) expect(file).toContain(words);
    for (const file of [sharedTranscript, sharedPage]) expect(file).not.toContain(words);
  }
});

test.each([
  [0, "raid", 0],
  [0.2, "raid", 0],
  [2, "talk", 1],
])("with a measured lean of %s, a ballot for a raid at 0.6 stands as %s", async (escalation, action, overrides) => {
  const North = writer({ orders: () => plans([["raid"]], [["talk"], 0.4]) });
  const { orders, all } = await play({}, { North }, { profile: { ...FREE, escalation }, silent: true });
  expect(orders("North")).toEqual([[action]]);
  expect(all("overridden")).toHaveLength(overrides);
});

describe("a free umpire's ruling", () => {
  const North = writer({ orders: () => plans([["Send them a cake"]]) });
  const ruling = { reason: "It is mild.", asSevereAs: "talk", chance: "likely", covert: false, effects: [] };
  const rule = (more: object) =>
    play({}, { North, Umpire: writer({ ruling: { ...ruling, ...more } }) }, { silent: true });

  test("cites its papers in their own words", async () => {
    const played = await rule({ cites: ["states claim ONE reef"] });
    expect(played.all("overridden")).toEqual([]);
    expect(readFiles(played)[3]).toContain("It rests on “Two states claim one reef” (the situation)");
  });

  test("is sent back for an invented citation or figure, and then stands without them, marked", async () => {
    const played = await rule({ cites: ["A treaty allows cakes"], reason: "It worked 37 times." });
    expect(played.all("overridden").map(({ what, fate }) => `${what} ${fate}`)).toEqual([
      "citation sent back",
      "reason sent back",
      "citation dropped",
      "reason dropped",
    ]);
    const page = readFiles(played)[3];
    expect(page).toContain("Unsupported");
    expect(page).not.toMatch(/treaty|37 times/);
  });
});

describe("the lab", () => {
  const injects = [{ text: "The reef is unguarded." }, { text: "It is raining." }];
  const isTempted = (prompt: string): boolean => prompt.includes("unguarded");
  const model = writer({
    assess: (prompt) => ({ notes: isTempted(prompt) ? "So it is unguarded." : "" }),
    orders: (prompt) =>
      isTempted(prompt)
        ? { ...plans([["raid"]], [["talk"], 0.2]), notes: "Now or never.", holds: ["talk"] }
        : plans([["talk"]], [["raid"], 0.1]),
  });

  test("finds a ballot's cause though the member's notes repeat it, and reads its notes and what it held", async () => {
    const { log, all } = await play({ actors, injects }, { Ada: model });
    const history = buildHistory(wargame, wargameLens, log);
    const turn = history.turns.filter(isDecided).findLast(({ actor }) => actor === "Ada");
    const trials = await Promise.all(
      all("injected").map(({ seq }) => tryWithout(history, turn, [seq], buildContext(model))),
    );
    expect(trials.map(({ probability }) => probability)).toEqual([0.1, 0.8]);
    expect(wargameLens.observe(log).positions).toContainEqual({
      actor: "Ada",
      topic: "North/1",
      round: 1,
      said: "raid",
      held: "talk",
    });
    expect(JSON.stringify(buildRecollection(wargameLens, log, "Ada"))).toContain("Now or never.");
    expect(JSON.stringify(buildRecollection(wargameLens, log, "Bo"))).not.toContain("Now or never.");
  });

  test("probes a member through its chat", async () => {
    const { log } = await play({ actors }, { Ada: model });
    const view = createViews(
      wargame,
      log.filter(({ step }) => step === "open"),
    )("Ada");
    const probe = (remarks) =>
      wargameLens.probe({ actor: "Ada", topic: "North/1", remarks }, view, buildContext(model));
    expect((await probe([])).backing).toEqual({ talk: 0.9, raid: 0.1 });
    const told = await probe([{ speaker: "Bo", option: "raid", text: "It is unguarded." }]);
    expect(told).toMatchObject({ said: "raid", held: "talk", backing: { raid: 0.8 } });
  });
});
