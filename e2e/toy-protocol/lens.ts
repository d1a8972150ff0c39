import type { EngineEvent } from "../../core/event.js";
import type { Cast, Lens } from "../../core/lens.js";
import { computeState } from "../../core/view.js";
import type { Poll } from "./format.js";
import { describeResult, type ToyEvent, type ToyState, toy } from "./rules.js";

function cast({ question, voters }: Poll): Cast {
  return {
    title: question,
    situation: question,
    language: "English",
    rounds: 1,
    topics: [{ id: "motion", question, options: { aye: "Aye", nay: "Nay" } }],
    actors: voters.map(({ name }) => ({ name, stance: "", brief: [], worth: {}, refuses: {} })),
  };
}

export const toyLens: Lens<Poll, ToyState, ToyEvent | EngineEvent<Poll>> = {
  cast,
  observe(log) {
    const state = computeState(toy, log);
    const label = describeResult(state);
    return {
      cast: cast(state.scenario as Poll),
      positions: [...state.votes].map(([actor, said]) => ({ actor, topic: "motion", round: 1, said, held: said })),
      speeches: [],
      decisions: [],
      result: label === null ? null : { label, choices: {}, holdouts: [] },
    };
  },
};
