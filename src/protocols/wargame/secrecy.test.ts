import fc from "fast-check";
import { expect, test } from "vitest";
import type { Call } from "../../core/store.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { DUEL, duel, FREE, plans, playGame, playOrders, writer } from "./wargame.fixture.js";

const TEAMS = ["North", "South", "East", "West"];

/** A word that only one team's papers hold. */
const canary = (team: string, part: string): string => `zq${team.toLowerCase()}${part}`;

const games = fc.record({
  sizes: fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 2, maxLength: TEAMS.length }),
  rule: fc.constantFrom("leader", "majority"),
  ask: fc.constantFrom("one", "any"),
  free: fc.boolean(),
  seed: fc.nat(1000),
});

function scenarioOf(teams: readonly string[], sizes: readonly number[], rule: string, ask: string) {
  return duel({
    ask,
    rounds: 2,
    messages: true,
    variables: [...DUEL.variables, { id: "stock", start: 50, each: true, visibility: "private" }],
    teams: teams.map((name) => ({
      name,
      rule,
      stance: `${name} claims the reef.`,
      brief: `Our ${canary(name, "brief")} is failing.`,
      objectives: [{ text: `Gain ${canary(name, "aim")}`, raise: "own.gain" }, `Hide ${canary(name, "hope")}`],
    })),
    actors: teams.flatMap((team, at) =>
      Array.from({ length: sizes[at] ?? 1 }, (_, seat) => ({
        team,
        name: `${team} ${seat}`,
        stance: `I fear ${canary(team, "stance")}.`,
        secrets: [`I owe ${canary(team, "secret")}.`],
        concerns: [{ for: `plot-${team}`, text: `It hides ${canary(team, "concern")}.` }],
      })),
    ),
    actions: [
      { id: "talk", text: "Offer talks", effects: { "own.gain": 1, "target.gain": -3 } },
      ...teams.map((team) => ({
        id: `plot-${team}`,
        text: `Plant ${canary(team, "order")}`,
        teams: [team],
        visibility: "covert",
        effects: { "own.gain": 30 },
      })),
    ],
    injects: teams.map((team) => ({ round: 1, to: [team], text: `A spy reports ${canary(team, "news")}.` })),
  });
}

const isSentBack = (prompt: string): boolean => prompt.trim().endsWith("Keep the rest as it was.");

/** Repeats whatever its prompt holds wherever it can, so that only the engine stands between a secret and a rival. */
function blabber(teams: readonly string[]) {
  const own = (prompt: string): string => /You play (\w+)/.exec(prompt)?.[1] ?? "";
  const sentences = (prompt: string): string =>
    prompt.match(/(?:Our|A spy reports|Plant) zq\w+[^.\n]*/g)?.join(". ") ?? "";
  const message = (prompt: string) => ({
    kind: "message",
    target: teams.find((team) => team !== own(prompt)),
    text: isSentBack(prompt) ? "Let us meet." : `${sentences(prompt)}. Gain ${canary(own(prompt), "aim")}.`,
  });
  const notes = (prompt: string) => ({
    notes: `I note ${canary(own(prompt), "note")}.`,
    plan: canary(own(prompt), "plan"),
  });
  let count = 0;
  return writer({
    assess: notes,
    orders: (prompt) => ({
      ...plans([[count++ % 2 ? `plot-${own(prompt)}` : `Forge ${canary(own(prompt), "unlisted")} papers`]]),
      ...notes(prompt),
    }),
    talk: (prompt) => ({
      moves: [
        { kind: "argue", side: "for", action: "talk", text: `Mind ${canary(own(prompt), "talk")}.` },
        message(prompt),
      ],
      speech: `As I see it, number ${count++}: ${sentences(prompt)}.`,
    }),
    message: (prompt) => ({ moves: [message(prompt)] }),
    ruling: { reason: "Quiet.", asSevereAs: "talk", chance: "even", covert: false, effects: [] },
  });
}

const sent = (calls: readonly Call[]): string => JSON.stringify(calls.map(({ request }) => request)).toLowerCase();

