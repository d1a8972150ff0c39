import { describe, expect, test } from "vitest";
import type { Question, SayRequest } from "../../../../core/model.js";
import { playInMemory, type Setup } from "../../../../engine/play.fixture.js";
import { computeWorth } from "../../../../mind/mandate.js";
import { scriptedModel } from "../../../../models/scripted.fixture.js";
import { BARE, HARBOUR } from "../../../../scenario/harbour.fixture.js";
import { parseScenario } from "../../../scenario.fixture.js";
import { conference } from "../../protocol.js";
import { conferenceSchema } from "../../schema.js";
import { scenarioToYaml } from "../write.js";
import { BLANK_STANCE } from "./guided-lessons.js";
import { withDerivation } from "./protocol.js";

const read = (text: string) => conferenceSchema.parse(parseScenario(text, "s.yaml"));

const OPTIONS = { "how-long-is-the-lease": ["Two years", "Ten years"], "what-is-the-rent": ["Low rent", "High rent"] };
const CLAIMS = [
  "the bank wants a settled lease.",
  "nobody can plan around that lease.",
  "the rent decides every winter budget.",
  "such a rent ruins us by June.",
];

/** The port wants ten years and a high rent; the ferry wants the opposite. Nobody wants a middle way. */
function likes(prompt: string, option: string) {
  return (prompt.includes("quay") ? /ten|high/i : /two|low/i).test(option);
}

function sensible() {
  const say = ({ messages, schema }: SayRequest) => {
    const prompt = messages.map(({ content }) => content).join("\n");
    const rent = prompt.includes("What is the rent?");
    const options = Object.values(OPTIONS)[Number(rent)] ?? [];
    const asked = messages.at(-1)?.content ?? "";
    if (!schema) return CLAIMS[2 * Number(rent) + Number(asked.includes("You are against"))] ?? "";
    if (prompt.includes('{"options"')) return JSON.stringify({ options });
    const topics = Object.entries(OPTIONS).map(([topic, all], index) => ({
      topic,
      ratings: all.map((option) => ({ option, rating: likes(prompt, option) ? 10 : 1 })),
      importance: 2 + 4 * index,
      sure: true,
      concerns: all.map((option, at) => {
        return { side: likes(prompt, option) ? "for" : "against", option, text: CLAIMS[2 * index + at] };
      }),
    }));
    return JSON.stringify({ topics });
  };
  const weigh = ({ text }) =>
    !text.includes(BLANK_STANCE) && likes(text, text.split(/Proposal: |\? /).at(-1)) ? [0.9, 0.1] : [0.1, 0.9];
  return scriptedModel({ say, weigh });
}

/** Stops where the conference would open. */
const preludeOnly = withDerivation({ ...conference, next: () => [] });

async function derive(text: string, setup: Setup) {
  const played = await playInMemory(preludeOnly, read(text), setup);
  return { ...played, scenario: conferenceSchema.parse(played.state.scenario) };
}

