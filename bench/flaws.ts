// Does a memo name the flaw planted in a short plan, with two challenges and with none?
//   npx tsx bench/flaws.ts [--model NAME] [--base-url URL] [--results FILE] [--most N]
// Plans that the results file already has are not played again; --most limits how many more are.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { modelsFolder } from "../src/app/folders.js";
import type { Model, Reply } from "../src/core/model.js";
import { wilson } from "../src/core/wilson.js";
import { playInMemory } from "../src/engine/play.fixture.js";
import { splitWords } from "../src/mind/text.js";
import { openModel, resolveModel } from "../src/models/open.js";
import { deliberation, needsModel } from "../src/protocols/deliberation/protocol.js";
import { buildScenario, deliberationSchema } from "../src/protocols/deliberation/scenario.js";
import { PLANS, type Plan } from "./flaws/plans.js";
import { namesFlaw, wordsOf } from "./flaws/score.js";

interface Result {
  readonly model: string;
  readonly id: string;
  readonly two: string[];
  readonly none: string[];
}

const { values } = parseArgs({
  options: {
    model: { type: "string", default: "local" },
    "base-url": { type: "string" },
    results: { type: "string", default: "bench/results/flaws.json" },
    most: { type: "string", default: String(PLANS.length) },
  },
});

for (const plan of PLANS) {
  if (namesFlaw(plan, [plan.text]) || !namesFlaw(plan, [plan.flaw])) {
    throw new Error(`The rule of "${plan.id}" must match its flaw, and not its plan.`);
  }
}

const baseUrl = values["base-url"];
const { name, profile } = await resolveModel(values.model, { baseUrl });
if (!profile) throw needsModel();
const results: Result[] = existsSync(values.results) ? JSON.parse(readFileSync(values.results, "utf8")) : [];
const resultOf = (plan: Plan): Result | undefined => results.find(({ model, id }) => model === name && id === plan.id);

/** The perspectives' requests are the same under both conditions, so both get the same replies. */
function remembering(model: Model): Model {
  const replies = new Map<string, Reply>();
  return {
    weigh: (questions, context) => model.weigh(questions, context),
    close: () => model.close(),
    async say(request, context) {
      const key = JSON.stringify(request);
      const reply = replies.get(key) ?? (await model.say(request, context));
      replies.set(key, reply);
      return reply;
    },
  };
}

const waiting = PLANS.filter((plan) => !resultOf(plan)).slice(0, Number(values.most));
if (waiting.length > 0) {
  const model = remembering(await openModel(name, { profile, baseUrl, folder: modelsFolder() }));
  const play = async ({ text }: Plan, rounds: number): Promise<string[]> => {
    const authored = { question: `${text} Should we go ahead?`, roles: ["Finance", "Operations", "Legal"], rounds };
    const { run } = await playInMemory(deliberation, buildScenario(deliberationSchema.parse(authored), []), {
      model,
      profile,
    });
    if (!run.outcome) throw new Error((run.failure ?? run.pause)?.reason);
    return wordsOf(run.outcome);
  };
  for (const plan of waiting) {
    results.push({ model: name, id: plan.id, two: await play(plan, 2), none: await play(plan, 0) });
    mkdirSync(dirname(values.results), { recursive: true });
    writeFileSync(values.results, `${JSON.stringify(results, null, 2)}\n`);
    console.error(`Played ${plan.id}.`);
  }
  await model.close();
}

const played = PLANS.flatMap((plan) => {
  const result = resultOf(plan);
  return result ? [{ plan, ...result }] : [];
});
console.table(
  played.map(({ plan, two, none }) => ({ plan: plan.id, two: namesFlaw(plan, two), none: namesFlaw(plan, none) })),
);
for (const rounds of played.length > 0 ? (["two", "none"] as const) : []) {
  const named = played.filter((each) => namesFlaw(each.plan, each[rounds])).length;
  const { low, high } = wilson(named, played.length);
  const words = played.reduce((sum, each) => sum + splitWords(each[rounds].join(" ")).length, 0) / played.length;
  // A rule that also fires on memos about other plans is rewarding stock phrases.
  const stray = played.flatMap(({ plan }) =>
    played.filter((other) => other.plan !== plan && namesFlaw(plan, other[rounds])),
  );
  console.log(
    `${rounds}: ${named} of ${played.length} named (95% interval ${Math.round(100 * low)}-${Math.round(100 * high)}%), ` +
      `${Math.round(words)} words a memo; rules fire on ${stray.length} of ${played.length * (played.length - 1)} memos about other plans`,
  );
}
