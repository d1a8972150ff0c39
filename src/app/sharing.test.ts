import fc from "fast-check";
import { expect, test } from "vitest";
import { playInMemory } from "../engine/play.fixture.js";
import { buildStudyFiles } from "../lab/study/report/report.js";
import { scenarioFile, studyInMemory, variedModel } from "../lab/study/study.fixture.js";
import { conferenceDescriptor } from "../protocols/conference/index.js";
import { conferenceLens } from "../protocols/conference/lens/lens.js";
import { conference } from "../protocols/conference/protocol.js";
import { parseScenario } from "../protocols/scenario.fixture.js";
import { wargameDescriptor } from "../protocols/wargame/index.js";
import { wargameLens } from "../protocols/wargame/lens/lens.js";
import { DUEL, duel, playGame } from "../protocols/wargame/wargame.fixture.js";
import { findReadable, sitThrough } from "./people.fixture.js";

/** Every private text holds this word, and every private number starts with these digits. */
const MARKER = /zq[a-z]+|\b7,?3[1-9],?\d{3}\b/i;
const SECRET = "Our zqsecret lender has walked out.";

const figures = fc.uniqueArray(fc.integer({ min: 731_000, max: 739_000 }), { minLength: 6, maxLength: 6 });
const draws = fc.record({
  seed: fc.integer({ min: 1, max: 999 }),
  numbers: figures,
  chair: fc.boolean(),
  agenda: fc.constantFrom("in-order", "together"),
  modelled: fc.boolean(),
});

function talks({ numbers: [a, b, c, d, e, f], chair, agenda }) {
  const card = (name: string, term: string, rent: string, best: number, walkAway: number) => ({
    name,
    stance: `${name} has its own aims.`,
    style: "Speaks in a zqstyle way.",
    statements: [{ text: "We said zqstatement.", source: "zqminutes" }],
    secrets: [SECRET, `${name} hides zqother.`],
    // These speak for a red line, so they are never voiced.
    concerns: [
      { topic: "term", for: "none", text: "A zqconcern.", cites: "zqpaper.pdf, page 1" },
      { topic: "term", for: "none", text: SECRET },
    ],
    scores: { term: { [term]: best }, rent: { [rent]: c } },
    adjust: [{ when: { term, rent }, add: d }],
    walkAway,
    fallback: "Go to zqfallback.",
    redLines: { term: ["none"] },
  });
  return {
    title: "The lease",
    situation: "It ends in June.",
    ...(chair ? {} : { chair: false }),
    agenda,
    rounds: 2,
    topics: [
      { id: "term", question: "How long?", options: { short: "Two years", long: "Ten years", none: "No lease" } },
      { id: "rent", question: "What rent?", options: { low: "A low rent", high: "A high rent" } },
    ],
    actors: [card("Port", "long", "high", a, e), card("Ferry", "short", "low", b, f)],
    injects: [
      { topic: "term", to: ["Ferry"], for: "long", text: "There is zqnews.", set: { Ferry: { walkAway: e } } },
      { topic: "rent", to: ["Port"], text: SECRET },
      { topic: "rent", text: SECRET },
    ],
    variants: { zqvariant: { actors: [{ name: "Port", walkAway: f }] } },
  };
}

function game({ numbers: [a, b] }) {
  return {
    ...DUEL,
    rounds: 2,
    messages: true,
    variables: [...DUEL.variables, { id: "fuel", name: "zqfuel", start: a, max: 999_999, visibility: "hidden" }],
    teams: DUEL.teams.map((team) => ({
      ...team,
      brief: "We have zqbrief.",
      objectives: [{ text: "Win zqobjective", raise: "own.gain" }],
    })),
    actors: ["North", "South"].flatMap((team) =>
      ["Hawk", "Dove"].map((name) => ({
        name: `${team} ${name}`,
        team,
        stance: "Serve.",
        secrets: [SECRET],
        concerns: [{ for: "spy", text: "A zqconcern." }],
        scores: { spy: b },
      })),
    ),
    actions: [...DUEL.actions, { id: "spy", text: "Plant zqspy", visibility: "covert", effects: { "own.gain": 30 } }],
    injects: [
      { round: 1, to: ["South"], text: "There is zqnews." },
      { round: 2, text: SECRET },
    ],
  };
}