describe.each(["guided", "free"] as const)("with %s latitude", (latitude) => {
  const profile = { latitude };

  test("names, stances and questions become a complete scenario, which reads back from its file", async () => {
    const { scenario, log } = await derive(BARE, { model: sensible(), profile });
    expect(log.at(-1)?.type).toBe("completed");
    expect(scenario.topics[0]).toMatchObject({ options: { "two-years": "Two years" }, derived: ["options"] });
    expect(scenario.actors.map(({ positions = {} }) => Object.values(positions))).toEqual([
      ["ten-years", "high-rent"],
      ["two-years", "low-rent"],
    ]);
    for (const actor of scenario.actors) {
      expect(computeWorth(actor, actor.positions ?? {})).toBeCloseTo(100, -0.5);
      expect(actor.concerns).toHaveLength(4);
      expect(actor.derived).toEqual([...Object.keys(OPTIONS).map((id) => `positions.${id}`), "scores", "concerns"]);
      expect(actor.doubtful).toBeUndefined();
      expect(actor.walkAway).toBeUndefined();
      expect(actor.secrets).toHaveLength(1);
    }
    expect(read(scenarioToYaml(scenario))).toEqual(scenario);
  });

  test("an actor's prompts hold only its own card, the chair's only public text, and nobody's a secret", async () => {
    const { calls } = await derive(BARE, { model: sensible(), profile });
    const shown = (actor: string) => JSON.stringify(calls.filter((call) => call.actor === actor).map((c) => c.request));
    expect(shown("Port")).toContain("Concrete");
    expect(shown("Port")).not.toMatch(/Diesel|barely/);
    expect(shown("Ferry")).not.toMatch(/Concrete|quay/);
    expect(shown("Chair")).toContain("quay");
    expect(shown("Chair")).not.toMatch(/Concrete|Diesel/);
    expect(JSON.stringify(calls.map(({ request }) => request))).not.toMatch(/berth 7741|option 9152|whisper/);
  });

  test("authored positions, red lines, scores and concerns stand, whatever the model thinks", async () => {
    const topics = Object.entries(OPTIONS).map(([id, options]) => ({ id, question: id, options }));
    const [term, rent] = Object.keys(OPTIONS) as [string, string];
    const port = { positions: { [term]: "two-years" }, redLines: { [rent]: ["high-rent"] } };
    const ferry = { scores: { [term]: { "ten-years": 7 } } };
    const actors = [
      { name: "Port", stance: "The quay must be rebuilt.", ...port, concerns: [] },
      { name: "Ferry", stance: "The route barely pays.", ...ferry },
    ];
    const text = JSON.stringify({ title: "t", situation: "The lease ends.", topics, actors });
    const [first, second] = (await derive(text, { model: sensible(), profile })).scenario.actors;
    expect(first).toMatchObject({ positions: { [term]: "two-years", [rent]: "low-rent" }, concerns: [] });
    expect(first?.derived).toEqual([`positions.${rent}`, "scores"]);
    expect(first?.scores?.[rent]?.["high-rent"]).toBe(0);
    expect(computeWorth({ name: "", stance: "", ...first }, first?.positions ?? {})).toBeCloseTo(100, -0.5);
    expect(second?.scores).toEqual(ferry.scores);
    expect(second?.positions).toBeUndefined();
    expect(second?.derived).toEqual(["concerns"]);
  });

  test.each([
    ["nothing", "", false],
    ["rubbish", "}{ \u0000 ]]] ### <|im_end|>", false],
    ["one agreeable sentence", "I agree with everyone here.", true],
  ])("a model that returns %s still gives a run that ends, with everything doubtful", async (_, reply, even) => {
    const weigh = ({ choices }: Question) => (even ? choices.map(() => 1 / choices.length) : null);
    const model = scriptedModel({ say: () => reply, weigh });
    const { run, state } = await playInMemory(withDerivation(conference), read(BARE), { model, profile });
    expect(run.status).toBe("finished");
    const scenario = conferenceSchema.parse(state.scenario);
    for (const part of [...scenario.topics, ...scenario.actors]) {
      expect(part.derived?.length).toBeGreaterThan(0);
      expect(part.doubtful).toEqual(part.derived);
    }
    expect(read(scenarioToYaml(scenario))).toEqual(scenario);
  });

  test("a budget pauses it, and resuming repeats no call", async () => {
    const whole = await derive(BARE, { model: sensible(), profile });
    const paused = await derive(BARE, { model: sensible(), profile, budget: { maxRequests: 3 } });
    expect(paused.run).toMatchObject({ status: "paused", usage: { requests: 3 } });
    const resumed = await paused.resume({ maxRequests: 100 });
    expect(resumed.state.scenario).toEqual(whole.scenario);
    expect(resumed.run.usage.requests).toBe(whole.run.usage.requests);
  });
});

test("when nothing can or need be derived, the log is the conference's own", async () => {
  const scenario = read(HARBOUR);
  const own = await playInMemory(conference, scenario);
  expect((await playInMemory(withDerivation(conference), scenario)).log).toEqual(own.log);
  const authored = await derive(HARBOUR, { models: { Port: scriptedModel() } });
  expect(authored.log.map(({ type }) => type)).toEqual(["started"]);
});

test("an actor's own concerns settle what a small model cannot", async () => {
  const text = HARBOUR.replace(/ {4}scores:[\s\S]*\[short\] }\n/, "");
  const [port] = (await derive(text, { models: { Port: scriptedModel({ say: () => "", weigh: () => null }) } }))
    .scenario.actors;
  expect(port?.positions?.term).toBe("long");
  expect(port?.doubtful).toContain("positions.rent");
});

