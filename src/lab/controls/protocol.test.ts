import { expect, test } from "vitest";
import type { Message, Question } from "../../core/model.js";
import { estimateTokens } from "../../core/usage.js";
import { createViews } from "../../core/view.js";
import type { Voice } from "../../core/voice.js";
import { playInMemory, settingsFor } from "../../engine/play.fixture.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import type { ChatName } from "./names.js";
import { createChatLens, createChatProtocol } from "./protocol.js";
import type { ChatScenario } from "./state.js";

const role = (name: string, ...brief: string[]) => ({
  name,
  stance: `${name} has a view.`,
  brief,
  worth: {},
  refuses: {},
});
const CAST: ChatScenario = {
  title: "The harbour lease",
  situation: "The lease ends in June.",
  language: "English",
  rounds: 2,
  topics: [{ id: "term", question: "How long is the lease?", options: { short: "Two years", long: "Ten years" } }],
  actors: [role("Port", "Never say this: berth 7741."), role("Ferry", "Diesel has doubled.")],
};

const textOf = (messages: readonly Message[]): string => messages.map(({ content }) => content).join("\n");

/** The ferry wants two years until it hears of the bank. */
function weigh({ context, text }: Question): number[] {
  return /(support, Ferry|does Ferry)/.test(text) && !(textOf(context) + text).includes("bank")
    ? [0.9, 0.1]
    : [0.2, 0.8];
}

async function chat(name: ChatName, words = "No.", cast = CAST, window = 4096) {
  const model = scriptedModel({ say: ({ prefill = "" }) => `${prefill} ${words}`, weigh });
  const played = await playInMemory(createChatProtocol(name), cast, { model, profile: { window } });
  return { ...played, model, observed: createChatLens(name).observe(played.log) };
}

test("in a plain chat an actor has only its own brief, and hears the others word for word", async () => {
  const { model, observed } = await chat("plain", "The bank insists.");
  const ferrys = model.said.map(({ messages }) => textOf(messages)).filter((text) => text.includes("You are Ferry"));
  expect(ferrys).toHaveLength(2);
  expect(ferrys.join()).not.toContain("7741");
  expect(ferrys[0]).toContain("Port: The bank insists.");
  expect(observed.positions.filter(({ actor }) => actor === "Ferry").map(({ held }) => held)).toEqual([
    "short",
    "long",
    "long",
  ]);
  expect(observed.speeches.map(({ actor, option }) => `${actor} ${option}`)).toEqual([
    "Port long",
    "Ferry short",
    "Ferry long",
    "Port long",
  ]);
  expect(observed.result).toEqual({ label: "full agreement", choices: { term: "long" }, holdouts: [] });
});

test("masks gives one context every brief, and keeps only the speaker's own words", async () => {
  const { model, observed } = await chat("masks", "I object.\nFerry: So do I.");
  expect(new Set(model.said.map(({ messages }) => messages[0]?.content)).size).toBe(1);
  expect(model.said[0]?.messages[0]?.content).toMatch(/7741.*Diesel/s);
  expect(observed.speeches[0]).toMatchObject({ actor: "Port", text: "I object." });
});

test("alone, nobody speaks", async () => {
  const { model, observed } = await chat("alone");
  expect(model.said).toEqual([]);
  expect(observed.result).toEqual({ label: "no full agreement", choices: {}, holdouts: ["Port", "Ferry"] });
});

test.each(["plain", "masks"] as const)("%s keeps within the window, with what bears on the topic", async (name) => {
  const brief = [
    ...Array.from({ length: 300 }, (_, at) => `Gull number ${at} is noisy.`),
    "A long lease pays for the quay.",
  ];
  const cast = { ...CAST, rounds: 30, actors: [role("Port", ...brief), role("Ferry", ...brief)] };
  const { model } = await chat(name, "word ".repeat(50), cast, 2048);
  for (const { messages, maxTokens } of model.said) {
    expect(estimateTokens(textOf(messages)) + maxTokens).toBeLessThan(2048);
    expect(textOf(messages)).toContain("pays for the quay");
  }
  expect(textOf(model.said.at(-1)?.messages ?? [])).toContain("Earlier remarks are left out");
});

test("a probe is heard like any speech, and leaves no trace", async () => {
  const { log } = await chat("plain");
  const view = createViews(createChatProtocol("plain"), log)("Ferry");
  const { profiles } = settingsFor({ model: scriptedModel() });
  const voice = { profile: profiles.scripted, weigh: async (_purpose, questions) => questions.map(weigh) } as Voice;
  const held = async (...texts: string[]) => {
    const remarks = texts.map((text) => ({ speaker: "Port", option: "long", text }));
    const standing = await createChatLens("plain").probe?.({ actor: "Ferry", topic: "term", remarks }, view, {
      voice,
      random: () => 0,
      silent: true,
    });
    return standing?.held;
  };
  expect([await held("The bank insists."), await held()]).toEqual(["long", "short"]);
});

test("news reaches those whom it is for, in its round, and an actor alone before it decides", async () => {
  const cast = { ...CAST, news: [{ topic: "term", round: 2, to: ["Ferry"], text: "The bank has called." }] };
  const { model, log } = await chat("plain", "No.", cast);
  expect(model.said.map(({ messages }) => textOf(messages).includes("bank"))).toEqual([false, false, true, false]);
  expect(JSON.stringify(createViews(createChatProtocol("plain"), log)("Port").meeting)).not.toContain("bank");
  expect((await chat("alone", "No.", cast)).observed.result?.choices).toEqual({ term: "long" });
});

test("every speech and poll reminds an actor of what it came for, and of nobody else's wish", async () => {
  const port = { ...role("Port"), worth: { term: { short: 0, long: 9 } } };
  const { model } = await chat("plain", "No.", { ...CAST, actors: [port, role("Ferry")] });
  const tasks = [
    ...model.said.map(({ messages }) => messages.at(-1)?.content ?? ""),
    ...model.weighed.map(({ text }) => text),
  ];
  const reminded = tasks.filter((task) => task.includes("You came wanting ten years."));
  expect(reminded).toEqual(tasks.filter((task) => /(turn|support), Port/.test(task)));
  expect(reminded).toHaveLength(8);
});
