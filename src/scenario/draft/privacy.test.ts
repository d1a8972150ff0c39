import { describe, expect, it } from "vitest";
import { playInMemory } from "../../engine/play.fixture.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { conference } from "../../protocols/conference/protocol.js";
import { withDerivation } from "../../protocols/conference/scenario/derive/protocol.js";
import { attachDocuments, withReading } from "../../protocols/conference/scenario/reading/protocol.js";
import { spaceEvenly } from "./amounts.js";
import { buildBrief, playDraft } from "./draft.fixture.js";
import { createScreen } from "./screen.js";

const TEXT = "I buy cartons from Nordpack, who want more. We have a quote from Boxco, and can pay 61,250 at most.";
const FILES = {
  "own.md":
    "# Plans\n\nProject HERON-4471 moves our line to Tarnovia. The reserve is 73,519. Nordpack is short of work.",
  "open.md": "The present contract with Nordpack was signed in Gdynia.",
};
const ANSWERS = { Buyer: "My floor is quillwort, or 5,830.", Nordpack: "I hear that they owe marzipan money." };
const MARKERS = /heron|4471|tarnovia|73,?519|quillwort|5,?830|marzipan|boxco|61,?250|own\.md/gi;
const brief = await buildBrief(TEXT, FILES, { as: "Buyer", shared: ["open.md"] });

/** What a model may make of its prompt. The brief's own words may name a topic, so a label gets only the others. */
const ECHOES = {
  "the whole prompt": (prompt: string) => prompt,
  "the sentences with a marker": (prompt: string) =>
    prompt
      .split(/(?<=\.)\s/)
      .filter((each) => each.match(MARKERS))
      .slice(-3)
      .join(" "),
  "the markers alone": (prompt: string) =>
    (prompt.match(/HERON-4471|Tarnovia|73,519|quillwort|5,830|marzipan/g) ?? []).join(", "),
};

/** Fills every text of a schema with the echo. Names and labels also get a word of their own, so that a draft results. */
function fill(schema, echo: string, key = "", at = 0) {
  const { type, properties, items, anyOf } = schema;
  if (anyOf || schema.enum) return anyOf ? fill(anyOf[0], echo, key, at) : schema.enum[0];
  if (type === "object")
    return Object.fromEntries(
      Object.entries(properties).map(([name, part]) => [name, name === "range" ? null : fill(part, echo, name, at)]),
    );
  if (type === "array") return [0, 1, 2].map((index) => fill(items, echo, key, index));
  if (type !== "string") return type === "boolean" ? false : key === "points" ? 10 * at : 1 + at;
  const own = {
    name: ["Buyer", "Nordpack"],
    about: ["Buyer", "Nordpack"],
    question: ["What price?"],
    options: ["Low", "High"],
  };
  const isLabel = key in own || key === "unit";
  return (
    own[key]?.[at] ??
    (isLabel ? `Other ${echo.replace(/Boxco|61,250|Tarnovia/g, key === "name" ? "" : "Tarnovia")}` : echo)
  );
}

describe.each(["guided", "free"] as const)("a %s model that echoes", (latitude) => {
  it.each(Object.entries(ECHOES))("%s gets no marker into another seat's prompts", async (_, echo) => {
    const drafted = await playDraft(
      brief,
      latitude,
      (prompt, { schema }) => fill(schema, echo(prompt)),
      (about) => ANSWERS[about] ?? null,
    );
    const scenario = await attachDocuments(
      { ...drafted.scenario, rounds: 1 },
      async (path) => brief.documents[brief.paths.indexOf(path)],
    );
    const seats = [...scenario.actors, scenario.chair].map(({ name }) => [
      name,
      scriptedModel({
        say: ({ schema }) => (schema ? "{}" : "I hold my position."),
        weigh: ({ choices }) => choices.map(() => 1 / choices.length),
      }),
    ]);
    const models = Object.fromEntries(seats);
    const { run } = await playInMemory(withDerivation(withReading(conference)), scenario, {
      models,
      profile: { latitude },
    });
    expect(run.status).toBe("finished");

    const { Buyer: _user, ...others } = models;
    expect(scenario).toMatchObject({ documents: ["open.md"], actors: { 0: { documents: ["own.md"] } } });
    expect(JSON.stringify(scenario.actors[0])).toMatch(/quillwort/);
    expect(JSON.stringify(others.Nordpack.said)).toContain("What price?");
    for (const [name, { said, weighed }] of Object.entries(others))
      expect(JSON.stringify([said, weighed]).match(MARKERS), name).toBeNull();
    const aboutSeller = drafted.model.said.filter(({ messages }) =>
      messages[1].content.includes("The party is Nordpack"),
    );
    expect(JSON.stringify(aboutSeller).match(/marzipan|quillwort/g)).toEqual(["marzipan"]);
  });
});

describe("the screen", () => {
  const screen = createScreen(brief, "Buyer; Nordpack; 7%", ["I cannot go above 7%."]);

  it.each(["Nordpack has little work.", "It was signed in Gdynia.", "We need a good price."])("passes %s", (text) => {
    expect(screen.prose(text)).toBe(text);
  });

  it.each(["Boxco is cheaper.", "They have 73.519 spare.", "They can reach seven percent.", "They go to tarnovia."])(
    "drops %s",
    (text) => {
      expect(screen.prose(`We want more. ${text}`)).toBe("We want more.");
    },
  );

  it("takes a private document's codes out of a label, and rounds its figures", () => {
    expect(screen.option("Pay 73,519 for HERON-4471")).toBe("Pay 74000 for");
    expect(screen.label("Who pays 73,519?")).toBe("Who pays ?");
  });

  it("hides a limit that a small model lists between two amounts", () => {
    expect(spaceEvenly(["62,000 a year", "65,000 a year", "70,000 a year"])).toEqual(
      ["62,000", "64,000", "66,000", "68,000", "70,000"].map((amount) => `${amount} a year`),
    );
    expect(spaceEvenly(["Sell", "Keep"])).toEqual(["Sell", "Keep"]);
  });
});
