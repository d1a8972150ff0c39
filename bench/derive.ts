// How often does a model derive again the positions that the scenarios' authors wrote, from stance and statements alone?
//   npx tsx bench/derive.ts [held-out] [--model NAME] [--base-url URL] [--results FILE] [--most N]
// The prompt was tuned on the bundled scenarios, and never on those in bench/derive. An item is one actor.
import { playInMemory } from "../src/engine/play.fixture.js";
import { conference } from "../src/protocols/conference/protocol.js";
import { withDerivation } from "../src/protocols/conference/scenario/derive/protocol.js";
import { type ConferenceScenario, conferenceSchema } from "../src/protocols/conference/schema.js";
import { readScenario } from "../src/protocols/scenario.fixture.js";
import { measure, share } from "./resumable.js";

type Actor = ConferenceScenario["actors"][number];

const BUNDLED = ["red-team", "requirements-review", "risk-rehearsal", "summit", "supplier"];
const HELD_OUT = ["yard", "orchestra", "klinik", "acuifero"].map((name) => `bench/derive/${name}.yaml`);

/** The derivation alone: a conference that is over as soon as it would open. */
const protocol = withDerivation({ ...conference, next: () => [] });

/** An empty list of concerns asks for none to be derived: they come after the positions and cannot change them. */
function strip({ name, stance, statements }: Actor): Actor {
  return { name, stance, ...(statements ? { statements } : {}), concerns: [] };
}

const sources = process.argv.includes("held-out") ? HELD_OUT : BUNDLED;
const scenarios = await Promise.all(sources.map(async (source) => conferenceSchema.parse(await readScenario(source))));
const items = scenarios.flatMap((scenario) => scenario.actors.map((actor) => ({ id: actor.name, actor, scenario })));

const cards = await measure("derive", items, async ({ actor, scenario }, setup) => {
  // The others have scores and concerns, so nothing is derived for them.
  const actors = scenario.actors.map((each) => (each === actor ? strip(each) : { ...each, scores: {}, concerns: [] }));
  const { run, state } = await playInMemory(protocol, { ...scenario, actors }, setup);
  const filling = state.prelude.fillings.get(actor.name);
  if (!filling) throw new Error((run.failure ?? run.pause)?.reason);
  return Object.entries(actor.positions ?? {}).map(([topic, authored]) => ({
    topic,
    authored,
    derived: filling.positions?.[topic],
    doubtful: filling.doubtful?.includes(`positions.${topic}`) ?? false,
  }));
});

const positions = cards.flat();
const isRight = ({ authored, derived }: (typeof positions)[number]): boolean => authored === derived;
const misses = positions.filter((position) => !isRight(position));
share("Right", positions, isRight);
share("Misses marked doubtful", misses, ({ doubtful }) => doubtful);
share("Hits marked doubtful", positions.filter(isRight), ({ doubtful }) => doubtful);
