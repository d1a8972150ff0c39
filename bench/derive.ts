// How often does a model derive again the positions that the bundled scenarios' authors wrote?
// npx tsx bench/derive.ts [--model NAME] [--base-url URL] [--keep-concerns] [--home DIR] [SCENARIO...]
// Answers are cached in the store under --home, so an interrupted bench goes on from its last whole actor.
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { modelsFolder } from "../src/app/folders.js";
import type { Model } from "../src/core/model.js";
import { wilson } from "../src/core/wilson.js";
import { createRun } from "../src/engine/create.js";
import { play } from "../src/engine/play.js";
import { openModel, resolveModel } from "../src/models/open.js";
import { conference } from "../src/protocols/conference/protocol.js";
import { withDerivation } from "../src/protocols/conference/scenario/derive/protocol.js";
import type { ConferenceScenario } from "../src/protocols/conference/schema.js";
import { readScenario } from "../src/protocols/scenario.fixture.js";
import { openStore } from "../src/store/open.js";

type Actor = ConferenceScenario["actors"][number];

const CONFERENCES = ["red-team", "requirements-review", "risk-rehearsal", "summit", "supplier"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: "string", default: "local:HuggingFaceTB/SmolLM2-1.7B-Instruct" },
    "base-url": { type: "string" },
    "keep-concerns": { type: "boolean", default: false },
    home: { type: "string", default: join(tmpdir(), "dissensus-bench") },
  },
});

const baseUrl = values["base-url"];
const { name, profile } = await resolveModel(values.model, { baseUrl });
if (!profile) throw new Error("The bench needs a model.");
const settings = { seed: 1, model: name, baseUrl, seats: [], profiles: { [name]: profile } };
const store = await openStore(values.home);
let model: Promise<Model> | undefined;

/** The derivation alone: a conference that is over as soon as it would open. */
const protocol = withDerivation({ ...conference, next: () => [] });

/** An empty list of concerns asks for none to be derived: they come after the positions and cannot change them. */
function stripped({ positions, scores, walkAway, redLines, concerns, ...card }: Actor): Actor {
  return { ...card, concerns: values["keep-concerns"] ? (concerns ?? []) : [] };
}

/** The authored position, or else every option with the best score. None when the author gave the actor no view. */
function authored({ positions, scores }: Actor, topic: string): string[] {
  if (positions?.[topic] !== undefined) return [positions[topic]];
  const worths = Object.entries(scores?.[topic] ?? {});
  const best = worths.filter(([, worth]) => worths.every(([, other]) => worth >= other));
  return best.length < worths.length ? best.map(([option]) => option) : [];
}

async function derive(scenario: ConferenceScenario): Promise<Actor[]> {
  const id = await createRun(store, { protocol, scenario, settings, title: scenario.title });
  let actors: Actor[] = [];
  const run = await play({
    store,
    id,
    protocol,
    models() {
      model ??= openModel(name, {
        profile: settings.profiles[name] as NonNullable<typeof profile>,
        baseUrl,
        folder: modelsFolder(),
      });
      return model;
    },
    onEvent(event) {
      if (event.type === "completed") actors = event.scenario.actors;
    },
  });
  if (run.status !== "finished") throw new Error((run.pause ?? run.failure)?.reason);
  return actors;
}

const items: { right: boolean; doubtful: boolean; chance: number }[] = [];
for (const source of positionals.length > 0 ? positionals : CONFERENCES) {
  const scenario = await readScenario(source);
  if (scenario.protocol !== "conference") continue;
  const derived = await derive({ ...scenario, actors: scenario.actors.map(stripped) });
  for (const [index, actor] of scenario.actors.entries()) {
    for (const { id, options } of scenario.topics) {
      const wanted = authored(actor, id);
      if (wanted.length === 0) continue;
      const got = derived[index]?.positions?.[id] ?? "";
      const doubtful = derived[index]?.doubtful?.includes(`positions.${id}`) ?? false;
      items.push({ right: wanted.includes(got), doubtful, chance: wanted.length / Object.keys(options).length });
      const verdict = wanted.includes(got) ? "right" : `MISS, authored ${wanted.join(" or ")}`;
      console.log(`${source}, ${actor.name}, ${id}: ${got} (${verdict}${doubtful ? "; doubtful" : ""})`);
    }
  }
}

const percent = (share: number): string => `${Math.round(100 * share)}%`;
function line(label: string, among: typeof items, counted: "right" | "doubtful"): string {
  const count = among.filter((item) => item[counted]).length;
  if (among.length === 0) return `${label}: 0 of 0`;
  const { low, high } = wilson(count, among.length);
  return `${label}: ${count} of ${among.length} (${percent(count / among.length)}; 95% interval ${percent(low)} to ${percent(high)})`;
}

const hits = items.filter(({ right }) => right);
const misses = items.filter(({ right }) => !right);
const unmarked = items.filter(({ doubtful }) => !doubtful);
console.log(
  `\n${name}, ${values["keep-concerns"] ? "with the authored concerns" : "from stance and statements alone"}`,
);
console.log(line("Right", items, "right"));
console.log(`Right by chance: ${percent(items.reduce((sum, { chance }) => sum + chance, 0) / items.length)}`);
console.log(line("Misses marked doubtful", misses, "doubtful"));
console.log(line("Hits marked doubtful", hits, "doubtful"));
console.log(line("Right, of those not marked", unmarked, "right"));

await (await model)?.close();
await store.close();