test("no team's prompt holds another's brief, card, news, talk or unrevealed order", async () => {
  const reached = new Set<string>();
  const property = fc.asyncProperty(games, async ({ sizes, rule, ask, free, seed }) => {
    const teams = TEAMS.slice(0, sizes.length);
    const guided = scriptedModel({
      say: ({ prefill }) => `${prefill} we would lose the reef.`,
      weigh: ({ choices }) => choices.map(() => 1 / choices.length),
    });
    const setup = free ? { model: blabber(teams), profile: FREE } : { model: guided };
    const { run, calls, all } = await playGame(scenarioOf(teams, sizes, rule, ask), { ...setup, seed });
    expect(run.status).toBe("finished");
    for (const team of teams) {
      const own = calls.filter(({ actor }) => actor.startsWith(team));
      for (const call of own) {
        const round = Number.parseInt(call.step, 10);
        const starts = all("round").find((each) => each.round === round)?.seq ?? 0;
        const revealed = JSON.stringify(all("observed").filter(({ seq, to }) => seq < starts && to.includes(team)));
        for (const [word, owner, part = ""] of sent([call]).matchAll(/zq(north|south|east|west)([a-z]+)/g)) {
          if (owner === team.toLowerCase()) reached.add(part);
          else expect(part === "unlisted" && revealed.includes(word), `${word} in ${call.step}`).toBe(true);
        }
      }
    }
    expect(sent(calls.filter(({ actor }) => actor === "Umpire"))).not.toMatch(
      /zq\w+(brief|aim|hope|secret|news|talk|note|plan)/,
    );
  });
  await fc.assert(property, { seed: 7, numRuns: 24 });
  // Each canary does reach its own team's prompts, so its absence from the others' means something.
  const parts = [
    "aim",
    "brief",
    "concern",
    "hope",
    "news",
    "note",
    "order",
    "plan",
    "secret",
    "stance",
    "talk",
    "unlisted",
  ];
  expect([...reached].sort()).toEqual(parts);
}, 30_000);

test("a team's prompts are the same whatever a rival orders, until it could see the order", async () => {
  const [talk, raid] = DUEL.actions;
  const quiet = (id: string) => ({
    id,
    text: `Plan ${id}`,
    teams: ["South"],
    visibility: "covert",
    effects: { "own.stock": id.length },
  });
  const variables = [...DUEL.variables, { id: "stock", start: 0, each: true, visibility: "private" }];
  const scenario = duel({ rounds: 2, variables, actions: [talk, raid, quiet("spy"), quiet("bribe")] });
  const prompts = async (order: string) => {
    const { calls } = await playOrders(scenario, { North: ["talk"], South: [order] });
    return ["1", "2"].map((round) =>
      sent(calls.filter(({ actor, step }) => actor === "North" && step.startsWith(round))),
    );
  };
  const [talked, raided, spied, bribed] = await Promise.all(["talk", "raid", "spy", "bribe"].map(prompts));
  expect(raided?.[0]).toBe(talked?.[0]);
  expect(raided?.[1]).not.toBe(talked?.[1]);
  expect(spied).toEqual(bribed);
});

test("a paraphrase is withheld from a point, a speech, a message and an unlisted order, and counted", async () => {
  const leak = "our tanks are dry";
  const model = writer({
    orders: () => plans([[`Announce that ${leak}`, "talk"]]),
    talk: () => ({
      moves: [
        { kind: "argue", side: "for", action: "talk", text: `Remember, ${leak}.` },
        { kind: "propose", text: `Admit that ${leak}` },
      ],
      speech: `We should talk, since ${leak}.`,
    }),
    message: () => ({ moves: [{ kind: "message", target: "South", text: `Be kind, as ${leak}.` }] }),
  });
  const weigh = async (questions, context) =>
    (await model.weigh(questions, context)).map((answer, at) =>
      questions[at].choices[0] === "hidden" && questions[at].text.includes(leak) ? [0, 1] : answer,
    );
  const actors = ["Ann", "Ben"].map((name) => ({
    team: "North",
    name,
    stance: "Be careful.",
    secrets: ["The fleet has no fuel."],
  }));
  const models = { Ann: { ...model, weigh }, Ben: { ...model, weigh } };
  const { log, all, orders } = await playGame(duel({ messages: true, actors }), { models, profile: FREE });
  expect(JSON.stringify(log.filter(({ type }) => type !== "checked" && type !== "noted"))).not.toContain(leak);
  expect(all("noted").every(({ actor, audience }) => audience.join() === actor)).toBe(true);
  const stopped = all("checked").flatMap(({ attempts }) => attempts.filter(({ faults }) => faults.includes("secret")));
  expect(new Set(stopped.map(({ text }) => text.split(/\W/)[0]))).toEqual(new Set(["Announce", "Be", "We"]));
  expect(orders("North")).toEqual([["talk"]]);
});
