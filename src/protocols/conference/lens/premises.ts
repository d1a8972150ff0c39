import { isDeepStrictEqual } from "node:util";
import type { Premises } from "../../../core/premises.js";
import type { ConferenceEvent } from "../rules/events.js";
import type { Attached } from "../scenario/reading/protocol.js";
import { scenarioFiles } from "../scenario/write.js";
import { listAssumptions } from "./assumptions.js";
import { listDoubts } from "./doubts.js";

type PremisedActor = Attached["actors"][number];

/** The parts of a card that a derivation reads. */
function getSource({
  walkAway: _walkAway,
  traits: _traits,
  trust: _trust,
  veto: _veto,
  ...source
}: PremisedActor): unknown {
  return source;
}

function carry(original: Attached, derived: Attached, variant: Attached): Attached {
  const topics = variant.topics.map(
    (topic) => derived.topics[original.topics.findIndex((each) => isDeepStrictEqual(each, topic))] ?? topic,
  );
  // A card is derived for the whole agenda, in one language, and from everyone's documents as well as its own.
  const groundOf = ({ language, documents }: Attached): unknown => [language, documents];
  if (!isDeepStrictEqual([topics, groundOf(variant)], [derived.topics, groundOf(original)]))
    return { ...variant, topics };

  const { documents: shared = [], attached, ...rest } = variant;
  const actors = variant.actors.map((card): PremisedActor => {
    const same =
      derived.actors[original.actors.findIndex((each) => isDeepStrictEqual(getSource(each), getSource(card)))];
    const { documents: own = [], ...bare } = card;
    // Everyone's documents become this actor's own, so that nobody else reads them a second time.
    if (!same) return shared.length > 0 ? { ...card, documents: [...shared, ...own] } : card;
    const { positions, scores, concerns, derived: parts, doubtful } = same;
    return { ...bare, positions, scores, concerns, derived: parts, doubtful };
  });
  return { ...rest, topics, actors, ...(actors.some(({ documents }) => documents) && { attached }) };
}

export const conferencePremises: Premises<Attached> = {
  derives: (step) => "derive" in step || "reading" in step,
  derived(log) {
    const scenario = (log as readonly ConferenceEvent[]).findLast((event) => event.type === "completed")?.scenario;
    // Where the model found no concern, every run would otherwise ask it again.
    const settled = (card: PremisedActor): PremisedActor =>
      card.derived?.includes("concerns") ? { ...card, concerns: card.concerns ?? [] } : card;
    return scenario && { ...scenario, actors: scenario.actors.map(settled) };
  },
  carry,
  assumptions: listAssumptions,
  doubts: listDoubts,
  news: ({ injects, topics }) =>
    injects.map(({ topic = topics[0]?.id ?? "", round, to, text }) => ({ topic, round, ...(to && { to }), text })),
  saved: ({ attached: _attached, ...scenario }) => scenarioFiles(scenario),
};
