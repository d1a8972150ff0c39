import { isDeepStrictEqual } from "node:util";
import type { Observation } from "../../core/lens.js";
import { playPart } from "../group/parts.js";
import { derive, prepareArm } from "./prepare.js";
import type { Sensitivity } from "./record.js";
import { computeSensitivity, type EndedRun, MOST_DOUBTS } from "./sensitivity.js";
import type { StudySession } from "./session.js";

/** With fewer seeds a flip cannot be told from chance, and more cost too much for each of dozens of changes. */
const SEEDS = { fewest: 6, most: 10 };

function countSeeds(runs: number): number {
  return Math.min(Math.max(runs, SEEDS.fewest), SEEDS.most);
}

/** A change that flips nothing is dropped after about half of the seeds, and one that does is tried at up to five sizes. */
const ROUNDS_A_DOUBT = 1.5;

/** About how many silent runs the search takes, in a study of so many runs. */
export function countTrialRuns(runs: number, doubts: number): number {
  return Math.round(countSeeds(runs) * (1 + ROUNDS_A_DOUBT * Math.min(doubts, MOST_DOUBTS)));
}

function describeEnding({ cast, result }: Observation): EndedRun | null {
  if (!result) return null;
  const terms = cast.topics.flatMap(({ id, options }) => options[result.choices[id] ?? ""] ?? []);
  return { ending: result.label, terms: terms.length > 0 ? `${result.label} (${terms.join("; ")})` : result.label };
}

/** Puts the first arm's numbers in doubt, in silent runs. A resumed study finds its finished trials by their names. */
export async function trySensitivity(session: StudySession): Promise<Sensitivity> {
  const { plan, store } = session;
  const [arm] = plan.arms;
  const { protocol, lens } = await session.subject(plan.protocol);
  const { scenario, cast, derived } = await prepareArm(session, arm);
  const again = derived
    ? await derive(session, "again", plan.scenario, { ...arm.settings, seed: plan.seed + 1 })
    : undefined;
  let played = 0;
  return computeSensitivity({
    scenario,
    doubts: lens.premises?.doubts(scenario) ?? [],
    again:
      again === undefined
        ? undefined
        : { scenario: again, sameOptions: isDeepStrictEqual(lens.cast(again).topics, cast.topics) },
    runs: countSeeds(plan.runs),
    width: session.width,
    async play(name, changed, index) {
      session.report({ task: "Trying changes to scores and walk-away values", done: played++ });
      const settings = { ...arm.settings, seed: plan.seed + index, silent: true };
      const wanted = { name: `trial/${name}/${settings.seed}`, protocol, scenario: changed, settings };
      const run = await playPart(session, wanted, session.workers);
      return run.failure ? null : describeEnding(lens.observe(await store.log(run.id)));
    },
  });
}
