// Does each trait order its own behaviour? Three seats get 0.1, 0.5 and 0.9 of one trait, moving round the table by seed.
//   npx tsx bench/traits.ts [--model NAME] [--most N]
// Resumable, a trait at a time. In the shuffled runs the seats keep their labels, and get the three values in any order.
import { sum } from "../src/core/groups.js";
import { seeded, shuffled } from "../src/core/random.js";
import type { Setup } from "../src/engine/play.fixture.js";
import type { Traits } from "../src/mind/traits.js";
import { type ConferenceLog, listEvents } from "../src/protocols/conference/report/record/log.js";
import type { ConferenceScenario } from "../src/protocols/conference/schema.js";
import { readScenario } from "../src/protocols/scenario.fixture.js";
import { playConference } from "./conference.js";
import { measure } from "./resumable.js";

const LEVELS = [0.1, 0.5, 0.9];
const SEEDS = 60;

const moves = (log: ConferenceLog, name: string) =>
  listEvents(log, "spoke").flatMap(({ actor, move }) => (actor === name ? move : []));

/** Each is a count in one run, read from the log. */
const BEHAVIOURS: Record<keyof Traits, (log: ConferenceLog, name: string) => number> = {
  assertiveness: (log, name) => moves(log, name).filter((move) => !("package" in move)).length,
  openness: (log, name) => {
    const ballots = listEvents(log, "balloted").filter(({ actor }) => actor === name);
    const first = listEvents(log, "sealed").find(({ actor }) => actor === name)?.positions ?? {};
    const last = [...new Map(ballots.map((ballot) => [ballot.topic, ballot])).values()];
    return sum(last.map(({ topic, leanings }) => 1 - (leanings[first[topic] ?? ""] ?? 1)));
  },
  conformity: (log, name) =>
    moves(log, name).filter((move) => move.kind === "support" || (move.kind === "concede" && !move.point)).length,
  patience: (log, name) =>
    listEvents(log, "polled").filter(({ actor, accepts }) => actor === name && !accepts).length -
    moves(log, name).filter(({ kind }) => kind === "concede" || kind === "accept").length,
  risk: (log, name) => moves(log, name).filter(({ kind }) => kind === "trade").length,
};

/** The mean behaviour of the seats labelled low, middle and high. */
async function meansOf(
  scenario: ConferenceScenario,
  trait: keyof Traits,
  setup: Setup,
  shuffle: boolean,
): Promise<number[]> {
  const totals = LEVELS.map(() => 0);
  for (let seed = 0; seed < SEEDS; seed++) {
    const values = shuffle ? shuffled(seeded(seed, trait), LEVELS) : LEVELS;
    const labelOf = (seat: number): number => (seat + seed) % scenario.actors.length;
    const actors = scenario.actors.map((actor, seat) => ({
      ...actor,
      traits: { [trait]: values[labelOf(seat)] ?? 0.5 },
    }));
    const log = await playConference({ ...scenario, actors }, { ...setup, seed, silent: true });
    for (const [seat, { name }] of actors.entries()) {
      if (labelOf(seat) < LEVELS.length)
        totals[labelOf(seat)] = (totals[labelOf(seat)] ?? 0) + BEHAVIOURS[trait](log, name);
    }
  }
  return totals.map((total) => Math.round((1000 * total) / SEEDS) / 1000);
}

const items = ["red-team", "requirements-review", "risk-rehearsal"].flatMap((scenario) =>
  (Object.keys(BEHAVIOURS) as (keyof Traits)[]).map((trait) => ({ id: `${scenario} ${trait}`, scenario, trait })),
);
const rows = await measure("traits", items, async ({ scenario, trait }, setup) => {
  const read = (await readScenario(scenario)) as ConferenceScenario;
  const [given, mixed] = [await meansOf(read, trait, setup, false), await meansOf(read, trait, setup, true)];
  return { scenario, trait, given, shuffled: mixed };
});
const isOrdered = ([low = 0, middle = 0, high = 0]: readonly number[]): boolean => low < middle && middle < high;
console.table(
  rows.map((row) => ({
    ...row,
    given: row.given.join(" "),
    shuffled: row.shuffled.join(" "),
    ordered: isOrdered(row.given),
  })),
);
for (const arm of ["given", "shuffled"] as const) {
  console.log(
    `${arm}: in order in ${rows.filter((row) => isOrdered(row[arm])).length} of ${rows.length}; chance is 1 in 6`,
  );
}
