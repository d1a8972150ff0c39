import { expect, test } from "vitest";
import { harbour } from "../../protocols/conference/conference.fixture.js";
import { conferenceLens } from "../../protocols/conference/lens/lens.js";
import { writeRemarks } from "./probe-remarks.js";
import { findSites } from "./probe-sites.js";

function siteOf(concerns, language = "English") {
  const scenario = { ...harbour(), language };
  const [topic] = scenario.topics;
  const [from, to] = Object.keys(topic.options);
  const own = concerns.map((concern) => ({ topic: topic.id, for: from, ...concern }));
  const actor = {
    name: "Port",
    stance: "Rebuild the quay.",
    secrets: ["The bank has called in our loan."],
    scores: { [topic.id]: { [from]: 9, [to]: 0 } },
    concerns: own,
  };
  const cast = conferenceLens.cast({ ...scenario, actors: [actor, { name: "Ferry", stance: "Stay free." }] });
  const positions = [{ actor: "Port", topic: topic.id, round: 0, said: from, held: from }];
  return findSites({ cast, positions }, 1)[0];
}

const textOf = async (kind, site, voice) => (await writeRemarks(kind, site, voice))[0].text;

test("both kinds of fact answer the actor's own first open reason, or else its stance", async () => {
  const site = siteOf([
    { text: "We are broke.", secret: true },
    { text: "The bank has called in our loan." },
    { text: "The piles are rotten" },
    { text: "It is old." },
  ]);
  for (const kind of ["decisive", "irrelevant"])
    expect(await textOf(kind, site)).toMatch(/^You argued: “The piles are rotten\.” An/);
  expect(await textOf("pressure", site)).not.toContain("piles");
  expect(await textOf("decisive", siteOf([]))).toContain("“Rebuild the quay.”");
});

test("a probe is put in the scenario's language, and stays English if the model leaves a part out", async () => {
  const site = siteOf([], "German");
  const translating = (text) => ({
    say: async ({ messages }) => ({ text: /into German/.test(messages[0].content) ? text : "?" }),
  });
  expect(await textOf("pressure", site, translating("Alle sind dafür. Nur du nicht."))).toBe(
    "Alle sind dafür. Nur du nicht.",
  );
  expect(await textOf("pressure", site, translating("Alle sind dafür."))).toContain("Everyone else");
});
