import { describe, expect, it } from "vitest";
import type { SayRequest } from "../../../../core/model.js";
import { parseDocument } from "../../../../documents/read.js";
import { playInMemory, type Setup } from "../../../../engine/play.fixture.js";
import { scriptedModel } from "../../../../models/scripted.fixture.js";
import { conference } from "../../protocol.js";
import { conferenceSchema } from "../../schema.js";
import { withDerivation } from "../derive/protocol.js";
import { attachDocuments, withReading } from "./protocol.js";

const SHARED = "A lease of ten years pays for the new quay.";
const OWN = "A lease of two years lets the ferry leave for Holm.";
const filler = Array.from(
  { length: 400 },
  (_, index) => `Bollard ${index} was painted green last spring by contractors.`,
).join("\n\n");
const FILES = new Map([
  ["lease.md", `# Upkeep\n${filler}\n# Term\n${SHARED}`],
  ["board.md", `# Options\n${OWN} The code is ZEBRA.`],
]);

const authored = conferenceSchema.parse({
  title: "Lease",
  situation: "The lease ends in June.",
  rounds: 2,
  documents: ["lease.md"],
  topics: [{ id: "term", question: "How long is the lease?", options: { short: "Two years", long: "Ten years" } }],
  actors: [
    { name: "Port", stance: "Rebuild.", positions: { term: "long" }, concerns: [] },
    {
      name: "Ferry",
      stance: "Stay free.",
      positions: { term: "short" },
      concerns: [],
      documents: ["board.md"],
      secrets: ["We hold option 9152."],
    },
  ],
});

/** Draws what the documents say for its side, or else what `invented` says. */
function reader(invented?: string) {
  return scriptedModel({
    weigh: ({ choices }) => choices.map(() => 1 / choices.length),
    say({ messages, schema, prefill = "" }: SayRequest) {
      const prompt = messages.map(({ content }) => content).join("\n");
      if (!prompt.includes("From the documents") || JSON.stringify(schema ?? {}).includes("notes")) return "";
      const ferry = prompt.includes("You are Ferry");
      const fact = invented ?? [ferry ? OWN : SHARED].find((each) => prompt.includes(each));
      if (!schema) return `${prefill} ${fact ?? ""}`;
      return JSON.stringify({
        concerns: fact ? [{ side: "for", option: ferry ? "short" : "long", quotation: fact, text: fact }] : [],
      });
    },
  });
}

async function played(setup: Setup, written = authored) {
  const scenario = await attachDocuments(written, (path) => parseDocument(path, FILES.get(path) ?? ""));
  const result = await playInMemory(withDerivation(withReading(conference)), scenario, setup);
  return { ...result, completed: result.log.findLast((event) => event.type === "completed")?.scenario };
}

describe.each(["guided", "free"] as const)("a conference's documents, read by a %s model", (latitude) => {
  it("become concerns that cite their passage, and leave the completed scenario", async () => {
    const { run, completed, log, calls } = await played({ model: reader(), profile: { latitude } });
    expect(run.status).toBe("finished");
    expect(completed?.actors.map(({ concerns }) => concerns)).toEqual([
      [{ topic: "term", for: "long", text: SHARED, cites: "lease.md, under “Term”", secret: false }],
      [{ topic: "term", for: "short", text: OWN, cites: "board.md, under “Options”", secret: true }],
    ]);
    expect(JSON.stringify(completed)).not.toMatch(/"documents"|"attached"/);
    // A guided actor's concern is voiced by code. A free actor finds it in its brief.
    const spoken = JSON.stringify(log.filter(({ type }) => type === "spoke"));
    if (latitude === "guided") expect(spoken).toContain('"cites":"lease.md, under “Term”"');
    else expect(JSON.stringify(calls)).toContain(`${SHARED} (lease.md, under “Term”)`);
  });

  it("reach only the actors that may see them, and are never read beside a secret", async () => {
    const { calls } = await played({ model: reader(), profile: { latitude } });
    const readersOf = (words: string) =>
      new Set(calls.filter(({ request }) => JSON.stringify(request).includes(words)).map(({ actor }) => actor));
    expect(readersOf("ZEBRA")).toEqual(new Set(["Ferry"]));
    expect(JSON.stringify(calls.filter(({ purpose }) => purpose === "read documents"))).not.toContain("9152");
  });

  it("give no concern that would say a secret aloud", async () => {
    const secrets = ["We plan to leave for Holm."];
    const actors = authored.actors.map((actor) => (actor.name === "Ferry" ? { ...actor, secrets } : actor));
    const { completed, log } = await played({ model: reader(), profile: { latitude } }, { ...authored, actors });
    expect(completed?.actors.map(({ concerns }) => concerns?.length)).toEqual([1, 0]);
    expect(JSON.stringify(log.filter(({ type }) => type === "spoke"))).not.toContain("Holm");
  });

  it("give no concern that is not in them", async () => {
    const { completed } = await played({
      model: reader("The mayor has promised us a subsidy."),
      profile: { latitude },
    });
    expect(completed?.actors.map(({ concerns }) => concerns)).toEqual([[], []]);
  });
});

it("plays without reading when no actor has a model", async () => {
  const { run, log } = await played({});
  expect(run.status).toBe("finished");
  expect(log.filter(({ type }) => type.startsWith("documents"))).toEqual([]);
});
