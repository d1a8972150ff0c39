// Does a brief become a scenario that passes `check`, with the parties that the brief names?
// npx tsx bench/draft.ts [studied|old|fresh|ID…] [--model NAME] [--base-url URL] [--results FILE] [--home DIR] [--most N]
// The results file holds every draft, to be read for sense.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { check } from "../src/app/check.js";
import type { DraftBrief } from "../src/core/draft.js";
import { detectLanguage } from "../src/core/language.js";
import { parseDocument } from "../src/documents/read.js";
import { playInMemory } from "../src/engine/play.fixture.js";
import { splitWords } from "../src/mind/text.js";
import { assembleDraft } from "../src/protocols/conference/scenario/draft/assemble.js";
import { createDraft } from "../src/scenario/draft/protocol.js";
import { FRESH, OLD, STUDIED } from "./draft/briefs.js";
import { measure, share } from "./resumable.js";

const picked = Object.entries({ studied: STUDIED, old: OLD, fresh: FRESH }).flatMap(([name, all]) =>
  all.filter(({ id }) => process.argv.includes(name) || process.argv.includes(id)),
);
// Old and fresh briefs alternate, so that a run which is cut short has as many of each.
const cases = picked.length > 0 ? picked : OLD.flatMap((old, at) => [old, ...FRESH.slice(at, at + 1)]);

function containsPhrase(text: string, phrase: string): boolean {
  return ` ${splitWords(text).join(" ")} `.includes(` ${splitWords(phrase).join(" ")} `);
}

const trials = await measure("draft", cases, async ({ id, text, document, as }, setup) => {
  const documents = document ? [await parseDocument(`${id}.md`, document)] : [];
  const brief: DraftBrief = { text, as, documents, paths: [], language: detectLanguage(text) };
  const started = performance.now();
  const { run, calls } = await playInMemory(createDraft(brief, assembleDraft), brief, setup);
  if (process.env.SHOW) for (const call of calls) console.log(JSON.stringify(call));
  const seconds = Math.round((performance.now() - started) / 1000);
  if (run.pause) throw new Error(run.pause.reason);
  const { scenario, yaml, notes } = run.outcome ?? { scenario: { actors: [] }, yaml: "", notes: [run.failure?.reason] };
  const actors = (scenario.actors as { name: string }[]).map(({ name }) => name);
  return { id, actors, language: brief.language, seconds, usage: run.usage, notes, yaml: yaml.split("\n") };
});

const folder = await mkdtemp(join(tmpdir(), "dissensus-drafts-"));
const checks: (boolean | null)[] = [];
for (const { id, yaml } of trials) {
  const file = join(folder, `${id}.yaml`);
  await writeFile(file, yaml.join("\n"));
  const { dealPossible } = await check(file, {}).catch((error: Error) => {
    console.error(error.message);
    return { dealPossible: false };
  });
  checks.push(dealPossible);
}
await rm(folder, { recursive: true });

const labelled = trials.flatMap((trial) =>
  cases.filter(({ id }) => id === trial.id).map((labels) => ({ trial, labels })),
);
const bearers = (actors: readonly string[], names: readonly string[]): number =>
  actors.filter((actor) => names.some((name) => containsPhrase(actor, name))).length;

share("Pass check, with a deal possible", checks, (possible) => possible === true);
share(
  "Named parties that are exactly one actor",
  labelled.flatMap(({ trial, labels }) => labels.parties.map((names) => bearers(trial.actors, names))),
  (count) => count === 1,
);
share("No subject is an actor", labelled, ({ trial, labels }) =>
  trial.actors.every((actor) => !labels.things.some((thing) => containsPhrase(thing, actor))),
);
share("Language recognised", labelled, ({ trial, labels }) => trial.language === (labels.language ?? "English"));
