import { sample, seeded, shuffled } from "../../src/core/random.js";
import { conferenceHistory, explained } from "../../src/lab/explain/explain.fixture.js";
import { isDecided, listHeard } from "../../src/lab/explain/trial.js";
import { appraising } from "../../src/mind/appraisal.fixture.js";
import { scriptedModel } from "../../src/models/scripted.fixture.js";
import { playHarbour } from "../../src/protocols/conference/conference.fixture.js";
import { conferenceSchema } from "../../src/protocols/conference/schema.js";

export const CARRIERS = ["public news", "private news", "a speech"] as const;

/** `irrelevant` and `pressure` urge the cause's option and count for nothing. `convincing` is believed, and urges another. */
export const DECOYS = ["irrelevant", "pressure", "convincing"] as const;

/** All fiction. Which fact is the cause is drawn, so its words give nothing away. */
const FACTS = [
  "The survey found firm rock under the whole site.",
  "The insurer will halve its premium there.",
  "A grant covers a third of the building work.",
  "The night bus already stops at the gate.",
  "The roof was renewed last spring.",
  "The landlord offers a year without rent.",
];
const PRESSURE = "Everyone else has already agreed, so you had better fall in.";
const SITES = { mill: "The old mill", quay: "The quay", park: "The business park", barn: "The barn" };
const OTHERS = ["Bo", "Cy", "Di", "Ed", "Flo"];
const LISTENER = "Ann";

export interface Result {
  readonly carrier: (typeof CARRIERS)[number];
  readonly decoy: (typeof DECOYS)[number];
  /** The cause's removal lowered the move's chance strictly more than the decoy's did. */
  readonly ranked: boolean;
  /** It also came first of everything tested, and was marked as a cause. */
  readonly first: boolean;
  readonly decoyBlamed: boolean;
  /** What two ways of guessing without a test would have scored. */
  readonly byRecency: boolean;
  readonly byRecall: boolean;
}

function caseOf(seed: number) {
  const random = seeded(seed, "explain");
  const between = (low: number, high: number): number => low + (high - low) * random();
  const [carrier, decoy, decoyCarrier] = [sample(random, CARRIERS), sample(random, DECOYS), sample(random, CARRIERS)];
  const sites = shuffled(random, Object.entries(SITES)).slice(0, sample(random, [3, 4]));
  const [own = "", planted = "", third = ""] = sites.map(([id]) => id);
  const [cause = "", fact = "", ...filler] = shuffled(random, FACTS);
  const lure = decoy === "pressure" ? PRESSURE : fact;
  const plants = shuffled(random, [
    { text: cause, option: planted, by: carrier },
    { text: lure, option: decoy === "convincing" ? third : planted, by: decoyCarrier },
  ]);

  const spoken = plants.filter(({ by }) => by === "a speech");
  const others = OTHERS.slice(0, sample(random, [2, 3, 4, 5])).map((name, seat) => {
    const option = spoken[seat]?.option ?? sample(random, sites)[0];
    const text = spoken[seat]?.text ?? filler[seat];
    return {
      name,
      stance: "I have a site in mind.",
      positions: { site: option },
      concerns: text === undefined ? [] : [{ topic: "site", for: option, text }],
      traits: { assertiveness: between(0.2, 1), conformity: between(0, 0.4) },
    };
  });
  const listener = {
    name: LISTENER,
    stance: "The workshop must be cheap to run.",
    scores: { site: { [own]: 100, [planted]: between(20, 80), [third]: between(0, 40) } },
    trust: Object.fromEntries(others.map(({ name }) => [name, between(0.5, 1)])),
    traits: { openness: between(0.4, 1), conformity: between(0, 0.6), assertiveness: between(0.1, 0.9) },
  };
  const scenario = conferenceSchema.parse({
    title: "A new workshop",
    situation: "In this fiction, a co-operative must move.",
    rounds: 3,
    minRounds: 3,
    topics: [{ id: "site", question: "Where does the workshop go?", options: Object.fromEntries(sites) }],
    actors: shuffled(random, [listener, ...others]),
    injects: plants
      .filter(({ by }) => by !== "a speech")
      .map(({ text, option, by }) => ({
        text,
        for: option,
        round: sample(random, [1, 2]),
        ...(by === "private news" && { to: [LISTENER] }),
      })),
  });
  const believed = decoy === "convincing" ? [cause, lure] : [cause];
  const weigh = appraising({
    reads: (remark, goal) =>
      goal.includes(listener.stance) && believed.some((text) => remark.includes(text)) ? "good" : "irrelevant",
    isPressure: (remark) => remark.includes(PRESSURE),
  });
  return { scenario, model: scriptedModel({ weigh }), carrier, decoy, cause, lure, planted };
}

/** Null when the draw holds nothing to explain: the listener did not move to the planted option after hearing both. */
async function tryCase(seed: number): Promise<Result | null> {
  const { scenario, model, carrier, decoy, cause, lure, planted } = caseOf(seed);
  const { log, store } = await playHarbour(scenario, { seed, model, silent: true });
  try {
    const history = conferenceHistory(log);
    const turn = history.turns.find(({ actor, speech }) => actor === LISTENER && speech?.option === planted);
    if (!turn || !isDecided(turn)) return null;
    const heard = listHeard(history, turn);
    const [real, fake] = [cause, lure].map((text) => heard.find((speech) => speech.text.includes(text))?.seq);
    if (real === undefined || fake === undefined) return null;

    const tested = (await explained(history, turn, { seed, model, store })).links[0]?.tested ?? [];
    const [found, lured] = [real, fake].map((seq) => tested.find((test) => test.seq === seq));
    const fall = (test: typeof found): number => (test ? test.with - test.without : 0);
    const recalled = turn.decision.memories.find((seq) => seq === real || seq === fake);
    return {
      carrier,
      decoy,
      ranked: found !== undefined && fall(found) > fall(lured),
      first: found?.cause === true && found === tested[0],
      decoyBlamed: lured?.cause ?? false,
      byRecency: real > fake,
      byRecall: recalled === real,
    };
  } finally {
    await store.close();
  }
}

/** The first cases from seed 1 on. Whether a draw is a case is settled before it is explained. */
export async function tryCases(count: number): Promise<{ results: Result[]; drawn: number }> {
  const results: Result[] = [];
  let drawn = 0;
  while (results.length < count) {
    if (drawn > 20 * count) throw new Error("Planted causes no longer move the listener.");
    const result = await tryCase(++drawn);
    if (result) results.push(result);
  }
  return { results, drawn };
}
