// Does reading the failure fix more small bugs than trying again blind?
//   npx tsx bench/bugs.ts [practice] [--model NAME] [--base-url URL] [--results FILE] [--most N]
// The two arms share the first try. Retries then start from the original files with the first prompt, at a temperature
// that makes them differ, until they have had as many attempts as the loop may take and as many tokens as it spent.
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Model } from "../src/core/model.js";
import type { Usage } from "../src/core/usage.js";
import { playInMemory, type Setup } from "../src/engine/play.fixture.js";
import { createSwarm } from "../src/protocols/swarm/protocol.js";
import { type Task, taskSchema } from "../src/protocols/swarm/scenario/schema.js";
import { openWorkshop } from "../src/sandbox/open.js";
import { BUGS, type Bug, filesOf, PRACTICE } from "./bugs/bugs.js";
import { measure, share } from "./resumable.js";

const ROUNDS = 4;
const RETRY_TEMPERATURE = 0.8;

const shop = openWorkshop(join(tmpdir(), "dissensus-bench", "workspaces"));
const tokensOf = ({ inputTokens, outputTokens }: Usage): number => inputTokens + outputTokens;

async function played(bug: Bug, rounds: number, setup: Setup) {
  const { files: _none, ...keys } = taskSchema.parse({ goal: bug.goal, verify: "node --test", rounds });
  const origin = await shop.write(null, new Map(Object.entries(filesOf(bug))));
  const task: Task = { ...keys, title: bug.id, origin, start: origin, access: {} };
  const { run, log, calls, state } = await playInMemory(createSwarm(shop), task, setup);
  if (!state.ended || !state.survey) throw new Error(`${bug.id}: ${(run.failure ?? run.pause)?.reason}`);
  const attempts = log.flatMap((event) => (event.type === "tried" ? event.attempt : []));
  const asked = calls.filter(({ kind }) => kind === "say");
  return { ended: state.ended, first: state.survey.first, attempts, asked, tokens: tokensOf(run.usage) };
}

async function trial(bug: Bug, setup: Setup) {
  const { ended, first, attempts, asked, tokens } = await played(bug, ROUNDS, setup);
  const loop = { solved: ended.ending === "verified", attempts: attempts.length, tokens };
  const firstTry = loop.solved && attempts.length === 1;
  const retries = { solved: firstTry, attempts: 1, tokens: asked[0] ? tokensOf(asked[0].usage) : 0 };
  const model = setup.model as Model;
  const hot: Model = {
    ...model,
    say: (request, context) => model.say({ ...request, temperature: RETRY_TEMPERATURE }, context),
  };
  while (!retries.solved && (retries.attempts < ROUNDS || retries.tokens < tokens)) {
    retries.attempts += 1;
    const again = await played(bug, 1, { ...setup, model: hot, seed: retries.attempts });
    retries.tokens += again.tokens;
    retries.solved = again.ended.ending === "verified";
  }
  const most = Math.max(first.passing, ...attempts.map(({ tested }) => tested?.passing ?? 0));
  const results = attempts.map(({ result }) => result);
  return { firstTry, loop, retries, results, atBest: ended.tested.passing === most, patch: ended.patch };
}

const isPractice = process.argv.includes("practice");
const trials = await measure(isPractice ? "bugs-practice" : "bugs", isPractice ? PRACTICE : BUGS, trial);
share("Fixed at the first try", trials, ({ firstTry }) => firstTry);
for (const [arm, label] of [
  ["loop", "the loop"],
  ["retries", "independent retries"],
] as const) {
  const solved = share(`Fixed by ${label}`, trials, (each) => each[arm].solved);
  const tokens = trials.reduce((sum, each) => sum + each[arm].tokens, 0);
  console.log(`  ${tokens} tokens, ${Math.round(tokens / solved)} a fix`);
}
share("Fixed by the loop alone", trials, ({ loop, retries }) => loop.solved && !retries.solved);
share("Fixed by retries alone", trials, ({ loop, retries }) => !loop.solved && retries.solved);
share("The loop returned a state that passes as many tests as any it had seen", trials, ({ atBest }) => atBest);
