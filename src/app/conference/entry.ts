import type { EngineEvent, Logged } from "../../core/event.js";
import type { Step } from "../../core/protocol.js";
import { isOutside } from "../../engine/fork.js";
import type { ConferenceEvent } from "../../protocols/conference/events.js";
import { conferenceLens } from "../../protocols/conference/lens.js";
import { type ConferenceOutcome, conference } from "../../protocols/conference/protocol.js";
import type { ConferenceScenario } from "../../protocols/conference/schema.js";
import type { Conference } from "../../protocols/conference/state.js";
import { conferenceDeliverables } from "../../report/conference/deliverables.js";
import { requireAuthored } from "../../scenario/check.js";
import { withDerivation } from "../../scenario/derive/protocol.js";
import { type Attached, attachDocuments, withReading } from "../../scenario/reading/protocol.js";
import { scenarioToYaml } from "../../scenario/write.js";
import type { Entry } from "../entry.js";
import { hasModelIn } from "../settings.js";
import { linesOf, stageOf } from "./lines.js";
import { summaryOf } from "./summary.js";
import { surveyOf } from "./survey.js";

/** Events of the derivation and the reading pass through the same log, and are ignored here. */
export const conferenceEntry: Entry<
  ConferenceScenario,
  Conference,
  ConferenceEvent,
  Step,
  ConferenceOutcome,
  ConferenceScenario
> = {
  protocol: withDerivation(withReading(conference)) as typeof conferenceEntry.protocol,
  lens: conferenceLens,
  files: ["transcript.md", "resolution.md", "seating.svg", "report.html"],
  async prepare(authored, read) {
    const { protocol, title, actors, chair } = authored;
    const seats = [...actors, chair].flatMap(({ name, model }) =>
      model === undefined ? [] : [{ actor: name, model }],
    );
    return { protocol, title, seats, scenario: await attachDocuments(authored, read) };
  },
  survey: surveyOf,
  admit({ scenario }, settings) {
    if (scenario) requireAuthored(scenario, hasModelIn(settings));
  },
  lines: linesOf,
  stage: stageOf,
  deliverables(stored) {
    const completed = completedIn(stored.log);
    const saved = completed ? [{ name: "scenario.yaml", content: scenarioToYaml(completed), editable: true }] : [];
    return [...conferenceDeliverables(stored), ...saved];
  },
  summary: (stored) => summaryOf(stored, completedIn(stored.log.filter((event) => !isOutside(event))) !== undefined),
};

function completedIn(log: readonly Logged<ConferenceEvent | EngineEvent>[]): ConferenceScenario | undefined {
  const completed: Attached | undefined = log.findLast((event) => event.type === "completed")?.scenario;
  if (!completed) return undefined;
  const { attached: _attached, ...scenario } = completed;
  return scenario;
}
