import type { Logged } from "../../core/event.js";
import type { SayRequest } from "../../core/model.js";
import { playInMemory, type Setup } from "../../engine/play.fixture.js";
import { type Script, scriptedModel } from "../../models/scripted.fixture.js";
import { conference } from "./protocol.js";
import type { ConferenceEvent } from "./rules/events.js";
import { type ConferenceScenario, conferenceSchema } from "./schema.js";

/** Three fictional parties. The port cares most for the term and the ferry for the rent, so a trade helps both. */
export function harbour(
  changes: Record<string, unknown> = {},
  actors: Record<string, object> = {},
): ConferenceScenario {
  const cast = [
    {
      name: "Port",
      stance: "The quay must be rebuilt.",
      scores: { term: { short: 0, medium: 40, long: 70 }, rent: { low: 0, high: 30 } },
      walkAway: 40,
      concerns: [
        { topic: "term", for: "long", text: "The bank lends for the quay only against a long lease." },
        { topic: "term", against: "short", text: "Two years would not even cover the piling works." },
        { topic: "rent", for: "high", text: "Dredging alone eats the present rent." },
      ],
    },
    {
      name: "Ferry",
      stance: "The route barely pays.",
      scores: { term: { short: 30, medium: 15, long: 0 }, rent: { low: 70, high: 0 } },
      walkAway: 40,
      concerns: [
        { topic: "term", for: "short", text: "A bridge may open within four summers." },
        { topic: "rent", for: "low", text: "Winter crossings run nearly empty." },
      ],
    },
    {
      name: "Islanders",
      stance: "We need a boat every day.",
      scores: { term: { short: 0, medium: 50, long: 40 }, rent: { low: 50, high: 0 } },
      walkAway: 40,
      concerns: [{ topic: "rent", against: "high", text: "Every extra euro ends up on our tickets." }],
    },
  ];
  return conferenceSchema.parse({
    title: "The harbour lease",
    situation: "The lease ends in June.",
    topics: [
      {
        id: "term",
        question: "How long is the lease?",
        options: { short: "A short lease", medium: "A middling lease", long: "A long lease" },
      },
      { id: "rent", question: "What is the rent?", options: { low: "A low rent", high: "A high rent" } },
    ],
    actors: cast.map((actor) => ({ ...actor, ...actors[actor.name] })),
    ...changes,
  });
}

/** A different word for each list of numbers. It has no digits, which would be taken for an invented figure. */
export function coinWord(...numbers: number[]): string {
  return `w${numbers.join("x")}`.replace(/\d/g, (digit) => "bcdfghjklm".charAt(Number(digit)));
}

/** Speaks on its move and never repeats itself; finds every point unclear, and every speech on its side. */
export function fluentModel(script: Script = {}): ReturnType<typeof scriptedModel> {
  let count = 0;
  const fresh = (request: SayRequest): string => {
    count += 1;
    const task = request.messages.at(-1)?.content ?? "";
    const own = Array.from({ length: 24 }, (_, index) => coinWord(count, index)).join(" ");
    // A bargain must have its terms, and a chair's line its names.
    const [, line, bargain] = /^(?:Line|Translate into \w+): (.*)|^Aim: (.*(?:back|sign|propose).*)/m.exec(task) ?? [];
    return `${request.prefill ?? ""} ${line ?? bargain ?? "lease"} ${own}.`.trim();
  };
  return scriptedModel({
    say: fresh,
    weigh: ({ choices }) => (choices.length === 3 ? [0, 0, 1] : [1, 0]),
    ...script,
  });
}

export async function playHarbour(scenario: ConferenceScenario, setup: Setup = {}) {
  const played = await playInMemory(conference, scenario, setup);
  const all = <T extends ConferenceEvent["type"]>(type: T) =>
    played.log.filter((event) => event.type === type) as Logged<Extract<ConferenceEvent, { type: T }>>[];
  return { ...played, all };
}
