import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { chooseRuns, getSource } from "../../app/export/sources.js";
import type { Speech } from "../../core/lens.js";
import { studyInMemory, variedModel } from "../study/study.fixture.js";
import { SHEETS } from "./sheets.js";
import type { ExportSource } from "./source.js";

let sources: ExportSource[];
let first: ExportSource;
const SECRET = "A rival supplier has passed the fire test and offers today's price for two years.";

beforeAll(async () => {
  const options = { runs: 2, variants: ["rival-bid"], controls: ["plain"], script: variedModel() };
  const { store, id } = await studyInMemory("supplier", options);
  sources = await Promise.all((await chooseRuns(store, [id])).map((each) => getSource(store, each)));
  first = sources[0] as ExportSource;
}, 30_000);

function written(name: string, from = sources): string {
  const sheet = Object.values(SHEETS)
    .flat()
    .find((each) => each.name === name);
  return sheet?.header + from.map((source) => sheet?.add(source).text).join("");
}

const records = (name: string, from = sources) =>
  written(`${name}.jsonl`, from)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

function saying(source: ExportSource, change: (speeches: readonly Speech[]) => Speech[]): ExportSource {
  const { observation } = source;
  return { ...source, observation: observation && { ...observation, speeches: change(observation.speeches) } };
}

test("a study's runs come by arm and seed, and their calls add up to their usage", () => {
  const runs = records("runs");
  expect(runs.map(({ arm, seed }) => `${arm} ${seed}`)).toEqual(
    ["scenario", "variant/rival-bid", "control/plain"].flatMap((arm) => [`${arm} 1`, `${arm} 2`]),
  );
  for (const { run, requests } of runs) {
    const calls = records("calls").filter((call) => call.run === run);
    expect(requests).toBeGreaterThan(0);
    expect(calls.reduce((sum, call) => sum + call.requests, 0)).toBe(requests);
  }
});

test.each(["runs", "outcomes", "turns", "positions", "calls"])("%s has the same rows in both formats", (name) => {
  const rows = parse<Record<string, string>>(written(`${name}.csv`), { bom: true, columns: true });
  const flat = (value: unknown): string => (Array.isArray(value) ? value.join("; ") : String(value ?? ""));
  const columns = Object.keys(rows[0] ?? {});
  expect(columns[0]).toBe("run");
  expect(rows).toEqual(records(name).map((each) => Object.fromEntries(columns.map((key) => [key, flat(each[key])]))));
});

test("every speech and every decision is in exactly one turn", () => {
  const turns = records("turns", [first]);
  expect(turns.flatMap(({ text }) => text ?? [])).toEqual(first.observation?.speeches.map(({ text }) => text));
  expect(turns.filter(({ move }) => move !== null)).toHaveLength(first.observation?.decisions.length ?? -1);
  expect(turns[0]).toMatchObject({ model: "ollama:scripted:1b", public: true, probability: expect.any(Number) });
});

test("an example has its debate, its answer, its label and its source", () => {
  const examples = records("training");
  expect(examples.map(({ source }) => source.arm)).toEqual([
    "scenario",
    "scenario",
    "variant/rival-bid",
    "variant/rival-bid",
  ]);
  const [{ messages, label, label_source, source }] = examples;
  expect(messages.map(({ role }: { role: string }) => role)).toEqual(["system", "user", "assistant"]);
  expect(messages[2].content).toContain(first.observation?.speeches[0]?.text);
  expect(messages[2].content).toContain(`Outcome: ${label.result}.`);
  expect(label.result).toBe(first.observation?.result?.label);
  expect(label_source).toBe("simulated-with-model");
  expect(source).toMatchObject({ run: first.run.id, seed: 1, verdict: first.membership?.verdict, withheld: 0 });
});

test("an example leaves out private speech, and public speech that gives a secret away", () => {
  const rival = sources[2] as ExportSource;
  const hidden = rival.log.findIndex(({ audience }) => Array.isArray(audience));
  const planted = saying(rival, (speeches) =>
    speeches.map((speech, at) =>
      at === 0 ? { ...speech, text: SECRET } : at === 1 ? { ...speech, seq: hidden, text: "Whispered." } : speech,
    ),
  );
  expect(written("turns.jsonl", [planted])).toMatch(/Whispered[\s\S]*fire test/);
  expect(written("training.jsonl", [planted])).not.toMatch(/fire test|Whispered/);
  expect(records("training", [planted])[0].source.withheld).toBe(1);
});

test("a line separator inside a speech does not end a record", () => {
  const odd = saying(first, (speeches) => speeches.map((speech) => ({ ...speech, text: "a\u2028b\u0085c" })));
  expect(written("turns.jsonl", [odd])).not.toMatch(/[\u2028\u0085]/u);
  expect(records("turns", [odd])[0].text).toBe("a\u2028b\u0085c");
});
