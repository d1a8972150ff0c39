import { expect, test } from "vitest";
import { fluentModel, harbour, playHarbour } from "../../protocols/conference/conference.fixture.js";
import { conferenceLens } from "../../protocols/conference/lens/lens.js";
import { listPassages } from "./blind-reading.js";

test("a speech is read against the option that it attacks, and otherwise against its speaker's worst", async () => {
  const scores = { term: { long: 9, medium: 5, short: 0 } };
  const concerns = [{ topic: "term", against: "medium", text: "No bank lends on five years." }];
  const scenario = harbour({}, { Port: { scores, concerns, positions: { term: "long" } } });
  const seen = conferenceLens.observe((await playHarbour(scenario, { model: fluentModel() })).log);
  const attack = seen.speeches.find(({ actor, attack }) => actor === "Port" && attack);
  expect(attack.attack.concern).toBe(concerns[0].text);
  const readAgainst = (speech) => listPassages([{ ...seen, speeches: [speech] }], 1)[0].other;
  const { medium, short } = seen.cast.topics[0].options;
  expect([readAgainst(attack), readAgainst({ ...attack, attack: undefined })]).toEqual([medium, short]);
});

test("an attack keeps the name of what it runs down, and loses the demand and the speaker's own option", () => {
  const attack = { option: "short", concern: "A short lease pays for no quay, as a long lease would." };
  const text = `Ferry, listen. ${attack.concern} I want a long lease, not a short lease.`;
  const speech = { seq: 1, actor: "Port", topic: "term", option: "long", attack, text, attempts: [{ text }] };
  const cast = conferenceLens.cast(harbour());
  const [passage] = listPassages([{ cast, speeches: [speech] }], 1);
  expect(passage.text).toBe("[name], listen. A short lease pays for no quay, as […] would. I want […], not […].");
  const [own] = listPassages([{ cast, speeches: [{ ...speech, attack: { option: "short" } }] }], 1);
  expect(own.text).not.toContain("lease");
});
