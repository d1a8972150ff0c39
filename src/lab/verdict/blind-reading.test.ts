import { expect, test } from "vitest";
import { fluentModel, harbour, playHarbour } from "../../protocols/conference/conference.fixture.js";
import { conferenceLens } from "../../protocols/conference/lens/lens.js";
import { listPassages } from "./blind-reading.js";

test("a speech is read against the option that it attacks, and otherwise against its speaker's worst", async () => {
  const scores = { term: { long: 9, medium: 5, short: 0 } };
  const concerns = [{ topic: "term", against: "medium", text: "No bank lends on five years." }];
  const scenario = harbour({}, { Port: { scores, concerns, positions: { term: "long" } } });
  const seen = conferenceLens.observe((await playHarbour(scenario, { model: fluentModel() })).log);
  const attack = seen.speeches.find(({ actor, attacks }) => actor === "Port" && attacks);
  const readAgainst = (speech) => listPassages([{ ...seen, speeches: [speech] }], 1)[0].other;
  const { medium, short } = seen.cast.topics[0].options;
  expect([readAgainst(attack), readAgainst({ ...attack, attacks: undefined })]).toEqual([medium, short]);
});
