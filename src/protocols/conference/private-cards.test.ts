import fc from "fast-check";
import { expect, test } from "vitest";
import { fluentModel, harbour, playHarbour } from "./conference.fixture.js";

const NAMES = ["Port", "Ferry", "Islanders"];

test("a card's style, statements, fallback, scores and limit reach no other actor's prompt, nor the chair's", async () => {
  const markersOf = (name: string) => new RegExp(`zq${name}|\\b7,?3${NAMES.indexOf(name)},?\\d{3}\\b`);
  const card = (name: string, at: number) => ({
    style: `Speaks like zq${name}style.`,
    statements: [{ text: `We said zq${name}words.`, source: `zq${name}minutes` }],
    fallback: `Go to zq${name}fallback.`,
    scores: { term: { [["long", "short", "medium"][at]]: 730_500 + 1000 * at }, rent: { low: 730_100 + 1000 * at } },
    walkAway: 730_050 + 1000 * at,
  });
  const cards = Object.fromEntries(NAMES.map((name, at) => [name, card(name, at)]));
  const draws = [fc.nat(), fc.constantFrom("guided", "free"), fc.constantFrom("in-order", "together")] as const;
  const property = fc.asyncProperty(...draws, async (seed, latitude, agenda) => {
    const models = Object.fromEntries([...NAMES, "Chair"].map((name) => [name, fluentModel()]));
    await playHarbour(harbour({ agenda }, cards), { seed, models, profile: { latitude } });
    for (const [name, model] of Object.entries(models)) {
      const prompts = JSON.stringify([model.said, model.weighed]);
      expect(NAMES.filter((owner) => markersOf(owner).test(prompts))).toEqual(name === "Chair" ? [] : [name]);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 8 });
});
