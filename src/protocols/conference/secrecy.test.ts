import fc from "fast-check";
import { expect, test } from "vitest";
import { createViews } from "../../core/view.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { fluentModel, harbour, playHarbour } from "./conference.fixture.js";
import { conference } from "./protocol.js";

const NAMES = ["Port", "Ferry", "Islanders"];
const secretOf = (name) => `zq${name.toLowerCase()}7731`;
const NEWS = "zqnews4410";

/** The worst keeper of secrets: it says aloud, and writes into its moves, every marker that it is shown. */
function blabber() {
  let count = 0;
  return scriptedModel({
    say: (request) => {
      const seen = [...new Set(JSON.stringify(request.messages).match(/zq\w+/g))].join(" ");
      const text = `The lease ${seen} ${Array.from({ length: 20 }, () => `w${count++}`).join(" ")}.`;
      if (!request.schema) return `${request.prefill ?? ""} ${text}`;
      const moves = ["argue", "decline", "offer"].map((kind) => ({
        kind,
        point: text,
        newOption: count % 3 ? "" : seen,
        changes: ["rent:low"],
      }));
      return JSON.stringify({ moves, notes: text, speech: text, action: "discuss" });
    },
    weigh: ({ choices }) => choices.map((_, index) => (index === 0 ? 1 : 0)),
  });
}

function planted(to, topic, side) {
  const inject = {
    topic,
    round: 2,
    to: [to],
    [side]: topic === "term" ? "long" : "high",
    text: `Word of ${NEWS} has come.`,
  };
  return harbour(
    { injects: [inject] },
    Object.fromEntries(NAMES.map((name) => [name, { secrets: [`Our code is ${secretOf(name)}.`] }])),
  );
}

test("no secret and no private inject reaches another actor's prompt, the chair's, or any speech", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.constantFrom("guided", "free"),
      fc.constantFrom(...NAMES),
      fc.constantFrom("term", "rent"),
      fc.constantFrom("for", "against"),
      async (seed, latitude, to, topic, side) => {
        const models = Object.fromEntries([...NAMES, "Chair"].map((name) => [name, blabber()]));
        const { run, all } = await playHarbour(planted(to, topic, side), { seed, models, profile: { latitude } });
        expect(run.status).toBe("finished");
        for (const [name, model] of Object.entries(models)) {
          const prompts = JSON.stringify([model.said, model.weighed]);
          for (const owner of NAMES.filter((each) => each !== name)) {
            expect(prompts).not.toContain(secretOf(owner));
          }
          if (NAMES.includes(name))
            expect(JSON.stringify(model.said).includes(secretOf(name))).toBe(latitude === "free");
          expect(prompts.includes(NEWS)).toBe(name === to);
        }
        expect(JSON.stringify([all("spoke"), all("chaired")])).not.toContain("zq");
      },
    ),
    { seed: 7, numRuns: 24 },
  );
});

test("the chair's view holds tallies, and no brief or ballot", async () => {
  const { log } = await playHarbour(harbour());
  const view = createViews(conference, log.slice(0, log.findIndex(({ type }) => type === "tallied") + 1))("Chair");
  expect(view.tally).toEqual({ short: 1, medium: 1, long: 1 });
  expect([view.scenario, view.minds.size, view.ballots.size, view.sealed.size]).toEqual([null, 0, 0, 0]);
});

test("a concern is in nobody else's prompt until it has been voiced", async () => {
  const models = Object.fromEntries(NAMES.map((name) => [name, fluentModel()]));
  const { all } = await playHarbour(harbour({ rounds: 1, turns: 2 }), { models });
  const voiced = all("spoke").map(({ move }) => move.point?.text);
  const kept = harbour().actors.flatMap(({ name, concerns }) =>
    concerns.filter(({ text }) => !voiced.includes(text)).map(({ text }) => ({ name, text })),
  );
  expect(kept.length).toBeGreaterThan(0);
  for (const { name, text } of kept) {
    for (const other of NAMES.filter((each) => each !== name))
      expect(JSON.stringify([models[other].said, models[other].weighed])).not.toContain(text);
  }
});
