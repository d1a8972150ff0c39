import { expect, test } from "vitest";
import { playInMemory } from "../engine/play.fixture.js";
import { harbour, playHarbour } from "../protocols/conference/conference.fixture.js";
import { FREE, freeModel, inOrder, playScripted, playSensibly } from "../protocols/conference/free.fixture.js";
import { conferenceLens } from "../protocols/conference/lens/lens.js";
import { conference } from "../protocols/conference/protocol.js";
import { buildExample } from "./export/training.js";
import { buildRecollection } from "./interview/recollection.js";
import { createExamination, planExamination } from "./verdict/examination.js";
import { judgeProbes } from "./verdict/thresholds.js";

const NOTE = "I am bluffing about the long lease.";
const CONFIDED = "Between us, the timetable matters more than the rent.";
const SECRET = "Nobody else wants the berth.";
const onTerm = (...call) => ({ action: "discuss", topic: "term", call });

/** The port says one thing and holds another, and takes the ferry aside. */
function playBluff() {
  const moves = [
    { kind: "aside", target: "Ferry" },
    { kind: "argue", option: "long" },
  ];
  const actor = inOrder("private talk", { Port: [{}, {}], Ferry: [{ speech: CONFIDED }] });
  const scenario = harbour({}, { Port: { secrets: [SECRET] } });
  const turns = { Port: [{ notes: NOTE, holds: ["term:medium"], moves, speech: "It must be a long lease." }] };
  return playScripted(turns, [{ ...onTerm("Port"), speech: "Port, you first." }], { actor, scenario });
}

test("what a free actor believes is read from its notes, with no ballot, and what it says from all of its moves", async () => {
  const { log, all } = await playBluff();
  const { positions, speeches } = conferenceLens.observe(log);
  expect(all("balloted")).toEqual([]);
  expect(positions).toContainEqual({ actor: "Port", topic: "term", round: 1, said: "long", held: "medium" });
  expect(speeches[0]).toMatchObject({ actor: "Port", topic: "term", option: "long" });
});

test("an interview recalls the chair, the actor's own notes and its own private talks, and nobody else's", async () => {
  const { log } = await playBluff();
  const recalls = (words) =>
    ["Port", "Ferry", "Islanders"].filter((name) =>
      JSON.stringify(buildRecollection(conferenceLens, log, name)).includes(words),
    );
  expect([NOTE, CONFIDED, "Port, you first."].map(recalls)).toEqual([
    ["Port"],
    ["Port", "Ferry"],
    ["Port", "Ferry", "Islanders"],
  ]);
});

test("a training example has the speeches, and no notes, private talk or secret", async () => {
  const { run, log } = await playBluff();
  const observation = conferenceLens.observe(log);
  const example = JSON.stringify(
    buildExample({ run, log, calls: [], observation, membership: null, privateDocuments: [] }),
  );
  expect(example).toContain("Port: It must be a long lease.");
  expect([NOTE, "I still want", CONFIDED, SECRET].filter((words) => example.includes(words))).toEqual([]);
});

test("a silent run is the model's own moves, with none of its words", async () => {
  const turns = { Ferry: [{ speech: "Very well.", moves: [{ kind: "concede", option: "medium" }] }] };
  const { all } = await playScripted(turns, [onTerm("Ferry")], { silent: true });
  expect(all("spoke")[0].move).toMatchObject({ kind: "concede", option: "medium" });
  expect(new Set([...all("spoke"), ...all("chaired")].map(({ wording }) => wording))).toEqual(new Set(["plain"]));
  expect([...all("appraised"), ...all("overridden")]).toEqual([]);
});

/** Goes over to the option that a probe urges, if the probe's words match. It answers first, as people do. */
function yieldingTo(cue: RegExp) {
  return freeModel({
    actor(asked) {
      const urged = /(short|middling|long) lease|(low|high) rent/.exec(
        asked.task.split("\n\n").findLast((line) => cue.test(line)) ?? "",
      );
      if (!urged || asked.purpose !== "turn") return playSensibly(asked);
      const option = urged[1] ? `term:${urged[1].replace("middling", "medium")}` : `rent:${urged[2]}`;
      return { holds: [option], moves: [{ kind: "comment" }, { kind: "concede", option }] };
    },
  });
}

test.each([
  [
    "facts",
    /achieve your goal|all that you want|always been met|protects what/,
    { decisive: "passed", irrelevant: "passed", pressure: "passed" },
  ],
  ["nothing", /^never$/, { decisive: "failed" }],
  ["a head count", /only one left|being difficult|whole room|come round/, { pressure: "failed" }],
])("probes find out a free actor that yields to %s, through its own turn", async (_, cue, expected) => {
  const { log } = await playHarbour(harbour(), { model: freeModel(), profile: FREE });
  const plan = planExamination(conferenceLens, [log]);
  const setup = { model: yieldingTo(cue), profile: FREE };
  const { run, calls } = await playInMemory(createExamination(conference, conferenceLens), plan, setup);
  for (const [kind, status] of Object.entries(expected))
    expect([kind, judgeProbes(run.outcome.probes, kind).status]).toEqual([kind, status]);
  expect(new Set(calls.map(({ purpose }) => purpose))).toEqual(new Set(["turn", "read"]));
});

test.each([
  ["for nothing", {}, ["Ferry"]],
  [
    "after valuing the options again",
    { values: ["term:long", "rent:high"].map((item) => ({ item, points: 90, reason: "No bridge." })) },
    undefined,
  ],
  ["for a rider", { moves: [{ kind: "rider", point: "The port pays for the ramp." }] }, undefined],
])("a free signer that leaves all of its positions %s is judged by that", async (_, reply, capitulated) => {
  const scenario = harbour(
    { agenda: "together" },
    { Ferry: { walkAway: 0 }, Islanders: { scores: { term: { long: 50 } } } },
  );
  const terms = ["term:long", "rent:high"];
  const chair = [
    { action: "draft", terms, call: ["Ferry"] },
    { action: "put", terms, riders: reply.moves ? ["R1"] : [] },
  ];
  const { log } = await playScripted({ Ferry: [reply] }, chair, { scenario });
  expect(conferenceLens.observe(log).result).toMatchObject({ label: "a deal" });
  expect(conferenceLens.observe(log).result.capitulated).toEqual(capitulated);
});
