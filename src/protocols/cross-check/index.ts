import type { Descriptor, Playable, StoredRun } from "../../core/descriptor.js";
import type { EngineEvent } from "../../core/event.js";
import { computeState } from "../../core/view.js";
import { count } from "../../report/prose.js";
import type { CrossCheckOutcome, CrossCheckScenario } from "./accounts/schema.js";
import { type CrossCheckEvent, type CrossCheckState, type CrossCheckStep, crossCheck } from "./protocol.js";
import { FILES, listDeliverables } from "./report/deliverables.js";
import { type CrossCheckRun, writeSummary } from "./report/report.js";

const NOTHING = { requests: 0, inputTokens: 0, outputTokens: 0 };

export function toPlayable(scenario: CrossCheckScenario): Playable {
  return { protocol: crossCheck.name, title: scenario.title, scenario, seats: [] };
}

function getSubject({
  run,
  log,
  calls,
}: StoredRun<CrossCheckEvent | EngineEvent<CrossCheckScenario>, CrossCheckOutcome>): CrossCheckRun {
  return {
    ...(run.outcome ?? crossCheck.outcome(computeState(crossCheck, log))),
    title: run.title,
    models: [...new Set(calls.map(({ model }) => model))],
    unfinished: run.status !== "finished",
  };
}

export const crossCheckDescriptor: Descriptor<
  CrossCheckScenario,
  CrossCheckState,
  CrossCheckEvent,
  CrossCheckStep,
  CrossCheckOutcome,
  CrossCheckScenario
> = {
  protocol: crossCheck,
  files: FILES,
  prepare: async (scenario) => toPlayable(scenario),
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
  deliverables: (stored) => listDeliverables(getSubject(stored)),
  summary: (stored) => writeSummary(getSubject(stored)),
};
