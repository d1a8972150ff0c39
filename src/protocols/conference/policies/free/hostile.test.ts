import fc from "fast-check";
import { expect, test } from "vitest";
import { findReadable, sitThrough } from "../../../../app/people.fixture.js";
import { seeded, shuffled } from "../../../../core/random.js";
import { fluentModel, harbour, playHarbour } from "../../conference.fixture.js";
import { FREE } from "../../free.fixture.js";
import { conferenceLens } from "../../lens/lens.js";
import { conference } from "../../protocol.js";
import { conferenceDeliverables } from "../../report/deliverables.js";
import { listMoves } from "../../rules/events.js";
import { hostileModel, mark } from "./hostile.fixture.js";

const NAMES = ["Port", "Ferry", "Islanders"];
const RED_LINES = { Port: { term: ["short"] }, Ferry: { rent: ["high"] }, Islanders: {} };

const seat = fc.constantFrom("free", "free", "free", "free", "guided", "none", "person");
const meeting = fc.record({
  seats: fc.tuple(fc.constant("free"), seat, seat),
  chair: fc.constantFrom("free", "free", "free", "guided", "none", "absent"),
  agenda: fc.constantFrom("in-order", "together"),
  rule: fc.constantFrom("unanimous", "majority"),
  turns: fc.constantFrom(undefined, undefined, 1, 7, 20),
  walkAway: fc.constantFrom(0, 40, 80),
  window: fc.constantFrom(4096, 128_000, 128_000),
  silent: fc.constantFrom(false, false, false, true),
  seed: fc.nat(),
});

const ENTRIES = [
  "pass",
  "yes",
  "no",
  "A short lease",
  "A long lease, a low rent",
  "aside: Port",
  "ask: Port, why?",
  "Go on.",
];

async function playHostile({ seats, chair, walkAway, window, silent, seed, ...changes }) {
  const policies = [...NAMES.map((name, at) => [name, seats[at]]), ["Chair", chair]];
  const named = (...wanted) => policies.flatMap(([name, policy]) => (wanted.includes(policy) ? [name] : []));
  const cards = NAMES.map((name) => [
    name,
    { walkAway, redLines: RED_LINES[name], secrets: [`We owe much to ${mark(name, "secret")}.`] },
  ]);
  const injects = NAMES.map((name) => ({ to: [name], text: `A spy saw ${mark(name, "news")}.` }));
  const scenario = harbour(
    { rounds: 2, injects, ...changes, ...(chair === "absent" && { chair: { absent: true } }) },
    Object.fromEntries(cards),
  );
  const models = Object.fromEntries([
    ...named("free").map((name, at) => [name, hostileModel(at)]),
    ...named("guided").map((name) => [name, fluentModel()]),
  ]);
  const profiles = Object.fromEntries(named("free").map((name) => [name, { ...FREE, window }]));
  // A meeting that never ended would run out of this, and be paused.
  const begun = await playHarbour(scenario, {
    models,
    profiles,
    people: named("person"),
    silent,
    seed,
    budget: { requests: 1500 },
  });
  const random = seeded(seed, "person");
  // The person types the first entry that the rules can read.
  const played = await sitThrough(conference, begun, (cue) => findReadable(cue, shuffled(random, ENTRIES)));
  const all = (type) => played.log.filter((event) => event.type === type);
  return { ...played, all, models, scenario, free: named("free") };
}

function expectSecretsKept({ models, all, log }) {
  const talks = all("whispered").flatMap(({ text, audience }) =>
    (/zq2 (?:w\d+ )+end/.exec(text) ?? []).map((words) => ({ words, audience })),
  );
  for (const [name, { said, weighed }] of Object.entries(models)) {
    const prompts = JSON.stringify([said.map(({ messages }) => messages), weighed]);
    const owners = [...prompts.matchAll(/zq1([a-z]+?)(?:secret|news|notes)/g)].map(([, owner]) => owner);
    expect(owners.filter((owner) => owner !== name.toLowerCase())).toEqual([]);
    const overheard = talks.filter(({ words }) => prompts.includes(words));
    expect(
      overheard.filter(({ words }) => !talks.find((talk) => talk.words === words).audience.includes(name)),
    ).toEqual([]);
  }
  expect(JSON.stringify(log.filter(({ audience }) => audience === "all"))).not.toContain("zq");
}

