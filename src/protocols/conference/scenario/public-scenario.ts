import type { ConferenceScenario } from "../schema.js";

/** The part of a scenario that the room is told. Each key is named, so that one added to the format stays private. */
export function publicScenario(scenario: ConferenceScenario): ConferenceScenario {
  const { title, protocol, language, situation, rule, chair, agenda, rounds, minRounds, turns, recommendations } =
    scenario;
  return {
    ...{ title, protocol, language, situation, rule, agenda, rounds, minRounds, turns, recommendations },
    totals: scenario.totals,
    proposal: scenario.proposal,
    chair: { name: chair.name, absent: chair.absent },
    topics: scenario.topics.map(({ id, question, options, range, amounts, closed }) => ({
      id,
      question,
      options,
      range,
      amounts,
      closed,
    })),
    actors: scenario.actors.map(({ name, stance, positions, veto, votes }) => ({
      name,
      stance,
      positions,
      veto,
      votes,
    })),
    injects: [],
  };
}
