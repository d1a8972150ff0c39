import type { SeatDebrief } from "../../core/board.js";
import type { Descriptor, StoredRun } from "../../core/descriptor.js";
import type { EngineEvent, Logged } from "../../core/event.js";
import type { Step } from "../../core/protocol.js";
import { createModelTest } from "../../core/settings.js";
import { privateName } from "../../core/sharing.js";
import { isOutside } from "../../engine/fork.js";
import { getSettings } from "../../engine/journal.js";
import { listDebriefLines, writePrivateDebriefs } from "../../report/debrief.js";
import { conferenceAdviser } from "./advice/adviser.js";
import { buildDebrief, conferenceCoach } from "./coach/coach.js";
import { conferenceLens } from "./lens/lens.js";
import { type ConferenceOutcome, conference } from "./protocol.js";
import { CONFERENCE_FILES, type ConferenceRecord, conferenceDeliverables } from "./report/deliverables.js";
import { writePublicDebrief } from "./report/documents/debrief.js";
import { listUnread } from "./report/findings/inputs.js";
import { listHeldOrders } from "./report/held.js";
import { describeStage, toLines } from "./report/lines.js";
import { readPublicProceedings } from "./report/record/proceedings.js";
import { writeSummary } from "./report/summary.js";
import type { ConferenceEvent } from "./rules/events.js";
import type { Conference } from "./rules/state.js";
import { requireAuthored } from "./scenario/check/check.js";
import { withDerivation } from "./scenario/derive/protocol.js";
import { assembleDraft } from "./scenario/draft/assemble.js";
import { conferenceFormat } from "./scenario/format.js";
import { type Attached, attachDocuments, withReading } from "./scenario/reading/protocol.js";
import { surveyScenario } from "./scenario/survey.js";
import { scenarioFiles } from "./scenario/write.js";
import type { ConferenceScenario } from "./schema.js";
import { conferenceBoards } from "./view/board.js";

/** Events of the derivation and the reading pass through the same log, and are ignored here. */
export const conferenceDescriptor: Descriptor<
  ConferenceScenario,
  Conference,
  ConferenceEvent,
  Step,
  ConferenceOutcome,
  ConferenceScenario
> = {
  protocol: withDerivation(withReading(conference)) as typeof conferenceDescriptor.protocol,
  format: conferenceFormat,
  view: conferenceBoards,
  lens: conferenceLens,
  adviser: conferenceAdviser,
  files: CONFERENCE_FILES,
  async prepare(authored, read) {
    const { protocol, title, actors, chair } = authored;
    const seats = [...actors, chair].flatMap(({ name, model }) =>
      model === undefined ? [] : [{ actor: name, model }],
    );
    return { protocol, title, seats, scenario: await attachDocuments(authored, read) };
  },
  hasDifficulty: true,
  places: ({ actors, chair }) => [...actors, ...(chair.absent ? [] : [chair])].map(({ name }) => name),
  assembleDraft,
  debrief: (stored, actor) => listDebriefs(stored, [actor])[0],
  coach: conferenceCoach,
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
      { name: "debrief.md", content: writePublicDebrief(readPublicProceedings(stored.log)) },
      { name: privateName("debrief.md"), content: writePrivateDebriefs(debriefs) },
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
    ...listDebriefs(stored).flatMap(listDebriefLines),
  ],
};

/** One for each person who held a card, once the talks are over. */
function listDebriefs(
  { log, run, coached }: Pick<ConferenceRecord, "log" | "run"> & Pick<StoredRun, "coached">,
  people = getSettings(log).people ?? [],
): SeatDebrief[] {
  if (run.status !== "finished") return [];
  const isActor = (name: string): boolean => log.some((event) => event.type === "briefed" && event.actor === name);
  return people.filter(isActor).map((name) => buildDebrief(log, name, run.id, coached?.get(name)));
}

function findCompleted(log: readonly Logged<ConferenceEvent | EngineEvent>[]): ConferenceScenario | undefined {
  const completed: Attached | undefined = log.findLast((event) => event.type === "completed")?.scenario;
  if (!completed) return undefined;
  const { attached: _attached, ...scenario } = completed;
  return scenario;
}