function expectApart(files: readonly { name: string; content: string }[], names: readonly string[]): void {
  const shared = files.filter(({ name }) => !name.includes("/"));
  const hidden = files.filter(({ name }) => name.startsWith("private/"));
  for (const { name, content } of shared) {
    expect(MARKER.exec(content)?.[0], name).toBeUndefined();
    expect(content, name).toContain("May be shared");
    expect(content, name).not.toMatch(/private\/|Privately|Private news|Private reason/);
  }
  expect(shared.map(({ name }) => name)).toEqual(names);
  for (const { name, content } of hidden) expect(content, name).toContain("Private: do not hand");
  // The markers were there to be leaked.
  expect(hidden.map(({ content }) => content).join()).toMatch(MARKER);
}

const CONFERENCE = ["transcript.md", "resolution.md", "seating.svg", "report.html"];
const read = (scenario: object) => parseScenario(JSON.stringify(scenario), "a.json");

test("no marker from a private field is in a conference's shareable files, wherever it stops", async () => {
  const property = fc.asyncProperty(draws, fc.double({ min: 0.3, max: 1, noNaN: true }), async (draw, share) => {
    const setup = { seed: draw.seed, model: draw.modelled ? variedModel() : undefined };
    const played = await playInMemory(conference, read(talks(draw)), setup);
    expectApart(conferenceDescriptor.deliverables(played), CONFERENCE);
    const run = { ...played.run, status: "paused", pause: { code: "run.held", reason: "zqheld", remedy: "" } };
    const log = played.log.slice(0, Math.ceil(share * played.log.length));
    expectApart(conferenceDescriptor.deliverables({ ...played, run, log }), CONFERENCE);
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
}, 60_000);

test("nor in the shareable debrief, or the shareable part of a derived scenario", async () => {
  const [draw] = fc.sample(draws, { seed: 2, numRuns: 1 });
  const scenario = read(talks({ ...draw, chair: true }));
  const waiting = await playInMemory(conference, scenario, { people: ["Ferry"] });
  const played = await sitThrough(conference, waiting, (cue) => findReadable(cue, ["no", "pass"]));
  const log = [...played.log, { type: "completed", scenario, seq: played.log.length, step: "" }];
  expectApart(conferenceDescriptor.deliverables({ ...played, log }), [...CONFERENCE, "debrief.md", "scenario.yaml"]);
});

test("nor in a wargame's", async () => {
  const property = fc.asyncProperty(draws, async (draw) => {
    const setup = { seed: draw.seed, escalation: "flag", model: draw.modelled ? variedModel() : undefined };
    expectApart(wargameDescriptor.deliverables(await playGame(duel(game(draw)), setup)), [
      "transcript.md",
      "report.html",
    ]);
  });
  await fc.assert(property, { seed: 3, numRuns: 6 });
}, 60_000);

test("nor in a study's, and its private report blanks a secret that news or a concern repeats", async () => {
  const property = fc.asyncProperty(draws, async (draw) => {
    const options = { runs: 2, seed: draw.seed, variants: ["zqvariant"], controls: ["twins"] };
    const files = buildStudyFiles(
      await studyInMemory(scenarioFile(JSON.stringify(talks(draw))), options),
      conferenceLens,
    );
    expect(files.map(({ content }) => content).join()).not.toContain("zqsecret");
    expectApart(files, ["study.html", "study.md"]);
    const games = await studyInMemory(scenarioFile(JSON.stringify(game(draw))), { runs: 2, seed: draw.seed });
    expectApart(buildStudyFiles(games, wargameLens), ["study.html", "study.md"]);
  });
  await fc.assert(property, { seed: 4, numRuns: 3 });
}, 60_000);

test("nor in that of a study with a model, its chats and its trials", async () => {
  const [draw] = fc.sample(draws, { seed: 5, numRuns: 1 });
  const options = { runs: 1, controls: ["plain", "masks", "none"], sensitivity: true, script: variedModel() };
  const record = await studyInMemory(scenarioFile(JSON.stringify(talks(draw))), options);
  expectApart(buildStudyFiles(record, conferenceLens), ["study.html", "study.md"]);
}, 60_000);
