import { expect, test } from "vitest";
import { fluentModel, harbour, playHarbour } from "../../conference.fixture.js";

const free = { latitude: "free" };

/** Writes the same moves every turn, and otherwise speaks fluently. */
function writing(moves, weigh) {
  const model = fluentModel(weigh ? { weigh } : {});
  const say = async (request, context) =>
    request.schema
      ? { text: JSON.stringify({ moves: moves.map((move) => ({ probability: 0.5, ...move })) }), cut: false }
      : model.say(request, context);
  return { ...model, say };
}

test("an option that nobody listed can become the deal", async () => {
  const invention = "A long lease with a break clause";
  // To each party, the invention is as good as its own favourite.
  const favourite = { "quay must": "A long lease", "route barely": "A short lease", "boat every": "A middling lease" };
  const weigh = ({ text, choices }) => {
    const known = /Known answer: (.*)/.exec(text)?.[1];
    if (!known) return choices.length === 3 ? [0, 0, 1] : [1, 0];
    return Object.entries(favourite).some(([stance, option]) => text.includes(stance) && option === known)
      ? [1, 0]
      : [0, 1];
  };
  const model = writing(
    [{ kind: "argue", newOption: invention, point: "Either side may leave if the bridge opens." }],
    weigh,
  );
  const scenario = harbour({}, { Port: { walkAway: 70 }, Ferry: { walkAway: 90 } });
  scenario.topics[1].closed = true;
  const { run, state } = await playHarbour(scenario, { model, profile: free });
  expect(state.room.topics[0].options[run.outcome.deal.term]).toBe(invention);
  expect(Object.keys(state.room.topics[1].options)).toEqual(["low", "high"]);
});

test("a move across a red line is refused and recorded, however likely the model makes it", async () => {
  const port = writing([
    { kind: "concede", option: "A Short Lease", probability: 0.99 },
    { kind: "argue", option: "long", probability: 0.01 },
  ]);
  const { all } = await playHarbour(harbour({}, { Port: { redLines: { term: ["short"] } } }), {
    models: { Port: port },
    profile: free,
  });
  const first = all("chose").find(({ actor }) => actor === "Port");
  expect(first).toMatchObject({
    by: "model",
    move: { kind: "argue", option: "long" },
    refused: [{ kind: "concede", option: "short" }],
  });
});

test("a new point reaches the others' appraisal once, however often it is made", async () => {
  const point = "The harbour wall moved four centimetres last winter.";
  const ferry = fluentModel();
  const { all } = await playHarbour(harbour({ minRounds: 3 }), {
    models: { Port: writing([{ kind: "argue", option: "long", point }]), Ferry: ferry },
    profile: free,
  });
  expect(all("spoke").filter(({ move }) => move.point?.text === point).length).toBeGreaterThan(1);
  const ids = new Set(all("spoke").flatMap(({ move }) => (move.point?.text === point ? [move.point.id] : [])));
  expect(ids.size).toBe(1);
  expect(ferry.weighed.filter(({ text }) => text.includes(`Fact: ${point}`))).toHaveLength(1);
});

test("when no written move makes sense, code chooses, and says so", async () => {
  const { all } = await playHarbour(harbour(), {
    models: { Port: writing([{ kind: "argue", option: "a tunnel" }]) },
    profile: free,
  });
  expect(all("chose").find(({ actor }) => actor === "Port").by).toBe("fallback");
});

test("a speech that a blind reader puts on the wrong side is retried with the reason", async () => {
  const port = fluentModel({ weigh: ({ choices }) => (choices.length === 3 ? [0, 0, 1] : [0, 1]) });
  const { all } = await playHarbour(harbour(), { models: { Port: port }, profile: free });
  expect(all("spoke").find(({ actor }) => actor === "Port").wording).toBe("template");
  expect(port.said.some(({ messages }) => messages.at(-1).content.includes("did not make the move"))).toBe(true);
});

const firstMove = async (moves, scenario = harbour()) => {
  const { all } = await playHarbour(scenario, { models: { Port: writing(moves) }, profile: free });
  return all("chose").find(({ actor }) => actor === "Port");
};

test("filler in an unused field is neither a new option nor a point", async () => {
  const { move } = await firstMove([{ kind: "argue", option: "long", newOption: "N/A", point: "-" }]);
  expect(move).toEqual({ kind: "argue", topic: "term", option: "long" });
});

test("a rival may be named by a first name, and an option as the prompt shows it", async () => {
  const challenge = { kind: "challenge", target: "Ada", option: "term: a long lease" };
  const { by, move } = await firstMove([challenge], harbour({}, { Ferry: { name: "Ada Quill" } }));
  expect(by).toBe("model");
  expect(move).toMatchObject({ kind: "challenge", target: "Ada Quill", option: "long" });
});

test("probabilities of zero and below still give a choice", async () => {
  const moves = [0, -3].map((probability) => ({ kind: "argue", option: "long", probability }));
  expect(await firstMove(moves)).toMatchObject({ by: "model", probability: 0.5 });
});

test("a free actor is shown its scores as authored, and the trades that it has agreed", async () => {
  const trade = { kind: "trade", target: "Ferry", give: "rent:low", get: "term:long" };
  const models = { Port: writing([trade]), Ferry: writing([{ kind: "accept" }]) };
  const scores = { term: { short: 0, medium: 0.4, long: 0.7 }, rent: { low: 0, high: 0.3 } };
  const { calls } = await playHarbour(harbour({}, { Port: { scores, walkAway: 0.4 } }), { models, profile: free });
  const prompts = JSON.stringify(calls.filter(({ actor, purpose }) => actor === "Port" && purpose === "choose"));
  expect(prompts).toContain("A middling lease (0.4)");
  expect(prompts).toContain("You and Ferry both back a low rent and a long lease.");
});
