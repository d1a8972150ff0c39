import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { asAuthored } from "../../protocols/conference/scenario/write.js";
import { parseScenario } from "../../protocols/scenario.fixture.js";
import { bundledText } from "../../scenario/read.js";
import { type EditedScenario, type EditedTopic, removeOption, removeTopic, renameActor } from "./scenario.js";

async function editable(name: string): Promise<EditedScenario> {
  const text = await bundledText(name);
  return { ...asAuthored(parseScenario(text, name) as never), variants: parse(text).variants } as EditedScenario;
}

/** Throws if the edit has left anything that refers to what is gone. */
function edited(scenario: EditedScenario, edit: (copy: EditedScenario) => void): EditedScenario {
  const copy = structuredClone(scenario);
  edit(copy);
  parseScenario(JSON.stringify(copy), "edited.json");
  return copy;
}

describe.each(["summit", "supplier", "risk-rehearsal", "red-team", "requirements-review"])("an edit of %s", (name) => {
  it("renames any actor wherever it is named", async () => {
    const scenario = await editable(name);
    for (const [at, actor] of scenario.actors.entries()) {
      const copy = edited(scenario, (each) => renameActor(each, actor.name, "Newcomer"));
      expect(copy.actors[at]).toMatchObject({ name: "Newcomer", stance: actor.stance });
      expect(JSON.stringify(copy)).not.toContain(JSON.stringify(actor.name));
    }
  });

  it("removes any actor, topic or option, and what depends on it", async () => {
    const scenario = await editable(name);
    const { actors, topics } = scenario;
    for (const actor of actors.length > 2 ? actors : []) {
      expect(edited(scenario, (copy) => renameActor(copy, actor.name, null)).actors).toHaveLength(actors.length - 1);
    }
    for (const [at, { id, options = {} }] of topics.entries()) {
      expect(edited(scenario, (copy) => removeTopic(copy, id)).topics).toEqual(topics.toSpliced(at, 1));
      const ids = Object.keys(options);
      for (const option of ids.length > 2 ? ids : []) {
        const copy = edited(scenario, (each) => removeOption(each, each.topics[at] as EditedTopic, option));
        expect(Object.keys(copy.topics[at]?.options ?? {})).toEqual(ids.filter((each) => each !== option));
      }
    }
  });
});

it("carries edits into a variant that puts its changes under names", async () => {
  const scenario = await editable("red-team");
  const [{ name }, { id }] = [scenario.actors[2], scenario.topics[0]];
  scenario.variants = {
    calm: { actors: { [name]: { stance: "Calm." } }, topics: { [id]: { closed: true } } },
  } as never;
  const renamed = edited(scenario, (copy) => renameActor(copy, name, "Newcomer"));
  expect(renamed.variants?.calm?.actors).toEqual({ Newcomer: { stance: "Calm." } });
  expect(edited(scenario, (copy) => removeTopic(copy, id)).variants?.calm?.topics).toEqual({});
});
