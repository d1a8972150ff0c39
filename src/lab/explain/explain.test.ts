import { expect, test } from "vitest";
import { appraising } from "../../mind/appraisal.fixture.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { fluentModel, harbour, playHarbour } from "../../protocols/conference/conference.fixture.js";
import { FREE, freeModel, inOrder, writeFreeReply } from "../../protocols/conference/free.fixture.js";
import { buildAccount, findDecision } from "./account.js";
import { conferenceHistory, explained } from "./explain.fixture.js";
import { describeChain } from "./report.js";
import { isDecided } from "./trial.js";

const BRIDGE = "The bridge has been cancelled for good.";
const GRANT = "A grant is open only to long leases.";
const PAINT = "The ticket office has been painted.";

const news = (text: string, to = ["Ferry"]) => ({ topic: "term", round: 1, for: "long", to, text });
const believing = (...facts: string[]) =>
  fluentModel({
    weigh: appraising({ reads: (remark) => (facts.some((fact) => remark.includes(fact)) ? "good" : "irrelevant") }),
  });

/** The first of a few seeds in which an actor speaks for the long lease, with that turn. */
async function moved(scenario, actor, setup, fits = (_history, _turn) => true) {
  for (let seed = 1; seed <= 30; seed++) {
    const { log } = await playHarbour(scenario, { ...setup, seed, silent: true });
    const history = conferenceHistory(log);
    const turn = history.turns.find((each) => each.actor === actor && each.speech?.option === "long");
    if (turn && isDecided(turn) && fits(history, turn)) return { history, turn, setup: { ...setup, seed } };
  }
  throw new Error(`${actor} never moved.`);
}

const open = { traits: { openness: 1, conformity: 0 } };

test("news that moved an actor is its cause, and later news on the same side is not", async () => {
  const scenario = harbour({ injects: [news(BRIDGE), news(PAINT), news(GRANT, ["Port"])] }, { Ferry: open });
  const { history, turn, setup } = await moved(scenario, "Ferry", { model: believing(BRIDGE) });
  const { links, origin } = await explained(history, turn, setup);
  expect(links[0].tested.filter(({ cause }) => cause).map(({ text }) => text)).toEqual([BRIDGE]);
  expect(links[0].tested.find(({ text }) => text === PAINT)).toMatchObject({ cause: false });
  expect(origin).toBe("news");
  const account = JSON.stringify([buildAccount(history, turn), links]);
  expect(account).toContain(PAINT);
  expect(account).not.toContain(GRANT);
});

test("two facts that would each have been enough are both found", async () => {
  const scenario = harbour({ injects: [news(BRIDGE), news(GRANT), news(PAINT)] }, { Ferry: open });
  const { history, turn, setup } = await moved(scenario, "Ferry", { model: believing(BRIDGE, GRANT) });
  const [link] = (await explained(history, turn, setup)).links;
  expect(link.redundant).toBe(true);
  expect(link.tested.flatMap(({ cause, text }) => (cause ? text : [])).sort()).toEqual([GRANT, BRIDGE]);
});

test("the chain leads through another actor's move to news that the actor itself never had", async () => {
  const scenario = harbour(
    { injects: [news(BRIDGE)], minRounds: 3 },
    { Ferry: open, Islanders: { traits: { conformity: 1 }, scores: { term: { short: 0, medium: 50, long: 0 } } } },
  );
  const followed = (history, turn) =>
    history.turns.some(({ actor, speech, seq }) => actor === "Ferry" && speech?.option === "long" && seq < turn.seq);
  const { history, turn, setup } = await moved(scenario, "Islanders", {}, followed);
  const chain = await explained(history, turn, setup);
  expect(chain.links.map(({ actor }) => actor)).toEqual(["Islanders", "Ferry"]);
  expect(chain.links[1].tested[0]).toMatchObject({ text: BRIDGE, cause: true });
  expect(JSON.stringify(chain.links[0])).not.toContain(BRIDGE);
  expect(describeChain(chain).slice(-2)).toEqual([expect.stringContaining("bridge"), "It started with that news."]);
});