/** One topic, and a cast of which only the port lacks anything. */
function writeLease(topic: object, port: object = { concerns: [] }, language = "English"): string {
  const actors = [
    { name: "Port", stance: "The quay must be rebuilt.", ...port },
    { name: "Ferry", stance: "The route barely pays.", scores: {}, concerns: [] },
  ];
  const topics = [{ id: "term", question: "How long?", ...topic }];
  return JSON.stringify({ title: "Lease", situation: "The lease ends.", language, topics, actors });
}

/** Gives each option's chance with the port's stance, and with none. */
function fitting(chances, blank = {}, choice = "") {
  return scriptedModel({
    say: () => JSON.stringify({ words: "", meaning: "", choice }),
    weigh({ text }) {
      const known = Object.entries(text.includes("quay") ? chances : blank);
      const yes = known.find(([words]) => text.includes(words))?.[1] ?? 0.5;
      return [yes, 1 - yes];
    },
  });
}

test("a guided card does not depend on the order in which the options were written", async () => {
  const options = ["Two years", "Five years", "Ten years"];
  for (const listed of [options, options.toReversed(), options.toSorted()]) {
    const model = fitting({ Two: 0.1, Five: 0.9, Ten: 0.5 });
    const { scenario } = await derive(writeLease({ options: listed }), { model });
    expect(scenario.actors[0]?.scores).toEqual({ term: { "five-years": 100, "ten-years": 30, "two-years": 0 } });
    expect(scenario.actors[0]?.doubtful).toBeUndefined();
    expect(JSON.stringify(model.said)).not.toContain("quay");
  }
});

test("what the model would say of any party does not count, and a narrow lead is doubtful", async () => {
  const model = fitting({ Two: 0.9, Ten: 0.3 }, { Two: 0.9, Ten: 0.2 });
  const { scenario } = await derive(writeLease({ options: ["Two years", "Ten years"] }), { model });
  expect(scenario.actors[0]?.positions).toEqual({ term: "ten-years" });
  expect(scenario.actors[0]?.doubtful).toContain("positions.term");
});

test.each([
  ["Five years", "five-years"],
  ["Two years", "ten-years"],
])("after a narrow lead, a second opinion for %s counts only if that option was close", async (choice, position) => {
  const model = fitting({ Two: 0.05, Five: 0.6, Ten: 0.7 }, {}, choice);
  const { scenario } = await derive(writeLease({ options: ["Two years", "Five years", "Ten years"] }), { model });
  expect(scenario.actors[0]).toMatchObject({ positions: { term: position }, doubtful: ["positions.term", "scores"] });
});

test("on a range, a value is worth less the further it is from the position", async () => {
  const text = writeLease({ range: { from: 2, to: 10, step: 2 } });
  const { scenario } = await derive(text, { model: fitting({ little: 0.9, much: 0.2 }) });
  expect(scenario.actors[0]?.scores?.term).toEqual({ 2: 100, 4: 45, 6: 30, 8: 15, 10: 0 });
});

test("an authored amount is the peak of its derived scores, whichever end the model prefers", async () => {
  const text = writeLease({ range: { from: 2, to: 10, step: 2 } }, { concerns: [], positions: { term: 2 } });
  const { scenario } = await derive(text, { model: fitting({ little: 0.2, much: 0.9 }) });
  expect(scenario.actors[0]?.scores?.term).toEqual({ 2: 100, 4: 45, 6: 30, 8: 15, 10: 0 });
});

test("an option that means nothing alone is judged with its question", async () => {
  const model = fitting({ "How long? Two": 0.9 });
  const { scenario } = await derive(writeLease({ options: ["Ten years", "Two years"] }), { model });
  expect(scenario.actors[0]?.positions).toEqual({ term: "two-years" });
});

test("a concern in English is left out of a German scenario", async () => {
  const german = "Mit zehn Jahren gibt uns die Bank den Kredit.";
  const say = ({ messages }: SayRequest) =>
    messages.at(-1)?.content.includes("You are for") ? german : "The quay cannot be rebuilt with such a short lease.";
  const port = { scores: { term: { "zehn-jahre": 10 } } };
  const text = writeLease({ options: ["Zwei Jahre", "Zehn Jahre"] }, port, "German");
  const { scenario } = await derive(text, { model: scriptedModel({ say, weigh: () => null }) });
  expect(scenario.actors[0]).toMatchObject({ concerns: [{ text: german }], doubtful: ["concerns"] });
});
