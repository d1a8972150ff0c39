import type { EngineEvent } from "../../core/event.js";
import { stateOf } from "../../core/view.js";
import {
  type CrossCheckEvent,
  type CrossCheckState,
  type CrossCheckStep,
  crossCheck,
} from "../../protocols/cross-check/protocol.js";
import type { CrossCheckOutcome, CrossCheckScenario } from "../../protocols/cross-check/schema.js";
import { deliverablesOf, FILES } from "../../report/cross-check/deliverables.js";
import { type Subject, summaryOf } from "../../report/cross-check/report.js";
import { count } from "../../report/prose.js";
import type { Entry, Playable, Stored } from "../entry.js";

const NOTHING = { requests: 0, inputTokens: 0, outputTokens: 0 };

export function playableOf(scenario: CrossCheckScenario): Playable {
  return { protocol: crossCheck.name, title: scenario.title, scenario, seats: [] };
}

function subjectOf({
  run,
  log,
  calls,
}: Stored<CrossCheckEvent | EngineEvent<CrossCheckScenario>, CrossCheckOutcome>): Subject {
  return {
    ...(run.outcome ?? crossCheck.outcome(stateOf(crossCheck, log))),
    title: run.title,
    models: [...new Set(calls.map(({ model }) => model))],
    unfinished: run.status !== "finished",
  };
}

export const crossCheckEntry: Entry<
  CrossCheckScenario,
  CrossCheckState,
  CrossCheckEvent,
  CrossCheckStep,
  CrossCheckOutcome,
  CrossCheckScenario
> = {
  protocol: crossCheck,
  files: FILES,
  prepare: async (scenario) => playableOf(scenario),
  // It has no scenario file, so `check` never surveys one.
  survey: (_, { model }) => ({
    dealPossible: null,
    seated: [model],
    estimates: { guided: NOTHING, free: NOTHING },
    summary: [],
  }),
  admit() {},
  lines(event) {
    if (event.type !== "reviewed" || event.figures.length === 0) return [];
    const confirmed = event.figures.filter(({ check }) => check === "confirmed").length;
    return [
      { kind: "note", text: `${event.company}: ${count(event.figures.length, "figure")}, ${confirmed} confirmed` },
    ];
  },
  stage: ({ scenario, reviews }) =>
    `${reviews.size} of ${count(scenario?.companies.length ?? 0, "company", "companies")}`,
  deliverables: (stored) => deliverablesOf(subjectOf(stored)),
  summary: (stored) => summaryOf(subjectOf(stored)),
};
