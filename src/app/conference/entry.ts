import type { EngineEvent, Logged } from "../../core/event.js";
import type { Step } from "../../core/protocol.js";
import { privateName } from "../../core/sharing.js";
import { isOutside } from "../../engine/fork.js";
import { getSettings } from "../../engine/journal.js";
import type { ConferenceEvent } from "../../protocols/conference/events.js";
import { conferenceLens } from "../../protocols/conference/lens.js";
import { type ConferenceOutcome, conference } from "../../protocols/conference/protocol.js";
import type { ConferenceScenario } from "../../protocols/conference/schema.js";
import type { Conference } from "../../protocols/conference/state.js";
import { buildDebrief, type Debrief } from "../../report/conference/debrief/debrief.js";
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
import type { Descriptor } from "../entry.js";
import { createModelTest } from "../settings.js";
import { listHeldOrders } from "./held.js";
import { describeStage, toLines } from "./lines.js";
import { writeSummary } from "./summary.js";
import { surveyScenario } from "./survey.js";

/** Events of the derivation and the reading pass through the same log, and are ignored here. */
export const conferenceEntry: Descriptor<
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
  survey: surveyScenario,
  admit({ scenario }, settings) {
    if (scenario) requireAuthored(scenario, createModelTest(settings));
  },
  held: listHeldOrders,
  lines: toLines,
  stage: describeStage,
  deliverables(stored) {
    const completed = findCompleted(stored.log);
    const debriefs = listDebriefs(stored);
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
    ...writeSummary(stored, findCompleted(stored.log.filter((event) => !isOutside(event))) !== undefined),
    ...listDebriefs(stored).flatMap(debriefLines),
  ],
};

/** One for each person who held a card, once the talks are over. */
export function listDebriefs(
  { log, run }: Pick<ConferenceRecord, "log" | "run">,
  people = getSettings(log).people ?? [],
): Debrief[] {
  if (run.status !== "finished") return [];
  const isActor = (name: string): boolean => log.some((event) => event.type === "briefed" && event.actor === name);
  return people.filter(isActor).map((name) => buildDebrief(log, name, run.id));
}

function findCompleted(log: readonly Logged<ConferenceEvent | EngineEvent>[]): ConferenceScenario | undefined {
  const completed: Attached | undefined = log.findLast((event) => event.type === "completed")?.scenario;
  if (!completed) return undefined;
  const { attached: _attached, ...scenario } = completed;
  return scenario;
}
