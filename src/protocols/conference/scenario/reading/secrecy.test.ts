import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDocument } from "../../../../documents/read.js";
import { playInMemory } from "../../../../engine/play.fixture.js";
import { buildExample } from "../../../../lab/export/training.js";
import { scriptedModel } from "../../../../models/scripted.fixture.js";
import { parseScenario } from "../../../scenario.fixture.js";
import { harbour } from "../../conference.fixture.js";
import { conferenceLens } from "../../lens/lens.js";
import { conference } from "../../protocol.js";
import { withDerivation } from "../derive/protocol.js";
import { scenarioToYaml } from "../write.js";
import { attachDocuments, withReading } from "./protocol.js";

const NAMES = ["Port", "Ferry", "Islanders"];
const PARTS = ["secret", "fallback", "concern", "news", "file", "heading", "passage"];
const marker = (name, part) => `zq1${name.toLowerCase()}${part}`;
const passage = (name) => `Our walk-away rent on the lease is 4,100 a month, says ${marker(name, "passage")}.`;
const protocol = withDerivation(withReading(conference));

function planted(changes = {}) {
  const cards = NAMES.map((name) => [
    name,
    {
      secrets: [`We owe much to ${marker(name, "secret")}.`],
      fallback: `Sell everything to ${marker(name, "fallback")}.`,
      concerns: [{ topic: "term", for: "medium", text: `We fear ${marker(name, "concern")}.`, secret: true }],
      documents: [`${marker(name, "file")}.md`],
    },
  ]);
  const injects = NAMES.map((name) => ({ to: [name], for: "long", text: `A spy saw ${marker(name, "news")}.` }));
  return attachDocuments(harbour({ rounds: 2, injects, ...changes }, Object.fromEntries(cards)), (path) => {
    const name = NAMES.find((each) => path.startsWith(marker(each, "file")));
    return parseDocument(path, `# ${marker(name, "heading")}\n${passage(name)}`);
  });
}

/** Draws a concern from its document. If it `blurts`, it also says one marker that it has ever seen wherever it can. */
function actor(name, blurts) {
  const seen = new Set();
  let count = 0;
  return scriptedModel({
    say({ messages, schema, prefill = "" }) {
      const prompt = JSON.stringify(messages);
      for (const each of prompt.match(/zq\w+/g) ?? []) seen.add(each);
      if (prompt.includes("From the documents") && !JSON.stringify(schema ?? {}).includes("notes")) {
        const concerns = ["short", "long"].map((option) => ({
          side: "for",
          option,
          quotation: passage(name),
          text: passage(name),
        }));
        return schema ? JSON.stringify({ concerns }) : `${prefill} ${passage(name)}`;
      }
      const blurted = (blurts && [...seen][count++ % (seen.size + 1)]) || "";
      const text = `The lease ${blurted} ${Array.from({ length: 20 }, () => `w${count++}`).join(" ")}.`;
      if (!schema) return `${prefill} ${text}`;
      const move = { point: text, newOption: count % 3 ? "" : blurted, changes: ["rent:low"] };
      return JSON.stringify({
        moves: ["argue", "decline", "offer"].map((kind) => ({ kind, ...move })),
        speech: text,
        notes: text,
      });
    },
    weigh: ({ choices }) => choices.map((_, index) => (index === 0 ? 1 : 0)),
  });
}

const training = ({ run, log }) =>
  buildExample({
    run,
    log,
    calls: [],
    observation: conferenceLens.observe(log),
    membership: null,
    privateDocuments: conferenceLens.privateDocuments(log[0].scenario),
  });

test("a marker in any private field or document is in no other actor's prompt, public event or training example", async () => {
  const reached = new Set();
  const talks = fc.record({
    seed: fc.nat(),
    latitude: fc.constantFrom("guided", "free"),
    agenda: fc.constantFrom("in-order", "together"),
    modelled: fc.subarray(NAMES, { minLength: 2 }),
    blurts: fc.boolean(),
    silent: fc.boolean(),
  });
  const property = fc.asyncProperty(talks, async ({ latitude, agenda, modelled, blurts, ...setup }) => {
    const models = Object.fromEntries([...modelled, "Chair"].map((name) => [name, actor(name, blurts)]));
    const played = await playInMemory(protocol, await planted({ agenda }), { ...setup, models, profile: { latitude } });
    expect(played.run.status).toBe("finished");
    for (const [name, { said, weighed }] of Object.entries(models)) {
      for (const [, owner, part] of JSON.stringify([said, weighed]).matchAll(/zq1(port|ferry|islanders)([a-z]+)/gi)) {
        expect(owner).toBe(name.toLowerCase());
        reached.add(part);
      }
    }
    const shared = played.log.filter(({ audience }) => audience === "all" || audience?.length > 1);
    expect(JSON.stringify([shared, training(played)])).not.toMatch(/zq|4,100/i);
  });
  await fc.assert(property, { seed: 16, numRuns: 30 });
  // No prompt shows the name of a lone file. The rest reach their owner, so their absence elsewhere means something.
  expect(reached).toEqual(new Set(PARTS.filter((part) => part !== "file")));
}, 30_000);

test("a stored run whose concerns from private documents are not marked keeps them from then on", async () => {
  const models = Object.fromEntries(NAMES.map((name) => [name, actor(name, false)]));
  const unmarking = {
    ...protocol,
    rule: (...args) =>
      JSON.parse(
        JSON.stringify(protocol.rule(...args), (_, value) => (value?.cites ? { ...value, secret: undefined } : value)),
      ),
  };
  const { log } = await playInMemory(unmarking, await planted(), { models });
  expect(log.findLast(({ type }) => type === "completed").scenario.actors[0].concerns[0]).toEqual({
    topic: "term",
    for: "long",
    text: passage("Port"),
    cites: expect.stringContaining("zq1portfile"),
  });
  expect(JSON.stringify(log.filter(({ audience }) => audience === "all"))).not.toContain("zq");
});

test("a saved scenario whose drawn concerns are not marked voices only those from a document that everyone has", async () => {
  const concern = (cites, secret?) => ({ topic: "term", for: "long", text: "The quay is old.", cites, secret });
  const concerns = [concern("board.md, paragraph 2"), concern("lease.md, paragraph 1"), concern("press.md", false)];
  const saved = harbour({ documents: ["papers/lease.md"] });
  Object.assign(saved.actors[0], { concerns, derived: ["concerns"] });
  const read = await parseScenario(scenarioToYaml(saved), "scenario.yaml");
  expect(read.actors[0].concerns.map(({ secret }) => secret)).toEqual([true, undefined, false]);
});

test.each([passage("Port"), "We stop at 4.1k.", "Sell everything to them, I say.", "My walk-away is forty."])(
  "a training example leaves out %j, though the room heard it",
  async (text) => {
    const played = await playInMemory(protocol, await planted());
    const first = played.log.find(({ type }) => type === "spoke");
    const example = training({
      ...played,
      log: played.log.map((event) => (event === first ? { ...event, text } : event)),
    });
    expect(JSON.stringify(example)).not.toContain(text);
    expect(example.source.withheld).toBe(1);
  },
);
