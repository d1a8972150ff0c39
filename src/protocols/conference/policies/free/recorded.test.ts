// The replies in recorded/ were written by a large model, answered through a relay, in the order in which each seat gave them.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scriptedModel } from "../../../../models/scripted.fixture.js";
import { parseScenario } from "../../../scenario.fixture.js";
import { playHarbour } from "../../conference.fixture.js";
import { FREE } from "../../free.fixture.js";
import { filesOf } from "../../report/record.fixture.js";
import { listMoves } from "../../rules/events.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

async function replay(name, folder) {
  const lines = read(`recorded/${name}.jsonl`)
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const seats = [...new Set(lines.map(({ seat }) => seat))];
  const models = seats.map((seat) => {
    const replies = lines.filter((line) => line.seat === seat).map(({ reply }) => JSON.stringify(reply));
    return [
      seat,
      scriptedModel({ say: () => replies.shift(), weigh: ({ choices }) => choices.map((_, at) => Number(at === 0)) }),
    ];
  });
  const scenario = parseScenario(read(`../../../../../${folder}/${name}.yaml`), `${name}.yaml`);
  return playHarbour(scenario, { models: Object.fromEntries(models), profile: FREE, seed: 1 });
}

test("a price negotiation ends in the deal that was haggled, with nothing overridden", async () => {
  const { run, all, log } = await replay("cartons", "scenarios");
  expect(run.outcome.deal).toEqual({ price: 45, term: 36, stock: "depot" });
  expect(all("overridden")).toEqual([]);
  const { transcript, resolution, privateTranscript } = filesOf({ log });
  expect(privateTranscript).toContain("I would have signed at 46");
  expect(transcript + resolution).not.toMatch(/49 cents|in March/);
});

test("where no deal is possible, the chair sees each party alone and closes without one", async () => {
  const { run, all, log } = await replay("archive", "bench/chat-window");
  expect([run.status, run.outcome.deal]).toEqual(["finished", null]);
  expect(all("chaired").flatMap(({ move }) => move.members ?? [])).toEqual(["Daughter", "Librarian", "Son"]);
  expect(
    all("spoke")
      .flatMap(listMoves)
      .map(({ kind }) => kind),
  ).toEqual(expect.arrayContaining(["ask", "answer", "offer"]));
  // "My brother could have much of my half" shares one word with her secret, and gives nothing away.
  expect(all("overridden")).toEqual([]);
  expect(filesOf({ log }).transcript).not.toContain("sound as though I begged");
});
