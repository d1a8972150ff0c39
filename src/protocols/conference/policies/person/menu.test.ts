import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { sitThrough } from "../../../../app/people.fixture.js";
import { readScenario } from "../../../scenario.fixture.js";
import { harbour, playHarbour } from "../../conference.fixture.js";
import { conference } from "../../protocol.js";

const LEASE = { short: "Two years", medium: "Five years", long: "Ten years" };
const topics = [
  { id: "term", question: "How long is the lease?", options: LEASE },
  { id: "rent", question: "What is the rent?", options: { low: "No rent rise", high: "A doubled rent" } },
];

/** Plays until a question is put, and gives its cue. A cue is of no use once the run has moved on. */
async function cueOf(question, actor = "Ferry", scenario = harbour({ topics }, { Ferry: { walkAway: 0 } })) {
  for (let seed = 1; seed < 40; seed += 1) {
    let found = null;
    await sitThrough(conference, await playHarbour(scenario, { people: [actor], seed }), (cue) => {
      if (!question.test(cue.question)) return /floor|clerk|first offer/.test(cue.question) ? "pass" : "no";
      found = cue;
    });
    if (found) return found;
  }
  throw new Error(`Nobody was asked ${question}.`);
}

const cues = {};
beforeAll(async () => {
  const questions = { floor: /floor/, straw: /straw/, final: /Ratif/, draft: /your terms/, trade: /will back/ };
  for (const [name, question] of Object.entries({ ...questions, caucus: /In private/ }))
    cues[name] = await cueOf(question);
  cues.direct = await cueOf(/your terms/, "Dairy", await readScenario("cartons"));
});

/** What a bare confirmation would put on record. */
async function byDefault(cue, typed) {
  const read = await cue.read(typed);
  return typeof read === "string" || read[0].guessed ? undefined : read[0].events.at(-1);
}

test.each([
  "There is no way I will sign this.",
  "No problem, I accept.",
  "Yes, when hell freezes over",
  "sign?",
  "done",
])("%j is no vote", async (typed) => {
  for (const cue of [cues.final, cues.straw]) expect(await cue.read(typed)).toContain("yes or no alone");
});

test("yes and no answer every question outright", async () => {
  const answers = (typed) =>
    Promise.all(
      ["final", "straw", "trade", "caucus", "draft"].map(async (name) => {
        const event = await byDefault(cues[name], typed);
        return event.accepts ?? event.kind ?? event.move.kind;
      }),
    );
  expect(await answers("Yes.")).toEqual([true, true, "accept", "join", "endorse"]);
  expect(await answers("no")).toEqual([false, false, "decline", "refuse", "offer"]);
});

test.each([
  "Five years is too long.",
  "Anything but five years",
  "Five years?",
  "five years 👎",
  "Never will I back five years",
  "I will back anything except five years.",
  "I back five years, but not today.",
  "I back five years if pigs fly",
  "I agree with Port that we need a lease, and on nothing else.",
  "Port, I will never back ten years if you back no rent rise",
])("%j is guessed into no move", async (typed) => {
  const readings = await cues.floor.read(typed);
  expect(readings).toMatchObject([{ harmless: false, words: expect.stringContaining("No move.") }]);
  expect(readings[0].events.at(-1)).toMatchObject({ text: typed, move: { option: "short" } });
});

test.each([
  ["floor", "Five years.", { move: { kind: "concede", option: "medium" } }],
  ["floor", "I back five years, since ten years is too long.", { move: { kind: "concede", option: "medium" } }],
  ["direct", "44.5 cents for 30 months", { move: { package: { price: "44.5", term: "30" } } }],
  ["direct", "price 41.9, 24 months", { move: { package: { price: "42", term: "24" } } }],
  ["straw", "two years and no rent rise", { accepts: false, instead: { term: "short", rent: "low" } }],
])("on the %s, %j needs no choosing", async (name, typed, event) => {
  expect(await byDefault(cues[name], typed)).toMatchObject(event);
});

test("an option's words without their negation do not choose it", async () => {
  expect(await byDefault(cues.straw, "two years and a rent rise")).toBeUndefined();
});

test("no word around a term, a yes or a no leaves a binding move as the default, or first", async () => {
  const core = fc.constantFrom(
    "five years",
    "I back ten years",
    "yes",
    "I accept",
    "I will sign",
    "42 cents",
    "I agree with Port",
  );
  const turn = fc.constantFrom("not", "never", "hardly", "is madness", "nein", "as if", "?", "🙄", "unless", "no way");
  const property = fc.asyncProperty(
    core,
    turn,
    fc.boolean(),
    fc.constantFrom(" ", ", "),
    async (words, twist, leads, gap) => {
      const typed = (leads ? [twist, words] : [words, twist]).join(gap);
      for (const [name, cue] of Object.entries(cues)) {
        const read = await cue.read(typed);
        if (typeof read === "string") continue;
        const { accepts, kind, instead, move } = read[0].events.at(-1);
        if (name === "floor") expect(move.option).toBe("short");
        else if (move && !read[0].guessed) expect(["comment", "argue"]).toContain(move.kind);
        expect([accepts, instead, kind === "join", /accept|endorse/.test(move?.kind)].filter(Boolean)).toEqual([]);
      }
    },
  );
  await fc.assert(property, { seed: 16, numRuns: 150 });
});

test("a chair's free words neither close a topic nor write a draft", async () => {
  const [round, draft] = [await cueOf(/Another round|trade/i, "Chair"), await cueOf(/draft/i, "Chair")];
  expect([
    await byDefault(round, "Let us stop here."),
    (await byDefault(draft, "Not two years, surely.")).move,
  ]).toEqual([undefined, (await byDefault(draft, "pass")).move]);
  expect((await byDefault(draft, "Two years")).move.package.term).toBe("short");
});
