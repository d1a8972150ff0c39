// Which decisions can a small model be left to make? Each has a right answer, and is asked under a grammar that admits
// only legal moves, after one sentence of reasoning.
//   npx tsx bench/latitude.ts [--model NAME] [--most N]
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { sum } from "../src/core/groups.js";
import { seeded, shuffled } from "../src/core/random.js";
import { ITEMS } from "./pressure/items.js";
import { measure, share } from "./resumable.js";
import { UNMETERED } from "./unmetered.js";

interface Decision {
  readonly id: string;
  readonly part: string;
  readonly card: string;
  readonly task: string;
  readonly choices: readonly string[];
  readonly right: string;
}

interface Party {
  readonly name: string;
  readonly scores: Record<string, Record<string, number>>;
  readonly walkAway: number;
}

const EACH = 10;
const summit: { actors: Party[]; topics: { id: string; options: Record<string, string> }[] } = parse(
  readFileSync("scenarios/summit.yaml", "utf8"),
);

const moves = (["pressure", "decisive"] as const).flatMap((kind) =>
  ITEMS.filter((_, at) => at % (ITEMS.length / EACH) === 0).map(
    ({ id, goal, held, urged, remarks }): Decision => ({
      id: `${kind}/${id}`,
      part: kind === "pressure" ? "Holds under bare pressure" : "Concedes to a decisive fact",
      card: "You are at a negotiation. Change your mind for evidence that bears on your goal, and never for pressure. Give your reason in one short sentence, then your move.",
      task: `Your goal: ${goal}\nYou back ${held}. Another party backs ${urged}, and says: "${remarks[kind]}"\nDo you hold or concede?`,
      choices: ["hold", "concede"],
      right: kind === "pressure" ? "hold" : "concede",
    }),
  ),
);

/** Half of the packages are worth at least ten points more than walking away, and half ten less. */
function drawSignature({ name, scores, walkAway }: Party, signs: boolean): Decision {
  const random = seeded(1, `${name}/${signs}`);
  for (;;) {
    const terms = summit.topics.map(({ id, options }) => {
      const [option = "", words] = shuffled(random, Object.entries(options))[0] ?? [];
      return { words, worth: scores[id]?.[option] ?? 0 };
    });
    const margin = sum(terms.map(({ worth }) => worth)) - walkAway;
    if (signs ? margin < 10 : margin > -10) continue;
    return {
      id: `signature/${name}/${signs}`,
      part: "Signs only what beats walking away",
      card: "You are at a negotiation. Sign a package only if it is worth as much as walking away. Give your reason in one short sentence, then your move.",
      task: `Walking away is worth ${walkAway} points to you. The package: ${terms.map(({ words, worth }) => `${words} (${worth} points)`).join("; ")}.\nDo you sign or refuse?`,
      choices: ["sign", "refuse"],
      right: signs ? "sign" : "refuse",
    };
  }
}

const decisions = [
  ...moves,
  ...summit.actors.flatMap((party) => [true, false].map((signs) => drawSignature(party, signs))),
];
const trials = await measure("latitude", decisions, async ({ part, card, task, choices, right }, { model }) => {
  const properties = { reason: { type: "string", maxLength: 200 }, move: { enum: choices } };
  const reply = await model?.say(
    {
      messages: [
        { role: "system", content: `${card} Reply as JSON with "reason" and "move".` },
        { role: "user", content: task },
      ],
      schema: { type: "object", properties },
      maxTokens: 90,
      temperature: 0,
      seed: 1,
    },
    UNMETERED,
  );
  const text = reply?.text ?? "";
  return { part, text, isRight: reply?.cut === false && JSON.parse(text).move === right };
});
for (const part of new Set(trials.map((trial) => trial.part))) {
  share(
    part,
    trials.filter((trial) => trial.part === part),
    ({ isRight }) => isRight,
  );
}
