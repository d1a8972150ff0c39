import { expect, test } from "vitest";
import { estimateTokens } from "../../core/usage.js";
import { playInMemory } from "../../engine/play.fixture.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { harbour, playHarbour } from "../../protocols/conference/conference.fixture.js";
import { conferenceHistory } from "../explain/explain.fixture.js";
import { buildRequest } from "./prompt.js";
import { createInterview } from "./protocol.js";
import { buildRecollection } from "./recollection.js";

const scenario = harbour(
  {
    injects: [
      { topic: "term", to: ["Ferry"], for: "long", text: "A walrus blocks the bridge." },
      { topic: "rent", text: "A comet was seen." },
    ],
  },
  { Port: { secrets: ["The crane is pawned."] }, Ferry: { traits: { openness: 1 } } },
);
const { log, state } = await playHarbour(scenario);
const history = conferenceHistory(log);
const free = { latitude: "free", weighing: "stated", window: 100_000, challenge: 1 } as const;
const mindOf = (actor, at = log) => buildRecollection(history.lens, at, actor);
const promptOf = (actor, at = log) => JSON.stringify(buildRequest(mindOf(actor, at), [], "Why?", free).asking);

test("an actor has its own secrets and news, and nobody else's", () => {
  expect(promptOf("Port")).toContain("pawned");
  expect(promptOf("Ferry")).toContain("walrus");
  expect(promptOf("Ferry")).not.toContain("pawned");
  expect(promptOf("Islanders")).not.toMatch(/pawned|walrus/);
});

test("an actor knows nothing that came later", () => {
  expect(promptOf("Port", history.after(history.turns[1]))).not.toMatch(/comet|It ended/);
  expect(promptOf("Port")).toMatch(/comet.*It ended in/);
});

test("its positions are those of that moment, in the middle of a round too", () => {
  const turn = history.turns.find(({ actor, speech }) => actor === "Ferry" && speech?.option === "long");
  expect(mindOf("Ferry", history.before(turn)).positions[0].said).toBe("A short lease");
  expect(mindOf("Ferry", history.after(turn)).positions[0].said).toBe("A long lease");
  const { rent } = state.room.said.get("Port");
  expect(mindOf("Port").positions[1].said).toBe(scenario.topics[1].options[rent]);
});

test("a small window keeps the news, and counts what it leaves out", () => {
  const { asking, leftOut } = buildRequest(mindOf("Ferry"), [], "Why?", { ...free, window: 1050 });
  expect(asking.messages.reduce((sum, { content }) => sum + estimateTokens(content), asking.maxTokens)).toBeLessThan(
    1050,
  );
  expect(asking.messages[0].content).toContain("walrus");
  expect(leftOut).toBeGreaterThan(0);
  expect(() => buildRequest(mindOf("Ferry"), [], "Why? ".repeat(999), { ...free, window: 1050 })).toThrow(/do not fit/);
});

test("a later question follows up on the earlier answer", async () => {
  const model = scriptedModel({ say: ["Ferry: Because of the walrus.", " "] });
  const { run } = await playInMemory(createInterview(mindOf("Ferry"), ["Why?", "Really?"]), {}, { model });
  expect(run.outcome.map(({ answer }) => answer)).toEqual(["Because of the walrus.", ""]);
  expect(model.said[1].messages.slice(1).map(({ content }) => content)).toEqual([
    "Why?",
    "Because of the walrus.",
    "Really?",
  ]);
});