test("with nothing removed, every decision of a run gets its recorded chance again", async () => {
  const setup = { model: believing(BRIDGE), seed: 3 };
  const { run, log, store } = await playHarbour(harbour({ injects: [news(BRIDGE)] }), setup);
  const history = conferenceHistory(log);
  for (const turn of history.turns.filter(isDecided)) {
    const { links, calls } = await explained(history, turn, { ...setup, store });
    expect(links[0].probability).toBeCloseTo(links[0].recorded, 2);
    expect(calls.filter(({ kind }) => kind === "say")).toEqual([]);
  }
  expect(await store.log(run.id)).toEqual(log);
});

test("a first speech has no cause but its card", async () => {
  const history = conferenceHistory((await playHarbour(harbour())).log);
  const chain = await explained(history, findDecision(history, { turn: 1 }), {});
  expect(chain).toMatchObject({ origin: "card", links: [{ turn: "1", tested: [] }] });
});

/** The ferry answers and then concedes, if `yields` finds a reason in its prompt. It notes whatever news it has. */
function writing(yields: (prompt: string) => boolean) {
  const Ferry = scriptedModel({
    say(request) {
      const prompt = JSON.stringify(request.messages);
      const isAsked = prompt.includes("opened rent");
      const move = isAsked && yields(prompt) ? { kind: "concede", option: "term:long" } : { kind: "argue" };
      const moves = [{ kind: "comment", point: `Remark ${request.seed}.` }, move];
      const reply = { notes: [BRIDGE, PAINT].filter((fact) => prompt.includes(fact)).join(" "), moves };
      return writeFreeReply(request, { actor: ({ purpose }) => (purpose === "turn" ? reply : undefined) });
    },
    weigh: () => [1, 0],
  });
  const calls = ["term", "rent"].map((topic) => ({ action: "discuss", topic, call: ["Ferry", "Port"] }));
  const Chair = freeModel({ chair: inOrder("chair", { Chair: calls }) });
  const aside = inOrder("turn", { Port: [{ moves: [{ kind: "aside", target: "Ferry" }] }] });
  const confide = inOrder("private talk", { Port: [{ speech: GRANT }] });
  const Port = freeModel({ actor: (asked) => aside(asked) ?? confide(asked) });
  return { models: { Ferry, Chair, Port }, profile: FREE };
}

async function conceded(setup) {
  const history = conferenceHistory((await playHarbour(harbour({ injects: [news(BRIDGE), news(PAINT)] }), setup)).log);
  return { history, turn: findDecision(history, { actor: "Ferry" }) };
}

test.each([
  ["news that it also wrote in its notes", BRIDGE, "news"],
  ["what it was told in private", GRANT, "speech"],
])("a free actor is asked several times, and found to be moved by %s", async (_, fact, origin) => {
  const setup = writing((prompt) => prompt.includes(fact));
  const { history, turn } = await conceded(setup);
  const chain = await explained(history, turn, setup);
  expect(chain).toMatchObject({
    origin,
    links: [{ samples: 3, move: expect.stringContaining("gave up a short lease") }],
  });
  expect(chain.links[0].tested.filter(({ cause }) => cause).map(({ text }) => text)).toEqual([fact]);
  expect(buildAccount(history, turn).reason).toBe(`${BRIDGE} ${PAINT}`);
  expect(chain.calls.filter(({ purpose }) => purpose === "appraise")).toEqual([]);
});

test("a move that the model will not make again is not given causes", async () => {
  const { history, turn } = await conceded(writing(() => true));
  const chain = await explained(
    history,
    turn,
    writing(() => false),
  );
  expect(chain).toMatchObject({ origin: "unrepeatable", links: [{ tested: [] }] });
});
