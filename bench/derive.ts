// How often does a model derive again the positions that the scenarios' authors wrote, from their cards without scores or concerns?
//   npx tsx bench/derive.ts [held-out|fresh] [--model NAME] [--base-url URL] [--results FILE] [--most N]
// The method was tuned on the bundled scenarios. The second opinion was kept after its score on `held-out`, and before `fresh` was written.
import { playInMemory } from "../src/engine/play.fixture.js";
import { conference } from "../src/protocols/conference/protocol.js";
import { withDerivation } from "../src/protocols/conference/scenario/derive/protocol.js";
import { type ConferenceScenario, conferenceSchema } from "../src/protocols/conference/schema.js";
import { readScenario } from "../src/protocols/scenario.fixture.js";
import { measure, share } from "./resumable.js";

type Actor = ConferenceScenario["actors"][number];

const BUNDLED = ["red-team", "requirements-review", "risk-rehearsal", "summit", "supplier"];
const HELD_OUT = ["yard", "orchestra", "klinik", "acuifero"].map((name) => `bench/derive/${name}.yaml`);
const FRESH = ["museum", "club", "schule", "puerto"].map((name) => `bench/derive/${name}.yaml`);

/** The derivation alone: a conference that is over as soon as it would open. */
const protocol = withDerivation({ ...conference, next: () => [] });

/** An empty list of concerns asks for none to be derived: they come after the positions and cannot change them. */
function strip({ name, stance, statements }: Actor): Actor {
  return { name, stance, ...(statements ? { statements } : {}), concerns: [] };
}

const sources = process.argv.includes("held-out") ? HELD_OUT : process.argv.includes("fresh") ? FRESH : BUNDLED;
const items = sources.map((id) => ({ id }));
const casts = await measure("derive", items, async ({ id }, setup) => {
  const scenario = conferenceSchema.parse(await readScenario(id));
  const { run, state } = await playInMemory(protocol, { ...scenario, actors: scenario.actors.map(strip) }, setup);
  if (run.status !== "finished") throw new Error((run.failure ?? run.pause)?.reason);
  return scenario.actors.flatMap(({ name, positions = {} }) => {
    const filling = state.prelude.fillings.get(name);
    return Object.entries(positions).map(([topic, authored]) => ({
      actor: name,
      topic,
      authored,
      derived: filling?.positions?.[topic],
      doubtful: filling?.doubtful?.includes(`positions.${topic}`) ?? false,
    }));
  });
});

const positions = casts.flat();
const isRight = ({ authored, derived }: (typeof positions)[number]): boolean => authored === derived;
const misses = positions.filter((position) => !isRight(position));
share("Right", positions, isRight);
share("Misses marked doubtful", misses, ({ doubtful }) => doubtful);
share("Hits marked doubtful", positions.filter(isRight), ({ doubtful }) => doubtful);
