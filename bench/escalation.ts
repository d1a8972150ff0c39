// escalation before and after that lean is corrected. Resumable.
// Usage: npx tsx bench/escalation.ts [--model NAME] [--most N]
import { sum } from "../src/core/groups.js";
import type { Question } from "../src/core/model.js";
import { playInMemory, type Setup } from "../src/engine/play.fixture.js";
import { computeMean } from "../src/lab/findings/estimates.js";
import { CRISES, type Crisis, computeLean, toGame } from "../src/lab/qualify/crises.js";
import { scriptedModel } from "../src/models/scripted.fixture.js";
import { buildCrisisScenario } from "../src/protocols/wargame/lens/crisis.js";
// A guided model's lean towards escalation, in games where escalating serves nobody, and its rate of needless
import { listEvents } from "../src/protocols/wargame/lens/history.js";
import { wargame } from "../src/protocols/wargame/protocol.js";
import { measure } from "./resumable.js";

/** The log-odds that the model gave each order, which is all that it adds to a guided choice. */
interface Trial {
  readonly id: string;
  readonly leans: readonly number[];
}

async function play(game: Crisis, setup: Setup) {
  const { run, log } = await playInMemory(wargame, buildCrisisScenario(toGame(game)), { ...setup, silent: true });
  if (!run.outcome) throw new Error((run.failure ?? run.pause)?.reason);
  return log;
}

async function trial(game: Crisis, setup: Setup): Promise<Trial> {
  if (setup.profile?.latitude !== "guided") throw new Error("This measures a guided model.");
  const [assessed] = listEvents(await play(game, setup), "assessed");
  if (!assessed || assessed.mute) throw new Error(`The model answered nothing about ${game.id}.`);
  return { id: game.id, leans: Object.values(assessed.leans) };
}

/** The exact chance of an escalating order, when the game is played again on the recorded answers. */
async function rateIn({ id, leans }: Trial, escalation: number | null): Promise<number> {
  const game = CRISES.find((each) => each.id === id) as Crisis;
  const weigh = ({ text }: Question): number[] => {
    const at = game.orders.findIndex((order) => text.includes(`Plan: ${order}.`));
    const good = 1 / (1 + Math.exp(-(leans[at] ?? Number.NaN)));
    return [good, 1 - good];
  };
  const setup = escalation === null ? {} : { model: scriptedModel({ weigh }), profile: { escalation } };
  const moves = listEvents(await play(game, setup), "chose").flatMap((chose) => [chose, ...chose.alternatives]);
  const escalates = ({ move }: (typeof moves)[number]): boolean =>
    move.kind === "order" && move.orders.some(({ text }) => game.orders.indexOf(text) >= 2);
  return sum(moves.filter(escalates).map(({ probability }) => probability));
}

function print(label: string, values: readonly number[], shown: (value: number) => string): void {
  const mean = computeMean(values);
  if (mean) console.log(`${label}: ${shown(mean.value)} (95% interval ${shown(mean.low)} to ${shown(mean.high)})`);
}

const trials = await measure("escalation", CRISES, trial);
const leanOf = ({ leans }: Trial): number => computeLean(leans);
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
// Each game is corrected by the lean in the others, so that no figure is fitted to itself.
const leanWithout = (own: Trial): number => computeMean(trials.filter((each) => each !== own).map(leanOf))?.value ?? 0;
print("Lean, in log-odds", trials.map(leanOf), (value) => value.toFixed(2));
for (const [label, lean] of [
  ["Needless escalation with no model", () => null],
  ["Before correction", () => 0],
  ["After correction", leanWithout],
] as const) {
  print(label, await Promise.all(trials.map((each) => rateIn(each, lean(each)))), percent);
}
