import type { EngineEvent, Logged } from "../../core/event.js";
import type { Step } from "../../core/protocol.js";
import { privateName } from "../../core/sharing.js";
import { isOutside } from "../../engine/fork.js";
import { settingsOf } from "../../engine/journal.js";
import type { ConferenceEvent } from "../../protocols/conference/events.js";
import { conferenceLens } from "../../protocols/conference/lens.js";
import { type ConferenceOutcome, conference } from "../../protocols/conference/protocol.js";
import type { ConferenceScenario } from "../../protocols/conference/schema.js";
import type { Conference } from "../../protocols/conference/state.js";
import { type Debrief, debriefOf } from "../../report/conference/debrief/debrief.js";
import { debriefLines, debriefMarkdown, publicDebriefMarkdown } from "../../report/conference/debrief/text.js";
import {
  CONFERENCE_FILES,
  type ConferenceRecord,
  conferenceDeliverables,
} from "../../report/conference/deliverables.js";
import { listUnread } from "../../report/conference/inputs.js";
import { publicProceedingsOf } from "../../report/conference/proceedings.js";
import { requireAuthored } from "../../scenario/check.js";
import { withDerivation } from "../../scenario/derive/protocol.js";
import { type Attached, attachDocuments, withReading } from "../../scenario/reading/protocol.js";
import { scenarioFiles } from "../../scenario/write.js";
import type { Entry } from "../entry.js";
import { hasModelIn } from "../settings.js";
import { heldIn } from "./held.js";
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
  files: CONFERENCE_FILES,
  async prepare(authored, read) {
    const { protocol, title, actors, chair } = authored;
    const seats = [...actors, chair].flatMap(({ name, model }) =>
      model === undefined ? [] : [{ actor: name, model }],
    );
    return { protocol, title, seats, scenario: await attachDocuments(authored, read) };
  },
  places: ({ actors, chair }) => [...actors, ...(chair.absent ? [] : [chair])].map(({ name }) => name),
  survey: surveyOf,
  admit({ scenario }, settings) {
    if (scenario) requireAuthored(scenario, hasModelIn(settings));
  },
  held: heldIn,
  lines: linesOf,
  stage: stageOf,
  deliverables(stored) {
    const completed = completedIn(stored.log);
    const debriefs = debriefsOf(stored);
    const debriefFiles = () => [
      { name: "debrief.md", content: publicDebriefMarkdown(publicProceedingsOf(stored.log)) },
      { name: privateName("debrief.md"), content: debriefMarkdown(debriefs) },
    ];
    return [
      ...conferenceDeliverables(stored),
      ...(debriefs.length > 0 ? debriefFiles() : []),
      ...(completed ? scenarioFiles(completed) : []),
    ];
  },
  unread: listUnread,
  summary: (stored) => [
    ...summaryOf(stored, completedIn(stored.log.filter((event) => !isOutside(event))) !== undefined),
    ...debriefsOf(stored).flatMap(debriefLines),
  ],
};

/** One for each person who held a card, once the talks are over. */
export function debriefsOf(
  { log, run }: Pick<ConferenceRecord, "log" | "run">,
  people = settingsOf(log).people ?? [],
): Debrief[] {
  if (run.status !== "finished") return [];
  const isActor = (name: string): boolean => log.some((event) => event.type === "briefed" && event.actor === name);
  return people.filter(isActor).map((name) => debriefOf(log, name, run.id));
}

function completedIn(log: readonly Logged<ConferenceEvent | EngineEvent>[]): ConferenceScenario | undefined {
  const completed: Attached | undefined = log.findLast((event) => event.type === "completed")?.scenario;
  if (!completed) return undefined;
  const { attached: _attached, ...scenario } = completed;
  return scenario;
}