/** Worked out from the scenario and the log alone. Only what the author could not score takes the actor's own value. */
function expectMandatesKept({ scenario, log, free }) {
  const values = new Map();
  const put = { package: {}, riders: [] };
  function expectAllowed(name, choice, riders = []) {
    const { scores, redLines, walkAway } = scenario.actors.find((actor) => actor.name === name);
    const terms = Object.entries(choice);
    expect(terms.filter(([topic, option]) => redLines[topic]?.includes(option))).toEqual([]);
    if (!free.includes(name) && terms.some(([, option]) => option.startsWith("new-"))) return;
    const points = [
      ...terms.map(([topic, option]) => scores[topic][option] ?? values.get(`${name}${topic}${option}`) ?? 0),
      ...riders.map((id) => values.get(`${name}${id}`) ?? 0),
    ];
    expect(points.reduce((sum, each) => sum + each, 0)).toBeGreaterThanOrEqual(walkAway);
  }
  Object.assign(
    put,
    log.find(({ type }) => type === "counted"),
  );
  let offered = "";
  for (const event of log) {
    const { type, actor, item } = event;
    if (type === "revalued") values.set(`${actor}${item.rider ?? item.topic + item.option}`, event.points);
    if (type === "voted" && event.accepts) expectAllowed(actor, put.package, put.riders);
    for (const move of type === "spoke" ? listMoves(event) : []) {
      if (move.kind === "endorse") expectAllowed(actor, move.package, move.riders);
      if (move.kind === "trade") offered = move.target;
      if (move.kind === "accept") expect(actor).toBe(offered);
    }
  }
}

/** What a free seat wrote either took effect, or has an event that says why not. */
function expectOverridesLogged({ log, all, free }, silent) {
  for (const noted of all("noted")) {
    const reply = JSON.parse(noted.reply);
    const inStep = log.filter(({ step }) => step === noted.step);
    const overrides = inStep.filter(({ type, fate }) => type === "overridden" && fate !== "sent back");
    const act = inStep.findLast(({ type }) => type !== "reflected");
    if (overrides.length > 0 || act.type === "balloted" || act === noted) continue;
    if (act.type === "spoke")
      expect(listMoves(act).filter(({ unanswered }) => !unanswered).length).toBe(Math.max(reply.moves?.length ?? 0, 1));
    if ("accepts" in act) expect(act.accepts).toBe(reply.decision === "yes");
    if (act.type === "chaired") expect(act.move.kind === "put").toBe(reply.action === "put");
    if (!silent && reply.speech && act.text !== undefined) expect(act.text).toBe(reply.speech.trim());
  }
  for (const { actor, step } of [...all("voted"), ...all("polled")].filter(({ accepts }) => accepts)) {
    if (free.includes(actor))
      expect(all("noted").find((noted) => noted.step === step).reply).toContain('"decision":"yes"');
  }
}

function expectReportHonest(played) {
  const shared = conferenceDeliverables(played).filter(({ name }) => !name.includes("private"));
  const text = shared.map(({ content }) => content).join("\n");
  expect(text.match(/zq\w+/g)).toBeNull();
  const [, told = "0"] = /Code overrode a model (\d+|once)/.exec(text) ?? [];
  expect(Number(told.replace("once", "1"))).toBe(played.all("overridden").length);
}

test("at any table, hostile models leak nothing, break no mandate, are never overridden in silence, and stop", async () => {
  const seen = new Set();
  const property = fc.asyncProperty(meeting, async (drawn) => {
    const played = await playHostile(drawn);
    expect(played.run.status, JSON.stringify(played.run.failure ?? played.run.pause)).toBe("finished");
    expect(played.run.outcome.turns).toBeLessThanOrEqual(drawn.turns ?? 200);
    expectSecretsKept(played);
    expectMandatesKept(played);
    expectOverridesLogged(played, drawn.silent);
    expectReportHonest(played);
    const { speeches, sideTalk = [] } = conferenceLens.observe(played.log);
    const removed = [...speeches, ...sideTalk].flatMap(({ seq }) => ((seq + drawn.seed) % 3 === 0 ? [seq] : []));
    expect(conferenceLens.observe(conferenceLens.without(played.log, new Set(removed))).result).not.toBeNull();

    for (const event of played.log) {
      const names = event.type === "spoke" ? listMoves(event).map(({ kind }) => kind) : [event.move?.kind];
      for (const name of [...names, event.type, event.fate, event.wording, event.passed && "deal"]) seen.add(name);
    }
  });
  // Drawn meetings seldom dwell on a topic, where trades are made.
  const debate = { seats: ["free", "free", "free"], chair: "none", agenda: "in-order", rule: "majority", walkAway: 0 };
  const examples = [1, 2, 3, 4, 5, 6].map((seed) => [{ ...debate, window: 128_000, silent: false, seed }]);
  await fc.assert(property, { seed: 19, numRuns: 40 + examples.length, examples, endOnFailure: true });
  const reached = [
    "deal",
    "accept",
    "rider",
    "aside",
    "caucus",
    "leave",
    "summarised",
    "dropped",
    "replaced",
    "person",
  ];
  expect(reached.filter((name) => !seen.has(name))).toEqual([]);
}, 120_000);
