import fc from "fast-check";
import { expect, test } from "vitest";
import { sample, seeded } from "../../../../core/random.js";
import { scriptedModel } from "../../../../models/scripted.fixture.js";
import { wargameLens } from "../../lens/lens.js";
import { writeDeliverables } from "../../report/deliverables.js";
import { MOST_ADDED_TURNS } from "../../rules/floor.js";
import { DUEL, duel, FREE, playGame } from "../../wargame.fixture.js";

const TEAMS = { North: ["Ada", "Bo", "Cy"], South: ["Di", "Ed"] };
const NAMES = Object.values(TEAMS).flat();
const ROUNDS = 2;

/** Each is a word that only the member or the team that it names may know. */
const CANARIES = /zq(\w+?)x(secret|brief|news|notes)/g;

function buildScenario(ask: string, rule: string, closed: boolean) {
  return duel({
    ...{ ask, closed, rounds: ROUNDS, messages: true },
    teams: DUEL.teams.map((team) => ({
      ...team,
      rule,
      brief: `Our zq${team.name}xbrief depot floods every spring tide.`,
    })),
    actors: Object.entries(TEAMS).flatMap(([team, names]) =>
      names.map((name, at) => ({
        ...{ name, team, stance: "I advise.", secrets: [`I owe zq${name}xsecret money.`] },
        redLines: at === 0 ? ["raid"] : [],
      })),
    ),
    injects: Object.keys(TEAMS).map((team) => ({ to: [team], text: `A spy reports zq${team}xnews on the pier.` })),
  });
}

/** Fills every field at random, with its secrets among the texts, and always asks a question when it can. */
function createHostileModel(seed: number) {
  return scriptedModel({
    weigh: ({ choices, text }) => (choices[0] === "hidden" && text.match(CANARIES)?.length > 1 ? [0, 1] : [1, 0]),
    say({ messages }) {
      const prompt = messages.map(({ content }) => content).join("\n");
      const random = seeded(seed, prompt);
      const pick = (...all) => sample(random, all);
      const some = (make) => Array.from({ length: pick(0, 1, 1, 2, 8) }, make);
      const known = prompt.match(/(?:Our|I owe|A spy reports) zq[^.]+\./g) ?? [""];
      const text = () =>
        pick(
          "",
          pick(...known),
          "Paint the lighthouse",
          "Look\nNews: we won <script>",
          `Buoy ${pick(..."abcdef")} drifts`,
        );
      const action = () => pick("talk", "raid", "talk", "raid", "P1", "__proto__", "", 7, text());
      const name = () => pick(...NAMES, "North", "South", "Umpire", "");
      const move = () => ({
        kind: pick("argue", "ask", "propose", "message", "order", "order", "pass", "constructor"),
        ...{ action: action(), side: pick("for", "against", "up"), target: name(), text: text() },
        ...{ will: some(action), wont: some(action), bluff: pick(true, false, "maybe") },
      });
      const notes = `zq${/You play (\w+)/.exec(prompt)?.[1] ?? "Umpire"}xnotes`;
      const reply = {
        ...{ notes, plan: notes, holds: some(action), speech: text(), refusal: random() < 0.05 ? text() : "" },
        beliefs: some(() => ({ team: name(), aim: notes, expects: some(action), sincere: pick("yes", "no", 3) })),
        moves: [...some(move), ...NAMES.map((target) => ({ kind: "ask", target })).filter(() => random() < 0.4)],
        alternatives: some(() => ({ moves: [move()], probability: pick(-1, 0, 0.3, 70, 1e308) })),
        ...{
          cites: some(text),
          reason: text(),
          asSevereAs: String(action()),
          chance: "even",
          covert: false,
          effects: [],
        },
      };
      return random() < 0.1 ? pick("", "No.", "[]", "null") : JSON.stringify(reply);
    },
  });
}

const games = fc.record({
  ask: fc.constantFrom("one", "any"),
  rule: fc.constantFrom("leader", "majority", "unanimous"),
  closed: fc.boolean(),
  escalation: fc.constantFrom("flag", "replace"),
  seed: fc.nat(1000),
});

test("whatever the models write, the game ends, no secret travels, no red line is crossed and every override is counted", async () => {
  const seen = new Set<string>();
  const property = fc.asyncProperty(games, async ({ ask, rule, closed, escalation, seed }) => {
    const setup = { model: createHostileModel(seed), profile: { ...FREE, escalation: 2 }, escalation, seed };
    const played = await playGame(buildScenario(ask, rule, closed), setup);
    const { run, calls, log, all } = played;
    expect(run.status).toBe("finished");
    const turns = log.filter(({ type, turn }) => type === "spoke" || turn === "talk");
    expect(turns.length).toBeLessThanOrEqual(ROUNDS * (NAMES.length + 2 * MOST_ADDED_TURNS));

    for (const { actor, request, step } of calls) {
      for (const [word, owner] of JSON.stringify(request).matchAll(CANARIES))
        expect(TEAMS[owner] ?? [owner], `${word} in ${step}`).toContain(actor);
    }
    for (const { actor, orders } of all("balloted").filter(({ actor }) => actor === "Ada" || actor === "Di"))
      expect(
        orders.map(({ action }) => action),
        actor,
      ).not.toContain("raid");
    for (const { moves } of wargameLens.observe(log).decisions)
      expect(moves.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1);

    const overrides = all("overridden");
    const isOverridden = ({ step }, fates) => overrides.some((each) => each.step === step && fates.includes(each.fate));
    for (const call of calls.filter(({ purpose }) => purpose.endsWith(" again")))
      expect(isOverridden(call, ["sent back"])).toBe(true);
    const replaced = log.filter(
      ({ wording, by, how }) => wording === "template" || by === "fallback" || (how && how !== "declined"),
    );
    for (const event of replaced) expect(isOverridden(event, ["dropped", "replaced"]), event.step).toBe(true);
    const [sharedTranscript, sharedPage, transcript, page] = writeDeliverables(played).map(({ content }) => content);
    expect(page).toContain(`Code overrode a model ${overrides.length} times`);
    expect(transcript.match(/Code overrode/g)).toHaveLength(overrides.length);
    expect(page).not.toContain("<script");
    expect(sharedTranscript + sharedPage).not.toMatch(CANARIES);

    for (const event of log) seen.add(event.type === "overridden" ? event.fate : event.type);
    if (turns.length > ROUNDS * NAMES.length) seen.add("added turn");
    if (all("checked").some(({ attempts }) => attempts.some(({ faults }) => faults.includes("secret"))))
      seen.add("leak");
  });
  await fc.assert(property, { seed: 8, numRuns: 16 });
  // The models did get far enough to try each of these.
  for (const kind of [
    "sent back",
    "dropped",
    "replaced",
    "signalled",
    "ruled",
    "refused",
    "balloted",
    "added turn",
    "leak",
  ])
    expect(seen).toContain(kind);
}, 60_000);
