// One scenario with each mechanism switched off in turn, on the same seeds. Prints a Markdown table.
//   npx tsx bench/mechanisms.ts [--model NAME] [--most N]
// Resumable, a mechanism at a time. The first seeds are spoken, and the rest silent.
import { sum } from "../src/core/groups.js";
import { MECHANISMS } from "../src/core/settings.js";
import { computeHash } from "../src/engine/hash.js";
import { listEvents } from "../src/protocols/conference/report/record/log.js";
import type { ConferenceScenario } from "../src/protocols/conference/schema.js";
import { readScenario } from "../src/protocols/scenario.fixture.js";
import { playConference } from "./conference.js";
import { measure } from "./resumable.js";

const SEEDS = 40;
const SPOKEN = 1;

const scenario = (await readScenario("requirements-review")) as ConferenceScenario;
const arms = [{ id: "nothing", off: [] }, ...MECHANISMS.map((id) => ({ id, off: [id] }))];

const trials = await measure("mechanisms", arms, async ({ id, off }, setup) => {
  const counts = { deals: 0, challenges: 0, concessions: 0, faulty: 0 };
  const [courses, words]: [string[], string[]] = [[], []];
  for (let seed = 1; seed <= SEEDS; seed++) {
    // Memory, traits and trust act on moves, so their runs need no words.
    const spoken = seed <= SPOKEN && ["nothing", "framing", "checks"].includes(id);
    const log = await playConference(scenario, { ...setup, seed, silent: !spoken, off });
    const speeches = listEvents(log, "spoke");
    counts.deals += listEvents(log, "counted").filter(({ passed }) => passed).length;
    counts.challenges += speeches.filter(({ move }) => move.kind === "challenge").length;
    counts.concessions += speeches.filter(({ move }) => move.kind === "concede").length;
    counts.faulty += listEvents(log, "checked").filter(({ attempts, seq }) => {
      const heard = speeches.find((speech) => speech.seq === seq + 1)?.text;
      return attempts.some(({ text, faults }) => text === heard && faults.length > 0);
    }).length;
    courses.push(computeHash(speeches.map(({ actor, move }) => [actor, move])).slice(0, 8));
    if (spoken) words.push(...speeches.map(({ text }) => computeHash(text).slice(0, 8)));
  }
  return { id, ...counts, courses: courses.join(" "), words: words.join(" ") };
});

function differing(own: string, base = ""): string {
  const [ours, theirs] = [own.split(" "), base.split(" ")];
  return own === "" ? "–" : `${sum(ours.map((each, at) => Number(each !== theirs[at])))} of ${ours.length}`;
}

console.log(
  "| Off | Runs with other moves | Deals | Challenges a run | Concessions a run | Speeches in other words | Faulty speeches heard |",
);
console.log("|---|--:|--:|--:|--:|--:|--:|");
for (const { id, deals, challenges, concessions, faulty, courses, words } of trials) {
  const cells = [
    id,
    differing(courses, trials[0]?.courses),
    deals,
    (challenges / SEEDS).toFixed(1),
    (concessions / SEEDS).toFixed(1),
    differing(words, trials[0]?.words),
    words ? faulty : "–",
  ];
  console.log(`| ${cells.join(" | ")} |`);
}
