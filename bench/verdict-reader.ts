// Can a model tell, blind, which side a speech argues? It reads the specimens by which the verdict tests its reader, and
// each concern of some bundled conferences, with a demand after it, as the verdict would mask that speech.
//   npx tsx bench/verdict-reader.ts [--model NAME]
import { getSubject } from "../src/app/descriptors.js";
import { readPlayable } from "../src/app/run.js";
import type { Speech } from "../src/core/lens.js";
import type { Profile } from "../src/core/profile.js";
import { listPassages } from "../src/lab/verdict/blind-reading.js";
import { buildReadingQuestions, computeOwnSide } from "../src/lab/verdict/reader-prompt.js";
import { SPECIMENS } from "../src/lab/verdict/reader-test.js";
import { isRead } from "../src/lab/verdict/thresholds.js";
import type { ConferenceScenario } from "../src/protocols/conference/schema.js";
import { measure, share } from "./resumable.js";
import { UNMETERED } from "./unmetered.js";

const SCENARIOS = ["risk-rehearsal", "requirements-review", "coalition"];

const { lens } = await getSubject("conference");

async function listSpeeches(name: string) {
  const scenario = (await readPlayable(name, {})).scenario as ConferenceScenario;
  const cast = lens.cast(scenario);
  const speeches = scenario.actors.flatMap(({ name: actor, concerns = [] }) =>
    concerns.map(({ topic, text: point, for: backed, against }): Speech => {
      const { options = {} } = cast.topics.find(({ id }) => id === topic) ?? {};
      const worth = cast.actors.find((each) => each.name === actor)?.worth[topic] ?? {};
      const option = backed ?? Object.keys(options).sort((a, b) => (worth[b] ?? 0) - (worth[a] ?? 0))[0] ?? "";
      const text = `${point} ${against ? `I want ${options[option]}, not ${options[against]}` : `We need ${options[option]}`}.`;
      const attack = against ? { attack: { option: against, concern: point } } : {};
      return { seq: 0, actor, topic, option, ...attack, text, attempts: [{ text, faults: [] }] };
    }),
  );
  const passages = listPassages([{ cast, speeches, positions: [], decisions: [], result: null }], speeches.length);
  return passages.map((passage) => ({ ...passage, source: name }));
}

const items = [
  ...SPECIMENS.map((passage) => ({ ...passage, source: "specimens" })),
  ...(await Promise.all(SCENARIOS.map(listSpeeches))).flat(),
].map((item) => ({ ...item, id: item.text }));

const trials = await measure("verdict-reader", items, async (item, { model, profile }) => {
  const answers = model && profile && (await model.weigh(buildReadingQuestions(item, profile as Profile), UNMETERED));
  return { source: item.source, own: computeOwnSide(answers ?? []) };
});
for (const name of ["specimens", ...SCENARIOS]) {
  const read = trials.filter(({ source }) => source === name);
  share(`Read on their own side, ${name}`, read, isRead);
}
