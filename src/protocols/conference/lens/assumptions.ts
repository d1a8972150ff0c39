import type { Assumption } from "../../../core/premises.js";
import type { ConferenceScenario } from "../schema.js";

type AssumedActor = ConferenceScenario["actors"][number];
type Marks = Pick<AssumedActor, "derived" | "doubtful">;

function getOrigin({ derived = [], doubtful = [] }: Marks, mark: string): Pick<Assumption, "origin" | "doubtful"> {
  if (!derived.includes(mark)) return { origin: "authored" };
  return { origin: "derived", ...(doubtful.includes(mark) && { doubtful: true }) };
}

function listCardAssumptions(card: AssumedActor, { topics }: ConferenceScenario): Assumption[] {
  const wordsOf = (topic: string, option: string): string =>
    topics.find(({ id }) => id === topic)?.options[option] ?? option;
  const one = (part: string, text: string, mark = part, source?: string): Assumption => ({
    actor: card.name,
    part,
    text,
    ...(source === undefined ? getOrigin(card, mark) : { origin: "cited", source }),
  });
  // A document adds cited concerns beside the author's own, and marks them all as derived.
  const read = card.concerns?.some(({ cites }) => cites !== undefined) && !card.derived?.includes("scores");
  const { walkAway, secrets = [], traits = {}, trust = {} } = card;
  return [
    one("stance", card.stance),
    ...(card.statements ?? []).map(({ text, source }) => one("statement", text, "statements", source)),
    ...Object.entries(card.positions ?? {}).map(([topic, option]) =>
      one("position", wordsOf(topic, option), `positions.${topic}`),
    ),
    ...Object.entries(card.scores ?? {}).map(([topic, scores]) =>
      one(
        "scores",
        Object.entries(scores)
          .map(([option, score]) => `${wordsOf(topic, option)}: ${score}`)
          .join("; "),
      ),
    ),
    ...(walkAway === undefined ? [] : [one("walk-away value", String(walkAway))]),
    ...Object.entries(card.redLines ?? {}).flatMap(([topic, options]) =>
      options.map((option) => one("red line", wordsOf(topic, option))),
    ),
    ...(card.veto ? [one("veto", "No deal passes without this actor.")] : []),
    ...(card.concerns ?? []).map(({ text, cites }) => one("concern", text, read ? "concern" : "concerns", cites)),
    ...(secrets.length > 0 ? [one("secrets", `${secrets.length}, not shown.`)] : []),
    ...(Object.keys(traits).length > 0
      ? [
          one(
            "traits",
            Object.entries(traits)
              .map((pair) => pair.join(" "))
              .join(", "),
          ),
        ]
      : []),
    ...Object.entries(trust).map(([other, level]) => {
      const levels =
        typeof level === "number"
          ? level
          : Object.entries(level)
              .map(([topic, each]) => `${each} on ${topic}`)
              .join(", ");
      return one("trust", `${other}: ${levels}`);
    }),
  ];
}

export function listAssumptions(scenario: ConferenceScenario): Assumption[] {
  const { situation, rule, topics, injects, actors } = scenario;
  const authored = (part: string, text: string): Assumption => ({ actor: null, part, text, origin: "authored" });
  return [
    authored("situation", situation),
    authored("rule", typeof rule === "number" ? `${rule} must accept` : rule),
    ...topics.map((topic) => ({
      ...authored("options", `${topic.question} ${Object.values(topic.options).join("; ")}`),
      ...getOrigin(topic, "options"),
    })),
    ...injects.map(({ text }) => authored("inject", text)),
    ...actors.flatMap((card) => listCardAssumptions(card, scenario)),
  ];
}
